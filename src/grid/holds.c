#include "grid/holds.h"

#include <stdlib.h>

static int at(const struct inspection *grid, const struct rule *rule, unsigned i)
{
    return grid->cells[rule->cells[i]];
}

/* Passes on a verdict about two cells, unless one is blank. */
static bool judge(struct inspection *grid, unsigned first, unsigned second, bool fine)
{
    if (fine || !grid->cells[first] || !grid->cells[second])
        return true;
    grid->first = (int)first;
    grid->second = (int)second;
    return false;
}

static bool differ(struct inspection *grid, unsigned first, unsigned second)
{
    return judge(grid, first, second, first == second || grid->cells[first] != grid->cells[second]);
}

/* Whether `fine`, an expression in the values a and b, holds for the rule's cells i and k. */
#define PAIR_HOLDS(i, k, fine)                                  \
    ({                                                          \
        const int a = at(grid, rule, i), b = at(grid, rule, k); \
        judge(grid, rule->cells[i], rule->cells[k], fine);      \
    })

/* What some cells can add up to, with anything in their blanks. */
struct range {
    int least, most;
};

static struct range plus(const struct inspection *grid, struct range range, int value)
{
    return (struct range){range.least + (value ? value : 1),
                          range.most + (value ? value : grid->shape.size)};
}

static struct range sum_of(const struct inspection *grid, const struct rule *rule, unsigned from,
                           unsigned to)
{
    struct range sum = {0, 0};
    for (unsigned i = from; i < to; i++)
        sum = plus(grid, sum, at(grid, rule, i));
    return sum;
}

/* Narrows `common` to what it shares with the other; false if that is nothing. */
static bool meet(struct range *common, struct range other)
{
    *common = (struct range){MAX(common->least, other.least), MIN(common->most, other.most)};
    return common->least <= common->most;
}

static bool may_be(struct range range, int value)
{
    return range.least <= value && value <= range.most;
}

/* ---- The whole grid ---- */

static bool diagonal_holds(struct inspection *grid, bool rising)
{
    const unsigned size = grid->shape.size;
    for (unsigned i = 0; i < size; i++)
        for (unsigned k = 0; k < i; k++)
            if (!differ(grid, k * size + (rising ? size - 1 - k : k),
                        i * size + (rising ? size - 1 - i : i)))
                return false;
    return true;
}

static bool holds_diagonal_down(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return diagonal_holds(grid, false);
}

static bool holds_diagonal_up(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return diagonal_holds(grid, true);
}

static bool moves_hold(struct inspection *grid, const struct offset moves[4])
{
    for (unsigned cell = 0; cell < shape_cells(grid->shape); cell++)
        for (unsigned i = 0; i < 4; i++) {
            const int other = cell_at_offset(grid->shape, cell, moves[i]);
            if (other >= 0 && !differ(grid, cell, (unsigned)other))
                return false;
        }
    return true;
}

static bool holds_anti_knight(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return moves_hold(grid, (struct offset[]){{1, -2}, {1, 2}, {2, -1}, {2, 1}});
}

static bool holds_anti_king(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return moves_hold(grid, (struct offset[]){{0, 1}, {1, -1}, {1, 0}, {1, 1}});
}

static bool holds_disjoint(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    unsigned seen[MAX_VARIANT_SIZE] = {0};
    unsigned holder[MAX_VARIANT_SIZE][MAX_VARIANT_SIZE + 1] = {{0}}; /* a cell, plus one */
    for (unsigned cell = 0; cell < shape_cells(grid->shape); cell++) {
        const unsigned region = region_of(grid->rules, grid->shape, cell);
        if (region == NO_REGION)
            continue;
        unsigned *earlier = &holder[seen[region]++][grid->cells[cell]];
        if (*earlier && !differ(grid, *earlier - 1, cell))
            return false;
        *earlier = cell + 1;
    }
    return true;
}

static bool is_marked(const struct rules *rules, enum rule_layout mark, unsigned a, unsigned b)
{
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++)
        if (named_rules[rule->kind].layout == mark &&
            ((rule->cells[0] == a && rule->cells[1] == b) ||
             (rule->cells[0] == b && rule->cells[1] == a)))
            return true;
    return false;
}

/* Two cells side by side that would call for a mark must have one. */
static bool marks_are_all_given(struct inspection *grid, enum rule_layout mark,
                                bool (*calls_for_mark)(const struct rules *, int low, int high))
{
    for (unsigned cell = 0; cell < shape_cells(grid->shape); cell++)
        for (int8_t down = 0; down < 2; down++) {
            const int other =
                cell_at_offset(grid->shape, cell, (struct offset){down, (int8_t)(1 - down)});
            if (other < 0)
                continue;
            const int a = grid->cells[cell], b = grid->cells[other];
            if (!judge(grid, cell, (unsigned)other,
                       !calls_for_mark(grid->rules, MIN(a, b), MAX(a, b)) ||
                           is_marked(grid->rules, mark, cell, (unsigned)other)))
                return false;
        }
    return true;
}

static bool are_consecutive(const struct rules *rules MAYBE_UNUSED, int low, int high)
{
    return high == low + 1;
}

static bool are_in_a_used_ratio(const struct rules *rules, int low, int high)
{
    for (unsigned i = 0; i < rules->count; i++)
        if (rules->items[i].kind == RULE_RATIO && high == low * rules->items[i].value)
            return true;
    return high == 2 * low && !rules_have(rules, RULE_RATIO);
}

static bool make_five_or_ten(const struct rules *rules MAYBE_UNUSED, int low, int high)
{
    return low + high == 5 || low + high == 10;
}

static bool holds_nonconsecutive(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return marks_are_all_given(grid, LAYOUT_DOT, are_consecutive);
}

static bool holds_negative_ratio(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return marks_are_all_given(grid, LAYOUT_DOT, are_in_a_used_ratio);
}

static bool holds_negative_xv(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return marks_are_all_given(grid, LAYOUT_LETTER, make_five_or_ten);
}

/* ---- Cells, pairs and sets ---- */

static bool holds_distinct(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++)
        for (unsigned k = 0; k < i; k++)
            if (!differ(grid, rule->cells[k], rule->cells[i]))
                return false;
    return true;
}

static bool holds_total(struct inspection *grid, const struct rule *rule)
{
    return may_be(sum_of(grid, rule, 0, rule->count), rule->value);
}

static bool holds_killer(struct inspection *grid, const struct rule *rule)
{
    return holds_distinct(grid, rule) && (!rule->value || holds_total(grid, rule));
}

static bool holds_odd(struct inspection *grid, const struct rule *rule)
{
    return !at(grid, rule, 0) || at(grid, rule, 0) % 2 == 1;
}

static bool holds_even(struct inspection *grid, const struct rule *rule)
{
    return at(grid, rule, 0) % 2 == 0;
}

static bool has_rule_at(const struct rules *rules, enum rule_kind kind, int cell)
{
    for (unsigned i = 0; i < rules->count; i++)
        if (rules->items[i].kind == kind && rules->items[i].cells[0] == cell)
            return true;
    return false;
}

static bool holds_extreme(struct inspection *grid, const struct rule *rule)
{
    static const struct offset around[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    for (unsigned i = 0; i < COUNT_OF(around); i++) {
        const int other = cell_at_offset(grid->shape, rule->cells[0], around[i]);
        if (other < 0 || has_rule_at(grid->rules, rule->kind, other))
            continue;
        const int lead = at(grid, rule, 0) - grid->cells[other];
        if (!judge(grid, rule->cells[0], (unsigned)other,
                   rule->kind == RULE_MAXIMUM ? lead > 0 : lead < 0))
            return false;
    }
    return true;
}

static bool holds_difference(struct inspection *grid, const struct rule *rule)
{
    return PAIR_HOLDS(0, 1, MAX(a, b) - MIN(a, b) == rule->value);
}

static bool holds_ratio(struct inspection *grid, const struct rule *rule)
{
    return PAIR_HOLDS(0, 1, MAX(a, b) == MIN(a, b) * rule->value);
}

static bool holds_clone(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->head; i++)
        if (!PAIR_HOLDS(i, rule->head + i, a == b))
            return false;
    return true;
}

static bool holds_quadruple(struct inspection *grid, const struct rule *rule)
{
    unsigned times[MAX_VARIANT_SIZE + 1] = {0};
    for (unsigned i = 0; i < rule->count; i++)
        times[at(grid, rule, i)]++;
    for (unsigned i = 0; i < QUADRUPLE_DIGITS; i++) {
        unsigned *left = times[rule->digits[i]] ? &times[rule->digits[i]] : &times[0];
        if (rule->digits[i] && (*left)-- == 0)
            return false;
    }
    return true;
}

static int with_figures_of(int number, int value)
{
    return number * (value < 10 ? 10 : 100) + value;
}

static bool holds_arrow(struct inspection *grid, const struct rule *rule)
{
    struct range bulb = {0, 0};
    for (unsigned i = 0; i < rule->head; i++) {
        const struct range value = sum_of(grid, rule, i, i + 1);
        bulb = (struct range){with_figures_of(bulb.least, value.least),
                              with_figures_of(bulb.most, value.most)};
    }
    return meet(&bulb, sum_of(grid, rule, rule->head + 1U, rule->count));
}

/* The row, column or region along which an indexer counts. */
static unsigned indexed_unit(const struct inspection *grid, enum rule_kind kind, unsigned cell)
{
    if (kind == RULE_BOX_INDEXER)
        return region_of(grid->rules, grid->shape, cell);
    return kind == RULE_ROW_INDEXER ? cell % grid->shape.size : cell / grid->shape.size;
}

static bool holds_indexer(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++) {
        const unsigned unit = indexed_unit(grid, rule->kind, rule->cells[i]);
        unsigned target = 0;
        int place = 0, own = 0;
        for (unsigned cell = 0; cell < shape_cells(grid->shape); cell++) {
            if (indexed_unit(grid, rule->kind, cell) != unit)
                continue;
            target = ++place == at(grid, rule, i) ? cell : target;
            own = cell == rule->cells[i] ? place : own;
        }
        if (unit != NO_REGION && !judge(grid, rule->cells[i], target, grid->cells[target] == own))
            return false;
    }
    return true;
}

/* ---- Lines ---- */

static bool rises_by(struct inspection *grid, const struct rule *rule, int each_step)
{
    for (unsigned i = 0; i < rule->count; i++)
        for (unsigned k = 0; k < i; k++)
            if (!PAIR_HOLDS(k, i, b - a >= each_step * (int)(i - k)))
                return false;
    return true;
}

static bool holds_thermometer(struct inspection *grid, const struct rule *rule)
{
    return rises_by(grid, rule, 1);
}

static bool holds_slow_thermometer(struct inspection *grid, const struct rule *rule)
{
    return rises_by(grid, rule, 0);
}

static bool holds_palindrome(struct inspection *grid, const struct rule *rule)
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

static bool holds_between(struct inspection *grid, const struct rule *rule)
{
    return inner_cells_lie(grid, rule, true);
}

static bool holds_lockout(struct inspection *grid, const struct rule *rule)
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

static bool holds_renban(struct inspection *grid, const struct rule *rule)
{
    int length = 0;
    for (unsigned i = 0; i < rule->count; i++)
        length += !memchr(rule->cells, rule->cells[i], i);
    return all_differ_within(grid, rule, 1, length - 1);
}

static bool holds_nabner(struct inspection *grid, const struct rule *rule)
{
    return all_differ_within(grid, rule, 2, grid->shape.size);
}

static bool holds_whispers(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 1; i < rule->count; i++)
        if (!PAIR_HOLDS(i - 1, i, abs(a - b) >= rule->value))
            return false;
    return true;
}

static bool holds_region_sum(struct inspection *grid, const struct rule *rule)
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

static bool holds_entropic(struct inspection *grid, const struct rule *rule)
{
    return classes_alternate(grid, rule, low_middle_or_high);
}

static bool holds_modular(struct inspection *grid, const struct rule *rule)
{
    return classes_alternate(grid, rule, remainder_by_three);
}

static bool holds_double_arrow(struct inspection *grid, const struct rule *rule)
{
    struct range ends = plus(grid, sum_of(grid, rule, 0, 1), at(grid, rule, rule->count - 1U));
    return rule->count < 3 || meet(&ends, sum_of(grid, rule, 1, rule->count - 1U));
}

static bool holds_zipper(struct inspection *grid, const struct rule *rule)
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

/* ---- Clues outside the grid ---- */

static bool holds_sandwich(struct inspection *grid, const struct rule *rule)
{
    unsigned crusts[2], found = 0;
    for (unsigned i = 0; i < rule->count && found < 2; i++)
        if (at(grid, rule, i) == 1 || at(grid, rule, i) == grid->shape.size)
            crusts[found++] = i;
    return found < 2 || may_be(sum_of(grid, rule, crusts[0] + 1, crusts[1]), rule->value);
}

static bool holds_x_sum(struct inspection *grid, const struct rule *rule)
{
    const unsigned x = (unsigned)at(grid, rule, 0);
    return !x || may_be(sum_of(grid, rule, 0, x), rule->value);
}

static bool holds_skyscraper(struct inspection *grid, const struct rule *rule)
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

bool rule_holds(struct inspection *grid, const struct rule *rule)
{
    static bool (*const holds[])(struct inspection *, const struct rule *) = {
#define HOLDS(kind, id, name, key, layout) holds_##id,
        NAMED_RULES(HOLDS)
#undef HOLDS
    };
    grid->first = grid->second = -1;
    return holds[rule->kind](grid, rule);
}
