/* The cuPrintf contract, and each defect of NVIDIA's. cuPrintf.cu is also linked on its own. */
#include "cuPrintf.cuh"

#include "cuPrintf.cu"

#include "scenario.h"

void print_from_second_file(void);
extern "C" int display_from_c(void);

__global__ void print_value(int value) { cuPrintf("value %d\n", value); }

SCENARIO(many_displays)
{
    CHECK(cudaPrintfInit());
    for (int round = 0; round < 4; round++) {
        if (round < 3)
            print_value<<<1, 4>>>(round);
        CHECK(cudaDeviceSynchronize());
        mark("display\n");
        CHECK(cudaPrintfDisplay());
    }
    cudaPrintfEnd();
}

__global__ void use_printf() { printf("thread %d\n", threadIdx.x); }

SCENARIO(printf_is_held)
{
    CHECK(cudaPrintfInit());
    use_printf<<<1, 16>>>();
    CHECK(cudaPrintfDisplay(stdout, true));
    cudaPrintfEnd();
}

SCENARIO(three_files)
{
    CHECK(cudaPrintfInit());
    print_value<<<1, 1>>>(1);
    print_from_second_file();
    CHECK(display_from_c());
}

SCENARIO(to_a_file)
{
    char text[32] = "";
    FILE *memory = fmemopen(text, sizeof text, "w");
    CHECK(cudaPrintfInit());
    print_value<<<1, 1>>>(1);
    CHECK(cudaPrintfDisplay(stderr));
    print_value<<<1, 1>>>(2);
    CHECK(cudaPrintfDisplay(memory, true) || strcmp(text, "[0, 0]: value 2\n") != 0 ||
          fclose(memory));
}

__global__ void print_hard_cases(char *text)
{
    cuPrintf("100%% %d\n", 1);
    cuPrintf("%s %d\n", "eight or more", 2);
    cuPrintf("%lld %llx\n", -5000000000ll, 0x123456789abcull);
    cuPrintf("%d %d %c\n", (signed char)-3, (short)-4, 'c');
    cuPrintf("%.4s\n", text);
    cuPrintf("%*d|%.*f\n", 4, 5, 1, 2.25f);
    cuPrintf("%d%d%d%d%d%d%d%d%d%d%d%d\n", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    cuPrintf("%s\n", text);
    cuPrintf("%s\n", (const char *)0);
    cuPrintf("no ");
    cuPrintf("arguments\n");
}

SCENARIO(hard_cases)
{
    char text[301] = "", *on_device;
    memset(text, '0', 300);
    CHECK(cudaMalloc(&on_device, sizeof text) ||
          cudaMemcpy(on_device, text, sizeof text, cudaMemcpyHostToDevice));
    CHECK(cudaPrintfInit());
    print_hard_cases<<<1, 1>>>(on_device);
    CHECK(cudaPrintfDisplay());
}

__global__ void print_from_last()
{
    if (blockIdx.x == gridDim.x - 1 && blockIdx.y == gridDim.y - 1 && blockIdx.z == gridDim.z - 1 &&
        threadIdx.x == blockDim.x - 1 && threadIdx.y == blockDim.y - 1 &&
        threadIdx.z == blockDim.z - 1)
        cuPrintf("last\n");
}

SCENARIO(large_ids)
{
    CHECK(cudaPrintfInit());
    print_from_last<<<dim3(300, 300), 2>>>();
    print_from_last<<<dim3(2, 3, 4), dim3(8, 4, 2)>>>();
    CHECK(cudaPrintfDisplay(NULL, true));
}

__global__ void restrict_to(int thread, int block) { cuPrintfRestrict(thread, block); }

__global__ void print_and_count(int *results) { results[global_thread()] = cuPrintf("x\n"); }

/* Which of two blocks of two threads print, as a bit mask. */
static int who_prints(void)
{
    int *on_device, results[4], mask = 0;
    CHECK(cudaMalloc(&on_device, sizeof results));
    print_and_count<<<2, 2>>>(on_device);
    CHECK(cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost) ||
          cudaFree(on_device));
    for (int i = 0; i < 4; i++) {
        REQUIRE(results[i] >= 0);
        mask |= (results[i] > 0) << i;
    }
    return mask;
}

SCENARIO(restricted)
{
    REQUIRE(who_prints() == 0 && cudaPrintfDisplay() == cudaErrorMissingConfiguration);
    CHECK(cudaPrintfInit());
    restrict_to<<<2, 2>>>(1, 0);
    REQUIRE(who_prints() == 2);
    restrict_to<<<2, 2>>>(2, 1);
    REQUIRE(who_prints() == 8);
    restrict_to<<<2, 2>>>(CUPRINTF_UNRESTRICTED, -2);
    REQUIRE(who_prints() == 12);
    CHECK(cudaPrintfInit());
    REQUIRE(who_prints() == 15);
    cudaPrintfEnd();
    REQUIRE(who_prints() == 0 && cudaPrintfDisplay() == cudaErrorMissingConfiguration);
}

__global__ void print_lines(unsigned first, unsigned lines)
{
    for (unsigned line = first; line < first + lines; line++)
        cuPrintf("%u %u\n", global_thread(), line);
}

/* Parameters: the buffer's size; blocks of 250; lines from each thread. */
SCENARIO(sized)
{
    CHECK(cudaPrintfInit(parameter(0)));
    print_lines<<<parameter(1), 250>>>(0, parameter(2));
    CHECK(cudaPrintfDisplay());
}

SCENARIO(careless)
{
    int devices;
    cudaPrintfEnd();
    cudaError_t status = cudaPrintfInit((size_t)-1);
    REQUIRE(status == cudaSuccess || status == cudaErrorInitializationError);
    CHECK(cudaPrintfInit(0) || cudaGetDeviceCount(&devices) || cudaSetDevice(devices - 1));
    print_lines<<<1, 1>>>(0, 1);
    CHECK(cudaPrintfInit(12345));
    print_lines<<<1, 1>>>(1, 1);
    CHECK(cudaDeviceReset());
    print_lines<<<1, 1>>>(2, 1);
    cudaPrintfEnd();
    cudaPrintfEnd();
    print_lines<<<1, 1>>>(100, 1);
    CHECK(cudaDeviceSynchronize() || cudaPrintfInit());
    print_lines<<<1, 1>>>(3, 1);
}

__global__ void fail()
{
#ifdef STANDIN
    standin_trap();
#else
    asm volatile("trap;");
#endif
}

SCENARIO(errors_are_returned)
{
    CHECK(cudaPrintfInit());
    fail<<<1, 1>>>();
    REQUIRE(cudaPrintfDisplay() != cudaSuccess);
    cudaPrintfEnd();
}
