#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> /* MIN and MAX */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define MAYBE_UNUSED __attribute__((unused))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A counted loop that is unrolled in full, so that arrays indexed by `i` stay in registers. */
// NOLINTBEGIN(bugprone-macro-parentheses): `i` and `bit` are declared here
#define UNROLLED(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)

/* Visits the positions of the set bits of a word, lowest first. */
#define EACH_BIT(bit, word)                                              \
    for (uint64_t left_##bit = (word), bit;                              \
         left_##bit && (bit = (uint64_t)__builtin_ctzll(left_##bit), 1); \
         left_##bit &= left_##bit - 1)
// NOLINTEND(bugprone-macro-parentheses)
