/* Prints the first GPU's compute capability, such as 90, and its name. Fails if there is none. */
#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void)
{
    struct cudaDeviceProp properties;
    if (cudaGetDeviceProperties(&properties, 0) != cudaSuccess)
        return 1;
    printf("%d%d %s\n", properties.major, properties.minor, properties.name);
    return 0;
}
