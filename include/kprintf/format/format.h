/* The formatter: a format and an array of typed arguments become text. */
#ifndef KPRINTF_FORMAT_FORMAT_H
#define KPRINTF_FORMAT_FORMAT_H

#include "characters.h"
#include "floating.h"

#define KPRINTF_FIELD_REFUSAL \
    "<kprintf: width or precision over " KPRINTF_EXPAND_AND_QUOTE(KPRINTF_FIELD_LIMIT) ">"
#define KPRINTF_STRING_REFUSAL \
    "<kprintf: string over " KPRINTF_EXPAND_AND_QUOTE(KPRINTF_STRING_LIMIT) " bytes>"

/* A stretch of a format: literal text, then at most one conversion. */
typedef struct kprintf_step {
    const char *literal;
    kprintf_u32 literal_length;
    kprintf_u32 spec_length;
    kprintf_u32 plain_kind; /* the kind that needs no look at the spec, if there is one */
    kprintf_u32 regular;    /* it takes one argument, and is within the limits */
    kprintf_spec spec;
} kprintf_step;

/* The arguments not yet used. */
typedef struct kprintf_args {
    const kprintf_arg *next;
    const kprintf_arg *end;
} kprintf_args;

KPRINTF_BEGIN_HOT

KPRINTF_INLINE kprintf_bool kprintf_is_within_limits(const kprintf_spec *spec)
{
    return spec->width <= KPRINTF_FIELD_LIMIT &&
           (spec->precision <= KPRINTF_FIELD_LIMIT || spec->style == KPRINTF_AS_STRING);
}

/* Returns where the next step starts. */
KPRINTF_INLINE const char *kprintf_parse_step(const char *format, kprintf_step *step)
{
    const char *percent = kprintf_skip_literal(format).at, *end;
    step->literal = format;
    step->literal_length = (kprintf_u32)(percent - format);
    step->plain_kind = KPRINTF_KIND_NONE;
    step->spec.style = KPRINTF_AS_NOTHING;
    step->spec_length = step->regular = 0;
    if (!*percent)
        return percent;
    end = kprintf_parse_spec(percent, &step->spec);
    step->spec_length = (kprintf_u32)(end - percent);
    step->regular = step->spec.style >= KPRINTF_AS_SIGNED &&
                    !(step->spec.flags & KPRINTF_FLAG_STARS) &&
                    kprintf_is_within_limits(&step->spec);
    if ((step->spec.style == KPRINTF_AS_SIGNED || step->spec.conversion == 'u') &&
        !step->spec.flags && !step->spec.width && step->spec.precision < 0 &&
        step->spec.modifier != 'h')
        step->plain_kind = kprintf_wanted_kind(&step->spec);
    return end;
}

KPRINTF_INLINE void kprintf_refuse(kprintf_text *text, const char *reason, size_t size)
{
    text->refused = 1;
    kprintf_put(text, reason, size - 1);
}

/* An argument that its conversion does not suit prints as its own type would, in the same width. */
KPRINTF_OUTLINE void kprintf_put_true_value(kprintf_text *text, kprintf_spec spec, kprintf_arg arg)
{
    spec.flags &= ~(unsigned)KPRINTF_FLAG_ALTERNATE;
    spec.precision = KPRINTF_NO_PRECISION;
    if (kprintf_is_floating(arg.kind)) {
        spec.conversion = 'g';
        spec.precision = arg.kind == KPRINTF_KIND_FLOAT ? 7 : 15;
        kprintf_put_double(text, &spec, kprintf_double_bits(arg));
    } else if (arg.kind >= KPRINTF_KIND_POINTER) {
        kprintf_put_pointer(text, spec, arg.bits);
    } else {
        spec.conversion = 'd';
        spec.style = kprintf_is_signed(arg.kind) ? KPRINTF_AS_SIGNED : KPRINTF_AS_UNSIGNED;
        spec.modifier = kprintf_value_size(arg.kind) == 8 ? 'q' : 0;
        kprintf_put_integer(text, &spec, arg);
    }
}

KPRINTF_OUTLINE void kprintf_put_other(kprintf_text *text, const kprintf_spec *spec,
                                       kprintf_arg arg)
{
    unsigned style = spec->style;
    kprintf_bool floating = kprintf_is_floating(arg.kind);
    if (style == KPRINTF_AS_STRING &&
        (arg.kind > KPRINTF_KIND_POINTER || (arg.kind == KPRINTF_KIND_POINTER && !arg.bits))) {
        if (arg.kind == KPRINTF_KIND_OVERLONG || !kprintf_put_string(text, spec, arg))
            kprintf_refuse(text, KPRINTF_STRING_REFUSAL, sizeof KPRINTF_STRING_REFUSAL);
    } else if (style == KPRINTF_AS_CHARACTER && !floating && arg.kind < KPRINTF_KIND_POINTER) {
        kprintf_put_character(text, spec, (kprintf_u32)arg.bits);
    } else if (style == KPRINTF_AS_POINTER && !floating) {
        kprintf_put_pointer(text, *spec, arg.bits);
    } else if (style != KPRINTF_AS_COUNT) {
        kprintf_put_true_value(text, *spec, arg);
    }
}

/* The specification is within the limits. */
KPRINTF_INLINE void kprintf_put_value(kprintf_text *text, const kprintf_spec *spec,
                                      const kprintf_arg *arg)
{
    if (spec->style == KPRINTF_AS_FLOAT && kprintf_is_floating(arg->kind))
        kprintf_put_double(text, spec, kprintf_double_bits(*arg));
    else if (spec->style <= KPRINTF_AS_UNSIGNED && !kprintf_is_floating(arg->kind))
        kprintf_put_integer(text, spec, *arg);
    else
        kprintf_put_other(text, spec, *arg);
}

/* Stars, limits and %%. A conversion that is malformed or has no argument prints as written. */
KPRINTF_OUTLINE void kprintf_convert_rare(kprintf_text *text, const kprintf_step *step,
                                          kprintf_args *args)
{
    kprintf_spec spec = step->spec;
    int needed =
        1 + !!(spec.flags & KPRINTF_FLAG_STAR_WIDTH) + !!(spec.flags & KPRINTF_FLAG_STAR_PRECISION);
    if (spec.style == KPRINTF_AS_PERCENT) {
        kprintf_put_char(text, '%');
        return;
    }
    if (spec.style == KPRINTF_AS_MALFORMED || args->end - args->next < needed) {
        if (spec.style != KPRINTF_AS_MALFORMED)
            args->next = args->end;
        kprintf_put(text, step->literal + step->literal_length, step->spec_length);
        return;
    }
    if (spec.flags & KPRINTF_FLAG_STAR_WIDTH) {
        spec.width = kprintf_star_value(*args->next++);
        if (spec.width < 0) {
            spec.width = -spec.width;
            spec.flags |= KPRINTF_FLAG_LEFT;
        }
    }
    if (spec.flags & KPRINTF_FLAG_STAR_PRECISION) {
        int precision = kprintf_star_value(*args->next++);
        spec.precision = KPRINTF_MAX(precision, KPRINTF_NO_PRECISION);
    }
    if (kprintf_is_within_limits(&spec))
        kprintf_put_value(text, &spec, args->next);
    else
        kprintf_refuse(text, KPRINTF_FIELD_REFUSAL, sizeof KPRINTF_FIELD_REFUSAL);
    args->next++;
}

KPRINTF_INLINE kprintf_bool kprintf_is_plain(const kprintf_step *step, const kprintf_args *args)
{
    return args->next != args->end && args->next->kind == step->plain_kind;
}

/* Writes the step's conversion. */
KPRINTF_INLINE void kprintf_convert(kprintf_text *text, const kprintf_step *step,
                                    kprintf_args *args)
{
    if (step->regular && args->next != args->end) {
        kprintf_put_value(text, &step->spec, args->next++);
    } else {
        kprintf_args copy = *args; /* lets the caller's stay in registers */
        kprintf_convert_rare(text, step, &copy);
        args->next = copy.next;
    }
}

KPRINTF_OUTLINE void kprintf_format(kprintf_text *text, const char *format,
                                    const kprintf_arg *arguments, size_t count)
{
    kprintf_args args;
    args.next = arguments;
    args.end = arguments + count;
    while (*format) {
        kprintf_step step;
        format = kprintf_parse_step(format, &step);
        kprintf_put_inline(text, step.literal, step.literal_length);
        if (kprintf_is_plain(&step, &args))
            kprintf_put_plain(text, args.next++);
        else if (step.spec_length)
            kprintf_convert(text, &step, &args);
    }
}

/* snprintf's contract on top of kprintf_format. */
KPRINTF_OUTLINE int kprintf_format_string(char *destination, size_t size, const char *format,
                                          const kprintf_arg *arguments, size_t count)
{
    kprintf_text text = kprintf_make_text(destination, destination && size ? size - 1 : 0);
    if (format)
        kprintf_format(&text, format, arguments, count);
    if (destination && size)
        destination[KPRINTF_MIN(text.length, text.capacity)] = '\0';
    return !format || text.refused || text.length > 0x7fffffff ? -1 : (int)text.length;
}

KPRINTF_END_HOT

#endif
