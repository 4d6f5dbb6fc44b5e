/* Typed argument lists for C++98, which has no variadic templates. An overloaded comma turns
 * `kprintf_list_start(), format, a, b` into nested structs, with no limit on their number. */
#ifndef KPRINTF_LIST_H
#define KPRINTF_LIST_H

#include "format/argument.h"
#include "target.h"

#ifdef __cplusplus

#define KPRINTF_MEMBER KPRINTF_ANYWHERE KPRINTF_FORCE_INLINE

#if KPRINTF_HAS_HALF
struct __half;
struct __nv_bfloat16;
#endif

/* The pointer stays a pointer: 1.x must know each one's memory space when it compiles. */
struct kprintf_string_item {
    const char *text;
    kprintf_arg arg;
};

KPRINTF_INLINE kprintf_arg kprintf_item_arg(kprintf_arg item) { return item; }

KPRINTF_INLINE kprintf_arg kprintf_item_arg(kprintf_string_item item) { return item.arg; }

/* The last resort, for scoped enums and function pointers. */
struct kprintf_other {
    kprintf_u64 bits;
    size_t size;

    template <class OtherType>
    KPRINTF_MEMBER kprintf_other(OtherType value) : bits((kprintf_u64)value), size(sizeof value)
    {
    }
};

template <class Before, class Last> struct kprintf_list;

/* Gives a list its commas. */
template <class Self> struct kprintf_growing {
    typedef kprintf_list<Self, kprintf_arg> with_number;
    typedef kprintf_list<Self, kprintf_string_item> with_string;

    KPRINTF_MEMBER with_number number(kprintf_arg arg) const
    {
        return with_number(*static_cast<const Self *>(this), arg);
    }

    KPRINTF_MEMBER with_number integer(kprintf_u64 bits, size_t size, bool is_signed) const
    {
        kprintf_u32 kind = size == 4 ? KPRINTF_KIND_INT32 : KPRINTF_KIND_INT64;
        return number(kprintf_make_arg(is_signed ? kind : kind + 1, bits));
    }

    KPRINTF_MEMBER with_string string(const volatile void *text, kprintf_u32 kind) const
    {
        kprintf_string_item item;
        item.text = (const char *)const_cast<const void *>(text);
        item.arg = kprintf_make_arg(kind, (size_t)text);
        return with_string(*static_cast<const Self *>(this), item);
    }

    /* No templates, so that promotions, bit-fields and local enums work as they do for printf. */
    /* clang-format off */
    KPRINTF_MEMBER with_number operator,(int v) const { return integer((unsigned)v, 4, true); }
    KPRINTF_MEMBER with_number operator,(unsigned v) const { return integer(v, 4, false); }
    KPRINTF_MEMBER with_number operator,(long v) const { return integer((unsigned long)v, sizeof v, true); }
    KPRINTF_MEMBER with_number operator,(unsigned long v) const { return integer(v, sizeof v, false); }
    KPRINTF_MEMBER with_number operator,(long long v) const { return integer((kprintf_u64)v, 8, true); }
    KPRINTF_MEMBER with_number operator,(unsigned long long v) const { return integer(v, 8, false); }
    KPRINTF_MEMBER with_number operator,(float v) const { return number(kprintf_float_arg(v)); }
    KPRINTF_MEMBER with_number operator,(double v) const { return number(KPRINTF_DOUBLE_ARG(v)); }
#ifndef __CUDACC_RTC__
    KPRINTF_FORCE_INLINE with_number operator,(long double v) const { return number(kprintf_double_arg((double)v)); }
#endif
    KPRINTF_MEMBER with_number operator,(const volatile void *v) const { return number(kprintf_make_arg(KPRINTF_KIND_POINTER, (size_t)v)); }
    KPRINTF_MEMBER with_string operator,(const volatile char *v) const { return string(v, KPRINTF_KIND_STRING); }
    KPRINTF_MEMBER with_string operator,(const volatile signed char *v) const { return string(v, KPRINTF_KIND_STRING); }
    KPRINTF_MEMBER with_string operator,(const volatile unsigned char *v) const { return string(v, KPRINTF_KIND_STRING); }
    KPRINTF_MEMBER with_string operator,(const volatile wchar_t *v) const { return string(v, KPRINTF_KIND_WIDE_STRING); }
    KPRINTF_MEMBER with_number operator,(kprintf_other v) const { return v.size > 4 ? integer(v.bits, 8, true) : integer((unsigned)v.bits, 4, true); }
#if __cplusplus >= 201103L
    KPRINTF_MEMBER with_number operator,(decltype(nullptr)) const { return number(kprintf_make_arg(KPRINTF_KIND_POINTER, 0)); }
#endif
#if KPRINTF_HAS_HALF
    KPRINTF_MEMBER with_number operator,(const __half &v) const { return number(kprintf_half_arg(*(const kprintf_u16 *)&v)); }
    KPRINTF_MEMBER with_number operator,(const __nv_bfloat16 &v) const { return number(kprintf_bfloat16_arg(*(const kprintf_u16 *)&v)); }
#endif
    /* clang-format on */
};

template <class Before, class Last>
struct kprintf_list : kprintf_growing<kprintf_list<Before, Last> > {
    enum { count = Before::count + 1 };
    Before before;
    Last last;

    KPRINTF_MEMBER kprintf_list(const Before &first, const Last &next) : before(first), last(next)
    {
    }

    KPRINTF_MEMBER const char *format() const { return before.format(); }

    KPRINTF_MEMBER void copy_to(kprintf_arg *args) const
    {
        before.copy_to(args);
        args[count - 1] = kprintf_item_arg(last);
    }
};

/* A format with no arguments yet. */
struct kprintf_empty_list : kprintf_growing<kprintf_empty_list> {
    enum { count = 0 };
    const char *text;

    KPRINTF_MEMBER explicit kprintf_empty_list(const char *given) : text(given) {}

    KPRINTF_MEMBER const char *format() const { return text; }

    KPRINTF_MEMBER void copy_to(kprintf_arg *) const {}
};

struct kprintf_list_start {
    KPRINTF_MEMBER kprintf_empty_list operator,(const char *format) const
    {
        return kprintf_empty_list(format);
    }
};

#ifdef __CUDACC_RTC__
#define KPRINTF_LIST(...) (kprintf_list_start(), __VA_ARGS__)
#else
/* Never called: it is there for the compiler's format warnings. */
#ifdef __CUDA__ /* clang checks the side even here; old toolkits allow no ... on the device */
__host__ __device__
#endif
    int
    kprintf_check_format(const char *format, ...) __attribute__((__format__(__printf__, 1, 2)));
#define KPRINTF_LIST(...) \
    ((void)sizeof(kprintf_check_format(__VA_ARGS__)), (kprintf_list_start(), __VA_ARGS__))
#endif

#endif

#endif
