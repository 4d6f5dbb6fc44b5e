/* The record format, the reader and the decoder. */
#include "unit.h"

#include "../programs/bad_formats.h"
#include "../programs/random_format.h"
#include "records.h"

static test_ring ring;
static kprintf_buffer text;

/* "%d\n", then one int. Six words with the frame. */
static void put_number(kprintf_u32 number)
{
    const kprintf_u64 payload[] = {0, 0, 0x0a6425, (kprintf_u64)number << 8 | KPRINTF_KIND_INT32};
    put_record(&ring, 1, 0, payload, 4);
}

START_TEST(lanes_share_a_record)
{
    /* Block 70000, warp 2, lanes 0 and 31: "%s=%d\n" of ("ab", -1) and ("", 7). */
    const kprintf_u64 payload[] = {
        70000, 2, 0x0a64253d7325, 0x0162610000000209, 0x0007010000000009, 0xffffffff, 0};
    put_record(&ring, 0x80000001u, 0, payload, 7);
    ck_assert_uint_eq(read_ring(&ring, 1, &text), 0);
    ck_assert_str_eq(text.data, "[70000, 64]: ab=-1\n[70000, 95]: =7\n");
}
END_TEST

START_TEST(records_wrap_and_pass_32_bits)
{
    ring.start = ring.end = (1ull << 32) - 9;
    for (kprintf_u32 i = 0; i < 3; i++)
        put_number(i);
    ck_assert_uint_eq(read_ring(&ring, 0, &text), 0);
    ck_assert_str_eq(text.data, "0\n1\n2\n");
}
END_TEST

START_TEST(the_last_lap_is_not_read_again)
{
    put_number(1);
    ring.start += RING_WORDS;
    ring.end += RING_WORDS;
    ck_assert_uint_eq(read_ring(&ring, 0, &text), 6);
    ck_assert_str_eq(text.data, "");
}
END_TEST

START_TEST(any_flipped_bit_costs_one_record)
{
    for (kprintf_u32 i = 0; i < 3; i++)
        put_number(i);
    for (int bit = 0; bit < 6 * 64; bit++) {
        ring.words[6 + bit / 64] ^= 1ull << bit % 64;
        ck_assert_uint_eq(read_ring(&ring, 0, &text), 6);
        ck_assert_str_eq(text.data, "0\n2\n");
        ring.words[6 + bit / 64] ^= 1ull << bit % 64;
    }
}
END_TEST

START_TEST(pieces_join_or_vanish_together)
{
    const kprintf_u64 origin[] = {0, 0};
    put_record(&ring, 1, KPRINTF_RECORD_CONTINUES, origin, 2);
    put_record(&ring, 1, KPRINTF_RECORD_CONTINUES | KPRINTF_RECORD_CONTINUED, "in three", 1);
    put_record(&ring, 1, KPRINTF_RECORD_CONTINUED, " parts\n", 1);
    put_number(5);
    read_ring(&ring, 0, &text);
    ck_assert_str_eq(text.data, "in three parts\n5\n");
    for (int word = 1; word < 10; word += 3) {
        ring.words[word]++;
        ck_assert_uint_gt(read_ring(&ring, 0, &text), 0);
        ck_assert_str_eq(text.data, "5\n");
        ring.words[word]--;
    }
}
END_TEST

START_TEST(lengths_inside_a_record_are_not_trusted)
{
    const kprintf_u64 long_string[] = {0, 0, 0x0a7325, 0xffffffff00ull | KPRINTF_KIND_STRING};
    const kprintf_u64 no_terminator[] = {0, 0, 0x4141414141414141};
    put_record(&ring, 1, 0, long_string, 4);
    put_record(&ring, 1, 0, no_terminator, 3);
    put_record(&ring, ~0u, 0, no_terminator, 1);
    read_ring(&ring, 0, &text);
    ck_assert_str_eq(text.data, "%s\n");
}
END_TEST

START_TEST(random_damage_spares_the_rest)
{
    for (int round = 0; round < 200; round++) {
        char expected[4000] = "", *at = expected;
        unsigned first = random_below(3000), end = first + 1 + random_below(200);
        ring.start = ring.end = random_bits() >> 20;
        for (kprintf_u32 i = 0; i < 600; i++) {
            put_number(i);
            if (6 * i + 6 <= first || 6 * i >= end)
                at += snprintf(at, 8, "%u\n", i);
        }
        for (unsigned word = first; word < end; word++)
            ring.words[(ring.start + word) % RING_WORDS] = random_bits();
        read_ring(&ring, 0, &text);
        ck_assert_str_eq(text.data, expected);
    }
}
END_TEST

START_TEST(keys_give_their_position_back)
{
    for (int i = 0; i < 1000; i++) {
        kprintf_u64 position = random_bits();
        ck_assert_uint_eq(kprintf_key_position(kprintf_position_key(position)), position);
    }
}
END_TEST

void add_reader_tests(TCase *tests)
{
    tcase_add_test(tests, lanes_share_a_record);
    tcase_add_test(tests, records_wrap_and_pass_32_bits);
    tcase_add_test(tests, the_last_lap_is_not_read_again);
    tcase_add_test(tests, any_flipped_bit_costs_one_record);
    tcase_add_test(tests, pieces_join_or_vanish_together);
    tcase_add_test(tests, lengths_inside_a_record_are_not_trusted);
    tcase_add_test(tests, random_damage_spares_the_rest);
    tcase_add_test(tests, keys_give_their_position_back);
}
