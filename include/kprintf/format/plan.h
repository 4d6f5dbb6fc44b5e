/* A plan: all that a writer needs to know about an everyday format, in one word.
 *
 * A lone GPU thread takes microseconds to scan a format. The loop here has no branch inside, so the
 * compiler runs it for a literal and leaves only the result. It accepts a subset of what native
 * printf gets right; any other format has no plan, and goes to the scanner. */
#ifndef KPRINTF_FORMAT_PLAN_H
#define KPRINTF_FORMAT_PLAN_H

#include "argument.h"
#include "digits.h"

/* The low bits hold the format's size, with its terminator. Each four bits above them hold the
 * kprintf_kind of an argument, or KPRINTF_WANTS_CHARACTER. */
typedef kprintf_u64 kprintf_plan;

#define KPRINTF_NO_PLAN 0
#define KPRINTF_PLAN_SIZE_BITS 8
#define KPRINTF_PLAN_ARGUMENTS 12
#define KPRINTF_WANTS_CHARACTER (KPRINTF_KIND_WIDE_STRING + 1u)

#define KPRINTF_ANY_TEXT 0x888888888888ull /* the top bit of each kind: a string or a character */

/* With its terminator. LLVM runs a loop for at most 100 rounds. */
#define KPRINTF_PLAN_LONGEST 100u

KPRINTF_INLINE kprintf_u32 kprintf_planned_size(kprintf_plan plan)
{
    return (kprintf_u32)plan % (1u << KPRINTF_PLAN_SIZE_BITS);
}

KPRINTF_INLINE kprintf_u64 kprintf_planned_kinds(kprintf_plan plan)
{
    return plan >> KPRINTF_PLAN_SIZE_BITS;
}

/* At least 1. */
KPRINTF_INLINE kprintf_u32 kprintf_planned_arguments(kprintf_plan plan)
{
    return (kprintf_u32)(kprintf_count_bits(kprintf_planned_kinds(plan)) + 3) / 4;
}

KPRINTF_INLINE kprintf_plan kprintf_make_plan(const char *format)
{
    /* clang-format off */
    /* The column of each ASCII character, from a on. */
    const char *columns = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
    /*                      !"#$%&'()*+,-./0123456789:;<=>? */
                          "caacabaaaaacacfadeeeeeeeeeaaaaaa"
    /*                     @ABCDEFGHIJKLMNOPQRSTUVWXYZ..... */
                          "akaaakkkaaaaaaaaaaaaaaaajaaaaaaa"
    /*                     `abcdefghijklmnopqrstuvwxyz..... */
                          "akalikkkhiaagaajnaamajaajaaaaaaa";
    /* A letter is the next state. Anything else ends a conversion, and is '0' plus its kind.
     * The columns are: any other, %, a flag, 0, another digit, the point, l, h, and the styles.
     *                   ?%-01.lhdufcsp */
    const char *moves = "abaaaaaaaaaaaa"  /* a: in text */
                        "laccdfik126;97"  /* b: after % */
                        "llccdfik126;97"  /* c: after flags */
                        "llleefik126;97"  /* d: after one digit of a width */
                        "lllllfik126;97"  /* e: after two */
                        "lllgglik126lll"  /* f: after the point */
                        "lllhhlik126lll"  /* g: after one digit of a precision */
                        "llllllik126lll"  /* h: after two */
                        "lllllljl456lll"  /* i: after l */
                        "llllllll45llll"  /* j: after ll */
                        "llllllll12llll"  /* k: after h */
                        "llllllllllllll"; /* l: no plan */
    /* clang-format on */
    kprintf_u64 kinds = 0;
    kprintf_u32 size = 0, count = 0, state = 0, c;
    if (!format || sizeof(long) < 8) /* the table takes long for eight bytes */
        return KPRINTF_NO_PLAN;
    KPRINTF_ROLLED
    do {
        kprintf_u32 column, move, ends;
        c = (kprintf_u8)format[size++];
        c *= size < KPRINTF_PLAN_LONGEST;
        column = (kprintf_u8)(columns[(size_t)c * (c < 128)] - 'a');
        move = (kprintf_u8)moves[state * 14 + column];
        ends = move < 'a';
        kinds |= (kprintf_u64)(ends * (move - '0')) << 4 * (count % 16);
        count += ends;
        state = !ends * (move - 'a');
    } while (c);
    return (kinds << KPRINTF_PLAN_SIZE_BITS | size) *
           (!((kprintf_u8)format[size - 1] | state) & (count <= KPRINTF_PLAN_ARGUMENTS));
}

#endif
