/* Propagators for clues outside the grid. Each keeps what some way of meeting its clue allows. */
#include "solve/variant/propagators.h"

static bool narrow_line(struct board *board, const struct constraint *line, const values *kept)
{
    for (unsigned i = 0; i < line->count; i++)
        if (!board_narrow(board, line->cells[i], kept[i]))
            return false;
    return true;
}

/*
 * One way: the cells from `start` up to `end` add up to the clue. Those in `skipped`, a bit for
 * each, hold the values outside `universe`. If that can be, adds what it allows to `kept`.
 */
static bool try_stretch(struct board *board, const struct constraint *line, unsigned start,
                        unsigned end, unsigned skipped, unsigned universe, int sum, values *kept)
{
    const struct set_list list =
        combinations_between(&board->model->combinations, end - start, sum, sum);
    int least = 0, most = 0;
    for (unsigned i = start; i < end && list.first != list.end; i++) {
        const unsigned left = board->state.cell[line->cells[i]] & universe;
        if (!left)
            return false;
        least += lowest_value(left);
        most += highest_value(left);
    }
    if (list.first == list.end || sum < least || sum > most)
        return false;
    struct partition partition = {.inside = end - start, .universe = (values)universe};
    uint8_t places[MAX_VARIANT_SIZE] = {0};
    for (unsigned k = 0; k < line->count; k++) {
        const unsigned place = start + k < line->count ? start + k : start + k - line->count;
        if (skipped >> place & 1)
            continue;
        places[partition.count] = (uint8_t)place;
        partition.cell[partition.count++] =
            board->state.cell[line->cells[place]] & (values)universe;
    }
    board->work += (uint64_t)(list.end - list.first);
    if (!partition_fit(&partition, list))
        return false;
    for (unsigned i = 0; i < partition.count; i++)
        kept[places[i]] |= partition.cell[i];
    return true;
}

bool propagate_sandwich(struct board *board, const struct constraint *constraint)
{
    const unsigned size = constraint->count, crusts = value_bit(1) | value_bit(size);
    values kept[MAX_VARIANT_SIZE] = {0};
    for (unsigned left = 0; left < size; left++) {
        const unsigned first = board->state.cell[constraint->cells[left]] & crusts;
        for (unsigned right = left + 1; first && right < size; right++) {
            const unsigned second = board->state.cell[constraint->cells[right]] & crusts;
            if (!second || (first | second) != crusts ||
                !try_stretch(board, constraint, left + 1, right, 1U << left | 1U << right,
                             values_up_to((int)size) & ~crusts, constraint->rule->value, kept))
                continue;
            kept[left] |= (values)(second == crusts ? first : crusts ^ second);
            kept[right] |= (values)(first == crusts ? second : crusts ^ first);
        }
    }
    return narrow_line(board, constraint, kept);
}

bool propagate_x_sum(struct board *board, const struct constraint *constraint)
{
    values kept[MAX_VARIANT_SIZE] = {0};
    EACH_BIT (bit, board->state.cell[constraint->cells[0]]) {
        const unsigned x = (unsigned)bit + 1;
        if (try_stretch(board, constraint, 1, x, 1, values_up_to(constraint->count) & ~value_bit(x),
                        constraint->rule->value - (int)x, kept))
            kept[0] |= (values)value_bit(x);
    }
    return narrow_line(board, constraint, kept);
}

static unsigned above_lowest(unsigned set)
{
    return set ^ -set;
}

static unsigned below_highest(unsigned set)
{
    return set ? values_up_to(highest_value(set) - 1) : 0;
}

/* tallest[i][k] is what the tallest of the first i + 1 cells may be, if k of them are seen. */
bool propagate_skyscraper(struct board *board, const struct constraint *constraint)
{
    const unsigned size = constraint->count, seen = constraint->rule->value;
    if (seen == 0 || seen > size)
        return false;
    unsigned tallest[MAX_VARIANT_SIZE][MAX_VARIANT_SIZE + 1] = {{0}};
    tallest[0][1] = board->state.cell[constraint->cells[0]];
    for (unsigned i = 1; i < size; i++) {
        const unsigned left = board->state.cell[constraint->cells[i]];
        for (unsigned k = 1; k <= seen; k++)
            tallest[i][k] = ((tallest[i - 1][k] & above_lowest(left)) |
                             (left & above_lowest(tallest[i - 1][k - 1]))) &
                            ~values_up_to((int)i);
    }
    /* Going back, `ending` keeps those from which the clue can still be reached. */
    values kept[MAX_VARIANT_SIZE] = {0};
    unsigned ending[MAX_VARIANT_SIZE + 2] = {0};
    ending[seen] = tallest[size - 1][seen] & value_bit(size);
    for (unsigned i = size - 1; i > 0; i--) {
        const unsigned left = board->state.cell[constraint->cells[i]];
        for (unsigned k = 1; k <= seen; k++) {
            const unsigned hiding = tallest[i - 1][k] & ending[k] & above_lowest(left);
            const unsigned rising = left & ending[k + 1] & above_lowest(tallest[i - 1][k]);
            kept[i] |= (values)(below_highest(hiding) | rising);
            ending[k] = hiding | (tallest[i - 1][k] & below_highest(rising));
        }
    }
    kept[0] = (values)ending[1];
    return narrow_line(board, constraint, kept);
}
