/* An ordinary kernel that prints. The include is all that kprintf adds to it. */
#include <kprintf.h>

__global__ void greet(float f)
{
    printf("Hello from thread %d: f=%f, and a size_t has %zu bytes\n", threadIdx.x, f,
           sizeof(size_t));
}

int main()
{
    greet<<<1, 4>>>(1.2345f);
    return cudaDeviceSynchronize() != cudaSuccess;
}
