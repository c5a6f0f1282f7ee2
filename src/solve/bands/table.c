/*
 * A partition by rows and one by columns fix a box's filling, if they agree on any. So the fillings
 * of a band are its triples by rows, each with every choice of agreeing partitions by columns.
 */
#include "solve/bands/table.h"

#include <string.h>

#include "base/macros.h"

enum { BATCH = 2048 };

struct places {
    const uint32_t *at;
    unsigned count;
};

/* Lists the orders in which three cells can take three digits, as partitions by columns would show
 * them. */
static unsigned order_triad(const candidates cells[3], uint32_t triad, uint32_t orders[6])
{
    const uint32_t low = triad & -triad, rest = triad ^ low, middle = rest & -rest;
    const uint32_t digits[3] = {low, middle, rest ^ middle};
    const uint32_t allowed = cells[0] | cells[1] << 9 | cells[2] << 18;
    unsigned count = 0;
    UNROLLED (first, 3)
        UNROLLED (way, 2) {
            const uint32_t order = digits[first] | digits[(first + 1 + way) % 3] << 9 |
                                   digits[(first + 2 - way) % 3] << 18;
            orders[count] = order;
            count += !(order & ~allowed);
        }
    return count;
}

/* Writes the places of the partitions by columns that agree with `rows`; returns how many. */
static unsigned list_places(const struct survey *survey, unsigned band, unsigned stack,
                            partition rows, uint32_t stride, uint32_t *places)
{
    uint32_t orders[3][6];
    unsigned ways[3], count = 0;
    for (unsigned row = 0; row < 3; row++)
        ways[row] = order_triad(survey->cells + cell_of_box(band, stack, row, 0),
                                digits_in_line(rows, row), orders[row]);
    const uint16_t *index = survey->stacks[stack].box[band].index;
    for (unsigned x = 0; x < ways[0]; x++)
        for (unsigned y = 0; y < ways[1]; y++)
            for (unsigned z = 0; z < ways[2]; z++) {
                const partition columns = orders[0][x] | orders[1][y] | orders[2][z];
                const uint32_t found = index[catalog_number(&survey->catalog, columns)];
                places[count] = found * stride;
                count += found != UNUSED;
            }
    return count;
}

static struct places places_at(const struct tabulator *tabulator, unsigned stack, unsigned index)
{
    const uint32_t *start = tabulator->start[stack] + index;
    return (struct places){tabulator->places + start[0], start[1] - start[0]};
}

static struct places places_of(const struct tabulator *tabulator, const struct survey *survey,
                               unsigned band, unsigned stack, partition rows)
{
    const unsigned number = catalog_number(&survey->catalog, rows);
    return places_at(tabulator, stack, survey->bands[band].box[stack].index[number]);
}

/* Works four at a time, and so reads and writes up to three entries too many. */
static void copy_shifted(uint32_t *to, struct places from, uint32_t shift)
{
    typedef uint32_t four __attribute__((vector_size(16), may_alias, aligned(4)));
    for (unsigned i = 0; i < from.count; i += 4)
        *(four *)(to + i) = *(const four *)(from.at + i) + shift;
}

static bool count_sums(uint16_t *fillings, struct places some, struct places others,
                       struct meter *meter)
{
    for (unsigned i = 0; i < some.count; i++) {
        uint16_t *shifted = fillings + some.at[i];
#pragma GCC unroll 4
        for (unsigned k = 0; k < others.count; k++)
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): set up to its count
            shifted[others.at[k]]++;
    }
    return meter_add(meter, 0, (uint64_t)(some.count + 1) * (others.count + COMPLETIONS));
}

/* Adds the fillings in which the box in `stack` has its partition by rows of that index. */
static bool add_fillings(const struct tabulator *tabulator, const struct survey *survey,
                         unsigned band, unsigned stack, unsigned index, uint16_t *fillings,
                         struct meter *meter)
{
    const struct places first = places_at(tabulator, stack, index);
    if (first.count == 0)
        return true;
    const partition rows = survey->bands[band].box[stack].used[index];
    partition next[COMPLETIONS];
    const unsigned completions = chute_completions(&survey->bands[band], stack, rows, next);
    /* The other two boxes are gathered into one list, since short loops are mispredicted. */
    uint32_t batch[BATCH + ARRANGEMENTS + 3];
    struct places pairs = {batch, 0};
    for (unsigned i = 0; i < completions; i++) {
        const struct places second = places_of(tabulator, survey, band, (stack + 1) % 3, next[i]);
        const struct places third =
            places_of(tabulator, survey, band, (stack + 2) % 3, third_partition(rows, next[i]));
        for (unsigned k = 0; k < second.count; k++) {
            copy_shifted(batch + pairs.count, third, second.at[k]);
            pairs.count += third.count;
            if (pairs.count < BATCH)
                continue;
            if (!count_sums(fillings, first, pairs, meter))
                return false;
            pairs.count = 0;
        }
    }
    return count_sums(fillings, first, pairs, meter);
}

bool tabulate(struct tabulator *tabulator, const struct survey *survey, unsigned band,
              const struct table *table, struct meter *meter)
{
    const struct chute_box *boxes = survey->bands[band].box;
    unsigned count = 0, first = 0;
    for (unsigned stack = 0; stack < 3; stack++) {
        for (unsigned i = 0; i < boxes[stack].count; i++) {
            tabulator->start[stack][i] = count;
            const unsigned added = list_places(survey, band, stack, boxes[stack].used[i],
                                               table->stride[stack], tabulator->places + count);
            count += added;
            if (!meter_add(meter, 0, 2 * added + COMPLETIONS))
                return false;
        }
        tabulator->start[stack][boxes[stack].count] = count;
        if (boxes[stack].count < boxes[first].count)
            first = stack;
    }
    memset(tabulator->places + count, 0, 3 * sizeof *tabulator->places); /* for copy_shifted() */
    for (unsigned i = 0; i < boxes[first].count; i++)
        if (!add_fillings(tabulator, survey, band, first, i, table->fillings, meter))
            return false;
    return true;
}
