/* Compiles stdin with NVRTC and the given options, and prints the PTX. */
#include "../programs/require.h"

#include <nvrtc.h>

int main(int argc, const char **argv)
{
    static char source[1 << 16], text[1 << 24];
    nvrtcProgram program;
    size_t size;
    REQUIRE(fread(source, 1, sizeof source - 1, stdin) > 0);
    CHECK(nvrtcCreateProgram(&program, source, "stdin.cu", 0, NULL, NULL));
    nvrtcResult result = nvrtcCompileProgram(program, argc - 1, argv + 1);
    CHECK(nvrtcGetProgramLogSize(program, &size) || size > sizeof text ||
          nvrtcGetProgramLog(program, text));
    fputs(text, stderr);
    CHECK(result || nvrtcGetPTXSize(program, &size) || size > sizeof text ||
          nvrtcGetPTX(program, text));
    fputs(text, stdout);
    return 0;
}
