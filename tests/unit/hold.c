/* Held text, in memory and in the temporary file. */
#include "unit.h"

#define KPRINTF_HOLD_MEMORY 20000
#include <kprintf/host/hold.h>

#include "../programs/bad_formats.h"
#include "../programs/random_format.h"

enum { MESSAGES = 20000 };

typedef struct message {
    unsigned block, number;
} message;

static void collect(kprintf_chunk *chunk, void *messages)
{
    kprintf_add(messages, chunk->text.data, chunk->text.length);
}

/* _i says whether to sort. */
START_TEST(everything_comes_back_in_order)
{
    kprintf_hold hold = {0};
    kprintf_chunk chunk = {0};
    kprintf_buffer back = {0};
    for (unsigned number = 0; number < MESSAGES; number++) {
        message it = {random_below(50), number};
        kprintf_label label = {.block = it.block, .length = sizeof it};
        kprintf_add(&chunk.text, &it, sizeof it);
        kprintf_add(&chunk.labels, &label, sizeof label);
        if (!random_below(40) || number == MESSAGES - 1)
            kprintf_hold_chunk(&hold, &chunk, _i);
    }
    ck_assert(hold.spill.is_open && hold.bytes <= KPRINTF_HOLD_MEMORY);
    kprintf_empty_hold(&hold, _i, collect, &back);
    ck_assert(!kprintf_is_holding(&hold));
    ck_assert_uint_eq(KPRINTF_COUNT(message, back), MESSAGES);
    for (const message *it = KPRINTF_ITEMS(message, back), *last = it + MESSAGES - 1; it < last;
         it++)
        ck_assert(_i && it[0].block != it[1].block ? it[0].block < it[1].block
                                                   : it[0].number < it[1].number);
    kprintf_free_buffer(&back);
}
END_TEST

void add_hold_tests(TCase *tests)
{
    tcase_add_loop_test(tests, everything_comes_back_in_order, 0, 2);
}
