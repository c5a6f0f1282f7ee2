/*
 * The linear sum. While its open cells all differ it is a cage, and is held against the sets of
 * values that reach its total. Otherwise it narrows bounds, until so few are open that each can be
 * tried.
 */
#include <stdlib.h>

#include "solve/variant/propagators.h"

/* With more totals than this to choose from, the sets remove little that the bounds do not. */
enum { FEW_TOTALS = 3 };

static bool narrow_partition(struct board *board, const uint8_t *cells, struct partition *partition,
                             struct set_list list)
{
    if (!partition_fit(partition, list))
        return false;
    unsigned sure = partition->sure;
    for (unsigned i = 0; i < partition->count; i++) {
        sure &= at_most_one(partition->cell[i]) ? ~(unsigned)partition->cell[i] : sure;
        if (!board_narrow(board, cells[i], partition->cell[i]))
            return false;
    }
    return !sure || board_require(board, cells, partition->count, sure);
}

bool narrow_to_sets(struct board *board, const uint8_t *cells, unsigned count, struct set_list list)
{
    struct partition partition = {.inside = count, .count = count};
    for (unsigned i = 0; i < count; i++) {
        partition.cell[i] = board->state.cell[cells[i]];
        partition.universe |= partition.cell[i];
    }
    return narrow_partition(board, cells, &partition, list);
}

/* Puts the cells that are open in the partition and in `open`. Returns the sum of the others. */
ALWAYS_INLINE int gather(const struct board *board, const uint8_t *cells, unsigned count,
                         struct partition *partition, uint8_t *open)
{
    unsigned found = 0, universe = 0;
    int settled = 0;
    for (unsigned i = 0; i < count; i++) {
        const unsigned left = board->state.cell[cells[i]];
        const unsigned single = at_most_one(left);
        open[found] = cells[i];
        partition->cell[found] = (values)left;
        found += 1 - single;
        universe |= left & (single - 1);
        settled += lowest_value(left) & -(int)single;
    }
    partition->count = found;
    partition->universe = (values)universe;
    return settled;
}

static bool propagate_cage(struct board *board, const struct constraint *cage)
{
    struct partition partition;
    uint8_t open[MAX_VARIANT_SIZE] = {0};
    if (cage->total % cage->groups->coefficient)
        return false;
    const int rest = cage->total / cage->groups->coefficient -
                     gather(board, cage->cells, cage->count, &partition, open);
    partition.inside = partition.count;
    if (partition.inside == 0)
        return rest == 0;
    if (partition.inside == 1)
        return board_narrow(board, open[0], values_up_to(rest) & ~values_up_to(rest - 1));
    return narrow_partition(
        board, open, &partition,
        combinations_between(&board->model->combinations, partition.inside, rest, rest));
}

/* A group's open cells, and the least and the most that they can add up to. */
struct part {
    const uint8_t *cells;
    unsigned count;
    int coefficient;
    int least, most;
    int top_of_least, bottom_of_most; /* the extreme values that those two sums use */
};

/* Gives each cell in turn the lowest, and the highest, value that no earlier one has taken. */
static bool find_bounds(const struct board *board, struct part *part, unsigned universe)
{
    unsigned low = universe, high = universe;
    part->least = part->most = 0;
    for (unsigned i = 0; i < part->count; i++) {
        const unsigned left = board->state.cell[part->cells[i]];
        const unsigned above = low & (left | -left),
                       below = high & ((1U << highest_value(left)) - 1);
        if (!above || !below)
            return false;
        low ^= above & -above;
        high ^= value_bit((unsigned)highest_value(below));
        part->least += lowest_value(above);
        part->most += highest_value(below);
    }
    part->top_of_least = highest_value(universe ^ low);
    part->bottom_of_most = lowest_value(universe ^ high);
    return true;
}

/* The part's sum may rise from its least by `rise`, and fall from its most by `fall`. */
static bool narrow_part(struct board *board, const struct part *part, int rise, int fall)
{
    if (MIN(rise, fall) >= part->most - part->least)
        return true;
    const int least = MAX(part->least, part->most - fall),
              most = MIN(part->most, part->least + rise);
    if (part->count > 1 && most - least < FEW_TOTALS)
        return narrow_to_sets(
            board, part->cells, part->count,
            combinations_between(&board->model->combinations, part->count, least, most));
    const unsigned keep =
        values_up_to(part->top_of_least + rise) & ~values_up_to(part->bottom_of_most - fall - 1);
    for (unsigned i = 0; i < part->count; i++)
        if (!board_narrow(board, part->cells[i], keep))
            return false;
    return true;
}

static bool narrow_bounds(struct board *board, const struct part *parts, unsigned count, int rest)
{
    int up = rest, down = -rest;
    for (const struct part *part = parts; part < parts + count; part++) {
        up -= part->coefficient * (part->coefficient > 0 ? part->least : part->most);
        down += part->coefficient * (part->coefficient > 0 ? part->most : part->least);
    }
    if (up < 0 || down < 0)
        return false;
    for (const struct part *part = parts; part < parts + count; part++) {
        const int weight = abs(part->coefficient);
        const int more = weight == 1 ? up : up / weight, less = weight == 1 ? down : down / weight;
        if (!narrow_part(board, part, part->coefficient > 0 ? more : less,
                         part->coefficient > 0 ? less : more))
            return false;
    }
    return true;
}

/* Turns the value v into 17 - v. */
static unsigned mirrored(unsigned set)
{
    set = __builtin_bswap16((uint16_t)set);
    set = (set & 0x0f0f) << 4 | (set >> 4 & 0x0f0f);
    set = (set & 0x3333) << 2 | (set >> 2 & 0x3333);
    return (set & 0x5555) << 1 | (set >> 1 & 0x5555);
}

static unsigned shifted(unsigned set, int by)
{
    return abs(by) >= MAX_VARIANT_SIZE ? 0 : by >= 0 ? set << by : set >> -by;
}

/*
 * Two or three cells, each added or taken away. For each value of a third, the first is the second,
 * mirrored if their signs agree, and shifted.
 */
static bool narrow_few(struct board *board, const uint8_t *cells, const int *signs, unsigned count,
                       int rest)
{
    const struct cellset *peers = board->model->peers;
    const bool agree = signs[0] == signs[1], differ = cellset_has(&peers[cells[0]], cells[1]);
    const unsigned first = board->state.cell[cells[0]];
    const unsigned second =
        agree ? mirrored(board->state.cell[cells[1]]) : board->state.cell[cells[1]];
    const bool three = count == 3;
    const unsigned sees_first = three && cellset_has(&peers[cells[2]], cells[0]);
    const unsigned sees_second = three && cellset_has(&peers[cells[2]], cells[1]);
    unsigned firsts = 0, seconds = 0, thirds = 0;
    EACH_BIT (bit, three ? board->state.cell[cells[2]] : 1U) {
        const int total = signs[0] * (rest - (three ? signs[2] * ((int)bit + 1) : 0));
        const int by = agree ? total - MAX_VARIANT_SIZE - 1 : total;
        const unsigned other =
            second & ~(sees_second << (agree ? MAX_VARIANT_SIZE - 1 - bit : bit));
        unsigned fits = first & ~(sees_first << bit) & shifted(other, by);
        if (differ)
            fits &= agree ? ~(total & 1 ? 0 : shifted(1, total / 2 - 1)) : total ? ~0U : 0;
        firsts |= fits;
        seconds |= shifted(fits, -by);
        thirds |= (unsigned)(fits != 0) << bit;
    }
    return board_narrow(board, cells[0], firsts) &&
           board_narrow(board, cells[1], agree ? mirrored(seconds) : seconds) &&
           (!three || board_narrow(board, cells[2], thirds));
}

bool propagate_sum(struct board *board, const struct constraint *constraint)
{
    if (constraint->group_count == 1)
        return propagate_cage(board, constraint);
    struct part parts[MAX_VARIANT_CELLS];
    uint8_t open[MAX_VARIANT_CELLS];
    unsigned part_count = 0, open_count = 0;
    int rest = constraint->total;
    bool weighted = false;
    const uint8_t *cells = constraint->cells;
    for (unsigned g = 0; g < constraint->group_count; cells += constraint->groups[g++].count) {
        const struct group group = constraint->groups[g];
        struct partition found;
        rest -= group.coefficient * gather(board, cells, group.count, &found, open + open_count);
        if (!found.count)
            continue;
        struct part *part = &parts[part_count++];
        part->cells = open + open_count;
        part->count = found.count;
        part->coefficient = group.coefficient;
        if (!find_bounds(board, part, found.universe))
            return false;
        open_count += found.count;
        weighted |= abs(group.coefficient) != 1;
    }
    if (part_count < 2 || open_count > 3 || weighted)
        return narrow_bounds(board, parts, part_count, rest);
    const int signs[] = {parts[0].coefficient, parts[parts[0].count == 1].coefficient,
                         parts[part_count - 1].coefficient};
    return narrow_few(board, open, signs, open_count, rest);
}
