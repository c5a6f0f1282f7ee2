/* The rules for the whole grid. */
#include "grid/holds/holds.h"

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

bool holds_diagonal_down(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return diagonal_holds(grid, false);
}

bool holds_diagonal_up(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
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

bool holds_anti_knight(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return moves_hold(grid, (struct offset[]){{1, -2}, {1, 2}, {2, -1}, {2, 1}});
}

bool holds_anti_king(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return moves_hold(grid, (struct offset[]){{0, 1}, {1, -1}, {1, 0}, {1, 1}});
}

bool holds_disjoint(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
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

bool holds_nonconsecutive(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return marks_are_all_given(grid, LAYOUT_DOT, are_consecutive);
}

bool holds_negative_ratio(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return marks_are_all_given(grid, LAYOUT_DOT, are_in_a_used_ratio);
}

bool holds_negative_xv(struct inspection *grid, const struct rule *rule MAYBE_UNUSED)
{
    return marks_are_all_given(grid, LAYOUT_LETTER, make_five_or_ten);
}
