/* The rules for cells, pairs and sets. */
#include "grid/holds/holds.h"

bool holds_distinct(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++)
        for (unsigned k = 0; k < i; k++)
            if (!differ(grid, rule->cells[k], rule->cells[i]))
                return false;
    return true;
}

bool holds_total(struct inspection *grid, const struct rule *rule)
{
    return may_be(sum_of(grid, rule, 0, rule->count), rule->value);
}

bool holds_killer(struct inspection *grid, const struct rule *rule)
{
    return holds_distinct(grid, rule) && (!rule->value || holds_total(grid, rule));
}

bool holds_odd(struct inspection *grid, const struct rule *rule)
{
    return !at(grid, rule, 0) || at(grid, rule, 0) % 2 == 1;
}

bool holds_even(struct inspection *grid, const struct rule *rule)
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

bool holds_extreme(struct inspection *grid, const struct rule *rule)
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

bool holds_difference(struct inspection *grid, const struct rule *rule)
{
    return PAIR_HOLDS(0, 1, MAX(a, b) - MIN(a, b) == rule->value);
}

bool holds_ratio(struct inspection *grid, const struct rule *rule)
{
    return PAIR_HOLDS(0, 1, MAX(a, b) == MIN(a, b) * rule->value);
}

bool holds_clone(struct inspection *grid, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->head; i++)
        if (!PAIR_HOLDS(i, rule->head + i, a == b))
            return false;
    return true;
}

bool holds_quadruple(struct inspection *grid, const struct rule *rule)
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

bool holds_arrow(struct inspection *grid, const struct rule *rule)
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

bool holds_indexer(struct inspection *grid, const struct rule *rule)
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
