#include "solve/variant/combinations.h"

/* The set after this one in a Gray code differs by one value, so its key follows in one step. */
static unsigned next_set(unsigned step, unsigned sums, unsigned *set, unsigned key)
{
    const unsigned value = (unsigned)lowest_value(step);
    *set ^= value_bit(value);
    return *set & value_bit(value) ? key + sums + value : key - sums - value;
}

bool combinations_build(struct combinations *combinations, unsigned size, struct arena *arena)
{
    enum { MOST_SUMS = MAX_VARIANT_SIZE * (MAX_VARIANT_SIZE + 1) / 2 + 1 };
    const unsigned sums = size * (size + 1) / 2 + 1, keys = (size + 1) * sums;
    uint16_t *starts = arena_take_aligned(arena, (keys + 1) * sizeof *starts);
    if (!starts)
        return false;
    uint16_t members[(MAX_VARIANT_SIZE + 1) * MOST_SUMS];
    memset(members, 0, keys * sizeof *members);
    members[0] = 1;
    for (unsigned step = 1, set = 0, key = 0; step < 1U << size; step++) {
        key = next_set(step, sums, &set, key);
        members[key]++;
    }
    starts[0] = 0;
    for (unsigned key = 0; key < keys; key++)
        starts[key + 1] = (uint16_t)(starts[key] + (members[key] + OCTET - 1) / OCTET);
    octet *sets = arena_take_aligned(arena, starts[keys] * sizeof *sets);
    if (!sets)
        return false;
    sets[0] = (octet){0};
    memset(members, 0, keys * sizeof *members);
    for (unsigned step = 1, set = 0, key = 0; step < 1U << size; step++) {
        key = next_set(step, sums, &set, key);
        const unsigned place = members[key]++;
        octet *home = &sets[starts[key] + place / OCTET];
        if (place % OCTET == 0)
            *home = (octet){0} + (values)set;
        else
            (*home)[place % OCTET] = (values)set;
    }
    *combinations = (struct combinations){sums, starts, sets};
    return true;
}

/*
 * Tries eight sets at once: confines the cells to each, and makes one pass of naked and hidden
 * singles. Returns all ones in the lanes where that fails.
 */
ALWAYS_INLINE octet misfits(const values *cell, unsigned count, octet sets, octet *narrowed)
{
    octet once = {0}, twice = {0}, taken = {0}, clash = {0};
    for (unsigned i = 0; i < count; i++) {
        const octet left = sets & cell[i];
        const octet single = left & (octet)((left & (left - 1)) == 0);
        clash |= taken & single;
        taken |= single;
        twice |= once & left;
        once |= left;
    }
    const octet hidden = once & ~twice;
    octet empty = {0};
    clash |= once ^ sets;
    for (unsigned i = 0; i < count; i++) {
        octet left = sets & cell[i];
        left &= ~taken | (octet)((left & (left - 1)) == 0);
        const octet own = left & hidden;
        clash |= own & (own - 1);
        narrowed[i] = own | (left & (octet)(own == 0));
        empty |= (octet)(left == 0);
    }
    return (octet)((clash | empty) != 0);
}

bool partition_fit(struct partition *partition, struct set_list list)
{
    const unsigned inside = partition->inside, count = partition->count;
    octet kept[MAX_VARIANT_SIZE], narrowed[MAX_VARIANT_SIZE];
    octet ever_outside = {0}, any = {0};
    for (const octet *sets = list.first; sets != list.end; sets++) {
        const octet rest = ~*sets & partition->universe;
        octet failed = misfits(partition->cell, inside, *sets, narrowed);
        if (count > inside)
            failed |= misfits(partition->cell + inside, count - inside, rest, narrowed + inside);
        for (unsigned i = 0; i < count; i++)
            kept[i] =
                sets == list.first ? narrowed[i] & ~failed : kept[i] | (narrowed[i] & ~failed);
        ever_outside |= rest & ~failed;
        any |= ~failed;
    }
    if (!octet_union(any))
        return false;
    for (unsigned i = 0; i < count; i++)
        partition->cell[i] = (values)octet_union(kept[i]);
    partition->sure = partition->universe & (values)~octet_union(ever_outside);
    return true;
}
