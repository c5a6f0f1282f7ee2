/*
 * The logic of the AVX-512 kernel, with its 512 lanes and its ternary steps, in plain vector C for
 * any processor. Nothing is unrolled or inlined, since these vectors would make the code huge.
 */
#include "support/kernel_wide.h"

#undef ALWAYS_INLINE
#undef UNROLLED
#define ALWAYS_INLINE static __attribute__((noinline, unused))
#define UNROLLED(i, count) for (int i = 0; i < (count); i++) // NOLINT(bugprone-macro-parentheses)

#define VECTOR_BYTES 64
typedef uint64_t words __attribute__((vector_size(VECTOR_BYTES)));

/* As VPTERNLOG: each bit of the result is bit 4a + 2b + c of the table. */
ALWAYS_INLINE words look_up(words a, words b, words c, uint64_t table)
{
    words result = {0};
    for (int word = 0; word < VECTOR_BYTES / 8; word++) {
        const uint64_t x = a[word], y = b[word], z = c[word];
        uint64_t all = 0;
        for (int i = 0; i < 8; i++)
            all |= -(table >> i & 1) & (i & 4 ? x : ~x) & (i & 2 ? y : ~y) & (i & 1 ? z : ~z);
        result[word] = all;
    }
    return result;
}

#define TERNARY_LOGIC(a, b, c, table) (plane) look_up((words)(a), (words)(b), (words)(c), table)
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
