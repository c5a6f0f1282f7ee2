/*
 * The logic of the AVX-512 kernel, with its 512 lanes and its ternary steps, in plain vector C for
 * any processor. Nothing is unrolled or inlined, since these vectors would make the code huge.
 */
#include "support/kernel_wide.h"

#undef ALWAYS_INLINE
#undef UNROLLED
#define ALWAYS_INLINE static __attribute__((noinline, unused))
#define UNROLLED(i, count) for (int i = 0; i < (count); i++) // NOLINT(bugprone-macro-parentheses)

/* As VPTERNLOG: each bit of the result is bit 4a + 2b + c of the table. */
#define EITHER(test, yes, no) (((test) & (yes)) | (~(test) & (no)))
#define ENTRY(table, i) (NO_LANES - (((table) >> (i)) & 1))
#define HALF(b, c, table, i)                                           \
    EITHER(b, EITHER(c, ENTRY(table, (i) + 3), ENTRY(table, (i) + 2)), \
           EITHER(c, ENTRY(table, (i) + 1), ENTRY(table, i)))
#define TERNARY_LOGIC(a, b, c, table) EITHER(a, HALF(b, c, table, 4), HALF(b, c, table, 0))

#define VECTOR_BYTES 64
#include "solve/lanes/round.h"

ALWAYS_INLINE plane gather_blocks(const uint8_t *first)
{
    plane blocks;
    for (size_t i = 0; i < sizeof blocks; i += BLOCK_BYTES)
        memcpy((uint8_t *)&blocks + i, first + step_to(i), BLOCK_BYTES);
    return blocks;
}

ALWAYS_INLINE void scatter_blocks(uint8_t *first, plane blocks)
{
    for (size_t i = 0; i < sizeof blocks; i += BLOCK_BYTES)
        memcpy(first + step_to(i), (const uint8_t *)&blocks + i, BLOCK_BYTES);
}

static void put_clues(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells)
{
    put_clues_plainly(lanes, lane, cells);
}

static void get_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells)
{
    get_solution_plainly(lanes, lane, cells);
}

const struct kernel kernel_wide = KERNEL_NAMED("wide");
