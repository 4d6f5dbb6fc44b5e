/* Runs a kernel's threads: a few at a time, each alone in its warp; or, with STANDIN_WARPS, a
 * warp at a time with its lanes side by side. */
#include "internal.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 32, LONE_THREADS = 4, GATHERING_ROUNDS = 3 };

typedef struct warp {
    pthread_mutex_t lock;
    unsigned gathered, gatherings, results[LANES];
    unsigned long long mail[LANES][LANES][2]; /* [from][to], alternating */
    unsigned sent[LANES][LANES];
} warp;

typedef struct grid {
    const standin_kernel *kernel;
    standin_thread shape;
    int device;
    unsigned long next, count;
    warp *warp; /* null for lone threads */
} grid;

static __thread standin_thread self;
static __thread grid *own_grid;
static __thread unsigned lane;

const standin_thread *standin_this_thread(void) { return own_grid ? &self : NULL; }

void standin_stop_if_failed(void)
{
    if (__atomic_load_n(&devices[current_device].failed, __ATOMIC_RELAXED))
        pthread_exit(NULL);
}

void standin_trap(void)
{
    __atomic_store_n(&devices[current_device].failed, 1, __ATOMIC_SEQ_CST);
    pthread_exit(NULL);
}

/* The lanes that get here at about the same time, as on a GPU. */
unsigned standin_active_lanes(void)
{
    warp *it = own_grid->warp;
    if (!it)
        return 1u << lane;
    pthread_mutex_lock(&it->lock);
    unsigned gathering = it->gatherings;
    it->gathered |= 1u << lane;
    for (int round = 0; round < GATHERING_ROUNDS && it->gatherings == gathering; round++) {
        pthread_mutex_unlock(&it->lock);
        sched_yield();
        pthread_mutex_lock(&it->lock);
    }
    if (it->gatherings == gathering) {
        for (int other = 0; other < LANES; other++)
            if (it->gathered >> other & 1)
                it->results[other] = it->gathered;
        it->gathered = 0;
        it->gatherings++;
    }
    unsigned lanes = it->results[lane];
    pthread_mutex_unlock(&it->lock);
    return lanes;
}

/* Hangs, as a GPU would, unless all of `lanes` take part. */
void standin_exchange(unsigned lanes, unsigned long long value, unsigned long long *values)
{
    warp *it = own_grid->warp;
    unsigned others = lanes & ~(1u << lane);
    if (others == lanes)
        abort();
    values[lane] = value;
    for (unsigned rest = others; rest; rest &= rest - 1) {
        int to = __builtin_ctz(rest);
        it->mail[lane][to][(it->sent[lane][to] + 1) % 2] = value;
        __atomic_fetch_add(&it->sent[lane][to], 1, __ATOMIC_RELEASE);
    }
    for (unsigned rest = others; rest; rest &= rest - 1) {
        int from = __builtin_ctz(rest);
        while (__atomic_load_n(&it->sent[from][lane], __ATOMIC_ACQUIRE) < it->sent[lane][from])
            sched_yield();
        values[from] = it->mail[from][lane][it->sent[lane][from] % 2];
    }
}

static dim3 place_in(dim3 size, unsigned long number)
{
    return (dim3){(unsigned)(number % size.x), (unsigned)(number / size.x % size.y),
                  (unsigned)(number / size.x / size.y)};
}

static unsigned long volume(dim3 size) { return (unsigned long)size.x * size.y * size.z; }

static void run_thread(unsigned long number)
{
    unsigned long block_size = volume(self.block_size);
    standin_stop_if_failed();
    self.block = place_in(self.grid_size, number / block_size);
    self.thread = place_in(self.block_size, number % block_size);
    lane = (unsigned)(number % block_size % LANES);
    own_grid->kernel->run(own_grid->kernel);
}

/* Takes a block at a time, so that small launches print in the order that a GPU's would. */
static void *run_threads(void *argument)
{
    own_grid = argument;
    self = own_grid->shape;
    current_device = own_grid->device;
    unsigned long step = own_grid->warp ? 1 : volume(self.block_size);
    do {
        unsigned long first = __atomic_fetch_add(&own_grid->next, step, __ATOMIC_RELAXED);
        if (first >= own_grid->count)
            break;
        for (unsigned long number = first; number < first + step; number++)
            run_thread(number);
    } while (!own_grid->warp);
    return NULL;
}

static void run_side_by_side(grid *it, unsigned long count)
{
    pthread_t threads[LANES];
    for (unsigned long i = 0; i < count; i++)
        threads[i] = start_thread(run_threads, it);
    for (unsigned long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

void run_kernel(const standin_kernel *kernel, standin_thread shape)
{
    unsigned long block_size = volume(shape.block_size), blocks = volume(shape.grid_size);
    grid it = {kernel, shape, current_device, 0, blocks * block_size, NULL};
    if (!getenv("STANDIN_WARPS")) {
        run_side_by_side(&it, blocks < LONE_THREADS ? blocks : LONE_THREADS);
        return;
    }
    it.warp = memset(standin_allocate(sizeof *it.warp), 0, sizeof *it.warp);
    pthread_mutex_init(&it.warp->lock, NULL);
    while (it.next < it.count) {
        unsigned long left = block_size - it.next % block_size;
        run_side_by_side(&it, left < LANES ? left : LANES);
    }
    free(it.warp);
}
