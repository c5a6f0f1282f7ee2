/* The sets of different values that reach a sum, and which of them fit into some cells. */
#pragma once

#include "solve/variant/cellset.h"

/* Sets with as many values each. The last is repeated to fill its octet. */
struct set_list {
    const octet *first, *end;
};

struct combinations {
    unsigned sums;          /* the sum of all values, plus one */
    const uint16_t *starts; /* in `sets`, by count * sums + sum */
    const octet *sets;
};

bool combinations_build(struct combinations *combinations, unsigned size, struct arena *arena);

/* The sets of `count` values that add up to `least` or more, and to `most` or less. */
static inline struct set_list combinations_between(const struct combinations *combinations,
                                                   unsigned count, int least, int most)
{
    least = MAX(least, 0);
    most = MIN(most, (int)combinations->sums - 1);
    if (least > most)
        return (struct set_list){0};
    const uint16_t *starts = combinations->starts + count * combinations->sums;
    return (struct set_list){combinations->sets + starts[least],
                             combinations->sets + starts[most + 1]};
}

/*
 * Cells that all differ. The first `inside` of them hold one of a list of sets. If there are more,
 * those hold the rest of `universe`.
 */
struct partition {
    unsigned inside, count;
    values universe;
    values cell[MAX_VARIANT_SIZE];
    values sure; /* found by partition_fit(): in every set that fits */
};

/*
 * Narrows each cell to what some set allows; false if none fits. It may keep a value that a deeper
 * look would remove, but is exact once every cell has one value.
 */
bool partition_fit(struct partition *partition, struct set_list list);
