/* The calls other than printf, each beside what a user would otherwise do, as lines of
 * "name|peer|our ms|its ms|verdict" on stderr; then the floors under printing, in ms per MB. */
#include <kprintf.h>

#include "measure.h"

enum { COUNT = 1000000, LEAST_RUNS = 5, SLOT = 64 };

#define INTS_LINE(i) "line %d %d\n", i, i % 1000
#define MIXED_LINE(i) "i=%d x=%f y=%.3e %s\n", i, i * 0.0009765625, i * 4.0, "ok"

static char *const our_text = (char *)calloc(COUNT, SLOT), *const peer_text =
                                                               (char *)calloc(COUNT, SLOT);
static size_t our_length, peer_length;
static char *device_text;
static float *device_array;
static const int file = scratch_file();

static double time_of(void (*run)(void))
{
    double times[MOST_RUNS];
    int runs = 0;
    for (double spent = 0; runs < LEAST_RUNS || (spent < 100 && runs < MOST_RUNS);
         spent += times[runs++]) {
        CHECK(ftruncate(file, 0) || lseek(file, 0, SEEK_SET));
        double start = milliseconds();
        run();
        fflush(stdout);
        times[runs] = milliseconds() - start;
    }
    return median(times, runs);
}

/* The text is in the file if anything was written there. */
static unsigned long long digest_of(const char *text, size_t length)
{
    size_t bytes;
    unsigned long long written = digest_file(file, &bytes);
    return bytes ? written : digest(text, length);
}

static void compare(const char *name, void (*ours)(void), const char *peer_name, void (*peer)(void))
{
    double our_time = time_of(ours);
    unsigned long long found = digest_of(our_text, our_length);
    double peer_time = time_of(peer);
    bool same = found && found == digest_of(peer_text, peer_length);
    fprintf(stderr, "%s|%s|%.4f|%.4f|%s\n", name, peer_name, our_time, peer_time,
            same ? "ok" : "WRONG");
}

#define HOST_LOOP(name, call, text, length, LINE) \
    static void name(void) \
    { \
        length = 0; \
        for (int i = 0; i < COUNT; i++) \
            length += (size_t)call(text + length, SLOT, LINE(i)); \
    }
HOST_LOOP(glibc_ints, snprintf, peer_text, peer_length, INTS_LINE)
HOST_LOOP(glibc_mixed, snprintf, peer_text, peer_length, MIXED_LINE)
HOST_LOOP(ksnprintf_ints, ksnprintf, our_text, our_length, INTS_LINE)
HOST_LOOP(ksnprintf_mixed, ksnprintf, our_text, our_length, MIXED_LINE)

/* As the decoder uses the formatter: the format is parsed once for a warp's lines. */
#ifdef __CUDA_ARCH__
#define FORMATTER_LOOP(name, LINE) \
    static void name(void) {}
#else
template <class List>
static inline void add_line(kprintf_buffer *text, kprintf_script *script, int i, const List &line)
{
    kprintf_arg args[List::count];
    line.copy_to(args);
    if (i % 32 == 0)
        kprintf_parse_script(script, line.format());
    kprintf_add_message(text, script, args, List::count);
}

#define FORMATTER_LOOP(name, LINE) \
    static void name(void) \
    { \
        kprintf_buffer text = {our_text, 0, (size_t)COUNT * SLOT}; \
        kprintf_script script = {{NULL, 0, 0}, 0}; \
        for (int i = 0; i < COUNT; i++) \
            add_line(&text, &script, i, KPRINTF_LIST(LINE(i))); \
        our_length = text.length; \
        kprintf_free_buffer(&script.steps); \
    }
#endif
FORMATTER_LOOP(formatter_ints, INTS_LINE)
FORMATTER_LOOP(formatter_mixed, MIXED_LINE)

static void host_kprintf(void)
{
    for (int i = 0; i < COUNT; i++)
        kprintf(INTS_LINE(i));
}

static void host_printf(void)
{
    for (int i = 0; i < COUNT; i++)
        printf(INTS_LINE(i));
}

__global__ void format_slots(char *text)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    char *slot = text + (size_t)i * SLOT;
    for (int length = ksnprintf(slot, SLOT, MIXED_LINE(i)); length < SLOT; length++)
        slot[length] = '\0';
}

static void device_ksnprintf(void)
{
    format_slots<<<COUNT / 250, 250>>>(device_text);
    CHECK(cudaMemcpy(our_text, device_text, (size_t)COUNT * SLOT, cudaMemcpyDeviceToHost));
    our_length = 0;
    for (size_t i = 0; i < COUNT; i++) {
        size_t length = strlen(our_text + i * SLOT);
        memmove(our_text + our_length, our_text + i * SLOT, length);
        our_length += length;
    }
}

__global__ void append_lines(char *text)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    kprintf_to(text, (size_t)COUNT * SLOT, MIXED_LINE(i));
}

static void device_kprintf_to(void)
{
    CHECK(cudaMemset(device_text, 0, (size_t)COUNT * SLOT));
    append_lines<<<COUNT / 250, 250>>>(device_text);
    CHECK(cudaMemcpy(&our_length, device_text, sizeof our_length, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(our_text, device_text + 8, our_length, cudaMemcpyDeviceToHost));
}

static int array_count;

static void our_array(void) { CHECK(kprintf_array("%f\n", device_array, (size_t)array_count)); }

static void copy_and_loop(void)
{
    float *copy = (float *)peer_text;
    CHECK(cudaMemcpy(copy, device_array, array_count * sizeof *copy, cudaMemcpyDeviceToHost));
    for (int i = 0; i < array_count; i++)
        printf("%f\n", copy[i]);
}

enum { FLOOR_BYTES = 32 << 20, FLOOR_PIECE = 128 << 10 };
static void *pinned;

static void write_pieces(int to)
{
    for (int done = 0; done < FLOOR_BYTES; done += FLOOR_PIECE)
        REQUIRE(write(to, our_text, FLOOR_PIECE) == FLOOR_PIECE);
}

static void write_floor(void) { write_pieces(file); }

/* What held text adds once it has passed the memory for it. */
static void temporary_floor(void)
{
    int temporary = scratch_file();
    write_pieces(temporary);
    for (int done = 0; done < FLOOR_BYTES; done += FLOOR_PIECE)
        REQUIRE(pread(temporary, peer_text, FLOOR_PIECE, done) == FLOOR_PIECE);
    close(temporary);
}

static void bus_floor(void)
{
    CHECK(cudaMemcpy(pinned, device_text, FLOOR_BYTES, cudaMemcpyDeviceToHost));
}

int main(void)
{
    dup2(file, STDOUT_FILENO);
    CHECK(cudaMalloc(&device_text, (size_t)COUNT * SLOT) ||
          cudaMalloc(&device_array, COUNT * sizeof(float)));
    CHECK(cudaMallocHost(&pinned, FLOOR_BYTES));
    for (int i = 0; i < COUNT; i++)
        ((float *)pinned)[i] = (float)i / 7;
    CHECK(cudaMemcpy(device_array, pinned, COUNT * sizeof(float), cudaMemcpyHostToDevice));

    compare("host formatter, one thread, ints", formatter_ints, "glibc snprintf", glibc_ints);
    compare("host formatter, one thread, mixed", formatter_mixed, "glibc snprintf", glibc_mixed);
    compare("ksnprintf on the host, ints", ksnprintf_ints, "glibc snprintf", glibc_ints);
    compare("ksnprintf on the host, mixed", ksnprintf_mixed, "glibc snprintf", glibc_mixed);
    compare("ksnprintf on the device, copied back, mixed", device_ksnprintf, "glibc snprintf",
            glibc_mixed);
    compare("kprintf_to, copied back, mixed", device_kprintf_to, "glibc snprintf", glibc_mixed);
    compare("kprintf on the host, ints", host_kprintf, "glibc printf", host_printf);
    array_count = COUNT;
    compare("kprintf_array, floats", our_array, "cudaMemcpy and a printf loop", copy_and_loop);
    array_count = 10;
    compare("kprintf_array, 10 floats", our_array, "cudaMemcpy and a printf loop", copy_and_loop);
    array_count = 1;
    compare("kprintf_array, 1 float", our_array, "cudaMemcpy and a printf loop", copy_and_loop);
    fprintf(stderr, "floor|write|%.4f\nfloor|bus|%.4f\n", time_of(write_floor) * 1e6 / FLOOR_BYTES,
            time_of(bus_floor) * 1e6 / FLOOR_BYTES);
    fprintf(stderr, "floor|temporary|%.4f\n", time_of(temporary_floor) * 1e6 / FLOOR_BYTES);
    return 0;
}
