/* Propagators for the lines and circles that are neither pairs nor sums. */
#include <stdlib.h>

#include "solve/variant/propagators.h"

bool propagate_quadruple(struct board *board, const struct constraint *constraint)
{
    uint8_t open[MAX_VARIANT_CELLS];
    int missing[MAX_VARIANT_SIZE + 1] = {0};
    unsigned open_count = 0, wanted = 0;
    for (unsigned i = 0; i < QUADRUPLE_DIGITS; i++)
        missing[constraint->rule->digits[i]]++;
    for (unsigned i = 0; i < constraint->count; i++) {
        const unsigned left = board->state.cell[constraint->cells[i]];
        if (at_most_one(left))
            missing[lowest_value(left)]--;
        else
            open[open_count++] = constraint->cells[i];
    }
    int spare = (int)open_count;
    for (unsigned value = 1; value <= board->model->shape.size; value++)
        if (missing[value] > 0) {
            spare -= missing[value];
            wanted |= value_bit(value);
        }
    for (unsigned i = 0; spare == 0 && i < open_count; i++)
        if (!board_narrow(board, open[i], wanted))
            return false;
    return spare >= 0 && board_require(board, open, open_count, wanted);
}

bool propagate_renban(struct board *board, const struct constraint *constraint)
{
    /* A run that passes the highest value fits nowhere, so it may fill its octet. */
    const octet starts = {1, 2, 4, 8, 16, 32, 64, 128};
    const unsigned count = constraint->count, last = board->model->shape.size - count;
    const values run = (values)values_up_to((int)count);
    const octet runs[] = {starts * run, (starts << OCTET) * run};
    return narrow_to_sets(board, constraint->cells, count,
                          (struct set_list){runs, runs + 1 + last / OCTET});
}

/* What the inner cells of a line may hold, given its ends. */
typedef unsigned inner_values(int low, int high, const struct rule *rule);

ALWAYS_INLINE bool narrow_by_ends(struct board *board, const struct constraint *line,
                                  inner_values *allow)
{
    const unsigned last = line->count - 1U;
    const values *cell = board->state.cell;
    unsigned firsts = 0, lasts = 0, inners = 0;
    EACH_BIT (a, cell[line->cells[0]])
        EACH_BIT (b, cell[line->cells[last]]) {
            const unsigned ends = 1U << a | 1U << b;
            const unsigned inner = allow(lowest_value(ends), highest_value(ends), line->rule);
            unsigned i = 1;
            while (i < last && cell[line->cells[i]] & inner)
                i++;
            if (inner && i == last) {
                firsts |= 1U << a;
                lasts |= 1U << b;
                inners |= inner;
            }
        }
    for (unsigned i = 0; i <= last; i++)
        if (!board_narrow(board, line->cells[i], i == 0 ? firsts : i == last ? lasts : inners))
            return false;
    return true;
}

static unsigned inside_ends(int low, int high, const struct rule *rule)
{
    (void)rule;
    return values_up_to(high - 1) & ~values_up_to(low);
}

static unsigned outside_ends(int low, int high, const struct rule *rule)
{
    return high - low < rule->value ? 0 : values_up_to(low - 1) | ~values_up_to(high);
}

bool propagate_between(struct board *board, const struct constraint *constraint)
{
    return narrow_by_ends(board, constraint, inside_ends);
}

bool propagate_lockout(struct board *board, const struct constraint *constraint)
{
    return narrow_by_ends(board, constraint, outside_ends);
}

/* Past 9x9 a value may have two figures, so a bulb of several cells is no linear sum of them. */
bool propagate_wide_pill(struct board *board, const struct constraint *constraint)
{
    const unsigned head = constraint->rule->head;
    const values *cell = board->state.cell;
    int bulb_least = 0, bulb_most = 0, least = 0, most = 0;
    for (unsigned i = 0; i < constraint->count; i++) {
        const int low = lowest_value(cell[constraint->cells[i]]);
        const int high = highest_value(cell[constraint->cells[i]]);
        if (i < head) {
            bulb_least = bulb_least * (low > 9 ? 100 : 10) + low;
            bulb_most = bulb_most * (high > 9 ? 100 : 10) + high;
        } else if (i > head) {
            least += low;
            most += high;
        }
    }
    if (bulb_least > most || bulb_most < least)
        return false;
    for (unsigned i = head + 1; i < constraint->count; i++) {
        const unsigned left = cell[constraint->cells[i]];
        if (!board_narrow(board, constraint->cells[i],
                          values_up_to(lowest_value(left) + bulb_most - least) &
                              ~values_up_to(highest_value(left) - (most - bulb_least) - 1)))
            return false;
    }
    return board_narrow(board, constraint->cells[0], values_up_to(most / (head > 2 ? 100 : 10)));
}
