/* The rules for lines, and the clues outside the grid. */
#include <stdlib.h>

#include "grid/holds/holds.h"

static bool rises_by(struct inspection *grid, const struct rule *rule, int each_step)
{
    for (unsigned i = 0; i < rule->count; i++)
        for (unsigned k = 0; k < i; k++)
            if (!PAIR_HOLDS(k, i, b - a >= each_step * (int)(i - k)))
                return false;
    return true;
}

bool holds_thermometer(struct inspection *grid, const struct rule *rule)
{
    return rises_by(grid, rule, 1);
}

bool holds_slow_thermometer(struct inspection *grid, const struct rule *rule)
{
    return rises_by(grid, rule, 0);
}

bool holds_palindrome(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++)
        if (!PAIR_HOLDS(i, rule->count - 1 - i, a == b))
            return false;
    return true;
}

/* Whether every inner value lies strictly on that side of the ends. */
static bool inner_cells_lie(struct inspection *grid, const struct rule *rule, bool between)
{
    const int first = at(grid, rule, 0), last = at(grid, rule, rule->count - 1U);
    for (unsigned i = 1; i + 1 < rule->count; i++) {
        const int value = at(grid, rule, i);
        if (value && (value == first || value == last))
            return false;
        if (value && first && last && ((value < first) != (value < last)) != between)
            return false;
    }
    return true;
}

bool holds_between(struct inspection *grid, const struct rule *rule)
{
    return inner_cells_lie(grid, rule, true);
}

bool holds_lockout(struct inspection *grid, const struct rule *rule)
{
    return rule->count < 2 || (PAIR_HOLDS(0, rule->count - 1U, abs(a - b) >= rule->value) &&
                               inner_cells_lie(grid, rule, false));
}

/* A line that passes a cell twice, as a closed one does, counts it once. */
static bool all_differ_within(struct inspection *grid, const struct rule *rule, int least, int most)
{
    for (unsigned i = 0; i < rule->count; i++)
        for (unsigned k = 0; k < i; k++)
            if (rule->cells[k] != rule->cells[i] &&
                !PAIR_HOLDS(k, i, abs(a - b) >= least && abs(a - b) <= most))
                return false;
    return true;
}

bool holds_renban(struct inspection *grid, const struct rule *rule)
{
    int length = 0;
    for (unsigned i = 0; i < rule->count; i++)
        length += !memchr(rule->cells, rule->cells[i], i);
    return all_differ_within(grid, rule, 1, length - 1);
}

bool holds_nabner(struct inspection *grid, const struct rule *rule)
{
    return all_differ_within(grid, rule, 2, grid->shape.size);
}

bool holds_whispers(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 1; i < rule->count; i++)
        if (!PAIR_HOLDS(i - 1, i, abs(a - b) >= rule->value))
            return false;
    return true;
}

bool holds_region_sum(struct inspection *grid, const struct rule *rule)
{
    struct range common = {0, INT32_MAX}, piece = {0, 0};
    unsigned last = NO_REGION;
    for (unsigned i = 0; i < rule->count; i++) {
        const unsigned region = region_of(grid->rules, grid->shape, rule->cells[i]);
        if (region == NO_REGION)
            continue;
        if (region != last && last != NO_REGION && !meet(&common, piece))
            return false;
        piece = plus(grid, region == last ? piece : (struct range){0, 0}, at(grid, rule, i));
        last = region;
    }
    return meet(&common, piece);
}

/* Each three cells in a row are of three classes. */
static bool classes_alternate(struct inspection *grid, const struct rule *rule,
                              int (*class_of)(int value, int size))
{
    const int size = grid->shape.size;
    for (unsigned i = 1; i < rule->count; i++)
        for (unsigned k = i < 2 ? 0 : i - 2; k < i; k++)
            if (!PAIR_HOLDS(k, i, class_of(a, size) != class_of(b, size)))
                return false;
    return true;
}

static int low_middle_or_high(int value, int size)
{
    const int at_each_end = size % 3 == 1 ? size / 3 : (size + 2) / 3;
    return (value > at_each_end) + (value > size - at_each_end);
}

static int remainder_by_three(int value, int size MAYBE_UNUSED)
{
    return value % 3;
}

bool holds_entropic(struct inspection *grid, const struct rule *rule)
{
    return classes_alternate(grid, rule, low_middle_or_high);
}

bool holds_modular(struct inspection *grid, const struct rule *rule)
{
    return classes_alternate(grid, rule, remainder_by_three);
}

bool holds_double_arrow(struct inspection *grid, const struct rule *rule)
{
    struct range ends = plus(grid, sum_of(grid, rule, 0, 1), at(grid, rule, rule->count - 1U));
    return rule->count < 3 || meet(&ends, sum_of(grid, rule, 1, rule->count - 1U));
}

bool holds_zipper(struct inspection *grid, const struct rule *rule)
{
    struct range common = {0, INT32_MAX};
    for (unsigned i = 0; 2 * i < rule->count; i++) {
        const unsigned opposite = rule->count - 1 - i;
        const struct range own = sum_of(grid, rule, i, i + 1);
        if (!meet(&common, i == opposite ? own : plus(grid, own, at(grid, rule, opposite))))
            return false;
    }
    return true;
}

bool holds_sandwich(struct inspection *grid, const struct rule *rule)
{
    unsigned crusts[2], found = 0;
    for (unsigned i = 0; i < rule->count && found < 2; i++)
        if (at(grid, rule, i) == 1 || at(grid, rule, i) == grid->shape.size)
            crusts[found++] = i;
    return found < 2 || may_be(sum_of(grid, rule, crusts[0] + 1, crusts[1]), rule->value);
}

bool holds_x_sum(struct inspection *grid, const struct rule *rule)
{
    const unsigned x = (unsigned)at(grid, rule, 0);
    return !x || may_be(sum_of(grid, rule, 0, x), rule->value);
}

bool holds_skyscraper(struct inspection *grid, const struct rule *rule)
{
    int tallest = 0, seen = 0;
    for (unsigned i = 0; i < rule->count && tallest < grid->shape.size; i++) {
        if (!at(grid, rule, i))
            return seen < rule->value; /* the tallest of all is still to come */
        seen += at(grid, rule, i) > tallest;
        tallest = MAX(tallest, at(grid, rule, i));
    }
    return seen == rule->value;
}
