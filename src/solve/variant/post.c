/* Each named rule, in terms of all-different, pairs, sums and a few special propagators. */
#include "solve/variant/post.h"

#include <stdlib.h>

#include "solve/variant/propagators.h"

static const struct offset sides[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

/* ---- What two values may be ---- */

static bool differ_by(int a, int b, int difference)
{
    return abs(a - b) == difference;
}

static bool differ_not_by(int a, int b, int difference)
{
    return abs(a - b) != difference;
}

static bool differ_at_least_by(int a, int b, int difference)
{
    return abs(a - b) >= difference;
}

static bool rise_at_least_by(int a, int b, int rise)
{
    return b - a >= rise;
}

static bool in_ratio(int a, int b, int ratio)
{
    return a == b * ratio || b == a * ratio;
}

static bool in_no_ratio_of(int a, int b, int ratios)
{
    return MAX(a, b) % MIN(a, b) || !((unsigned)ratios & 1U << MAX(a, b) / MIN(a, b));
}

static bool add_to_no_multiple(int a, int b, int five)
{
    return a + b != five && a + b != 2 * five;
}

/* The parameter is what the first cell says to point at the second, times 32, plus what that says.
 */
static bool point_together(int a, int b, int both)
{
    return (a == both / 32) == (b == both % 32);
}

static int third_of(int value, int size)
{
    const int outer = (size + 1) / 3;
    return value <= outer ? 0 : value <= size - outer ? 1 : 2;
}

static bool in_other_thirds(int a, int b, int size)
{
    return third_of(a, size) != third_of(b, size);
}

static bool in_one_third(int a, int b, int size)
{
    return third_of(a, size) == third_of(b, size);
}

static bool incongruent(int a, int b, int modulus)
{
    return a % modulus != b % modulus;
}

static bool congruent(int a, int b, int modulus)
{
    return a % modulus == b % modulus;
}

/* ---- The whole grid ---- */

static void post_diagonal(struct model *model, unsigned first, unsigned step)
{
    uint8_t cells[MAX_VARIANT_SIZE];
    for (unsigned k = 0; k < model->shape.size; k++)
        cells[k] = (uint8_t)(first + k * step);
    model_distinct(model, cells, model->shape.size);
}

static void post_diagonal_down(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_diagonal(model, 0, model->shape.size + 1U);
}

static void post_diagonal_up(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_diagonal(model, model->shape.size - 1U, model->shape.size - 1U);
}

/* Cells differ that are this far apart, downwards and to either side. */
static void post_leap(struct model *model, int8_t rows, int8_t columns)
{
    for (unsigned cell = 0; cell < model->cells; cell++)
        for (int side = -1; side <= 1; side += 2) {
            const int other =
                cell_at_offset(model->shape, cell, (struct offset){rows, (int8_t)(side * columns)});
            if (other >= 0)
                model_distinct(model, (uint8_t[]){(uint8_t)cell, (uint8_t)other}, 2);
        }
}

static void post_anti_knight(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_leap(model, 1, 2);
    post_leap(model, 2, 1);
}

static void post_anti_king(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_leap(model, 1, 1);
}

static void post_disjoint(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    uint8_t region[MAX_VARIANT_CELLS], groups[MAX_VARIANT_SIZE][MAX_VARIANT_SIZE];
    unsigned count = 0;
    for (unsigned r = 0; r < model->shape.size; r++) {
        if (!model_region(model, r, region))
            continue;
        for (unsigned k = 0; k < model->shape.size; k++)
            groups[k][count] = region[k];
        count++;
    }
    for (unsigned k = 0; count && k < model->shape.size; k++)
        model_distinct(model, groups[k], count);
}

/* For each two cells side by side that have no mark of that layout between them. */
static void post_unmarked(struct model *model, enum rule_layout mark, pair_test *test,
                          int parameter)
{
    struct cellset marked[2] = {{{0}}, {{0}}}; /* to the right of a cell, and below it */
    for (unsigned i = 0; i < model->rules->count; i++) {
        const struct rule *rule = &model->rules->items[i];
        if (named_rules[rule->kind].layout != mark)
            continue;
        const unsigned first = MIN(rule->cells[0], rule->cells[1]);
        for (unsigned side = 0; side < 2; side++)
            if (cell_at_offset(model->shape, first, sides[side]) ==
                MAX(rule->cells[0], rule->cells[1]))
                cellset_add(&marked[side], first);
    }
    for (unsigned cell = 0; cell < model->cells; cell++)
        for (unsigned side = 0; side < 2; side++) {
            const int other = cell_at_offset(model->shape, cell, sides[side]);
            if (other >= 0 && !cellset_has(&marked[side], cell))
                model_pair(model, cell, (unsigned)other, test, parameter);
        }
}

static void post_nonconsecutive(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_unmarked(model, LAYOUT_DOT, differ_not_by, 1);
}

static void post_negative_ratio(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    int ratios = rules_have(model->rules, RULE_RATIO) ? 0 : 1 << 2;
    for (unsigned i = 0; i < model->rules->count; i++) {
        const struct rule *dot = &model->rules->items[i];
        if (dot->kind == RULE_RATIO && dot->value <= MAX_VARIANT_SIZE)
            ratios |= 1 << dot->value;
    }
    post_unmarked(model, LAYOUT_DOT, in_no_ratio_of, ratios);
}

static void post_negative_xv(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_unmarked(model, LAYOUT_LETTER, add_to_no_multiple, 5);
}

/* ---- Cells, pairs and sets ---- */

static void post_distinct(struct model *model, const struct rule *rule)
{
    model_distinct(model, rule->cells, rule->count);
}

static void post_total(struct model *model, const struct rule *rule)
{
    struct equation equation;
    equation_begin(&equation, rule->value);
    equation_add(&equation, rule->cells, rule->count, 1);
    model_sum(model, &equation);
}

static void post_killer(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    if (rule->value)
        post_total(model, rule);
}

static void post_odd(struct model *model, const struct rule *rule)
{
    model->allowed[rule->cells[0]] &= 0x5555;
}

static void post_even(struct model *model, const struct rule *rule)
{
    model->allowed[rule->cells[0]] &= 0xaaaa;
}

static void post_extreme(struct model *model, const struct rule *rule)
{
    struct cellset alike = {{0}};
    for (unsigned i = 0; i < model->rules->count; i++)
        if (model->rules->items[i].kind == rule->kind)
            cellset_add(&alike, model->rules->items[i].cells[0]);
    for (unsigned side = 0; side < COUNT_OF(sides); side++) {
        const int other = cell_at_offset(model->shape, rule->cells[0], sides[side]);
        if (other < 0 || cellset_has(&alike, (unsigned)other))
            continue;
        if (rule->kind == RULE_MAXIMUM)
            model_pair(model, (unsigned)other, rule->cells[0], rise_at_least_by, 1);
        else
            model_pair(model, rule->cells[0], (unsigned)other, rise_at_least_by, 1);
    }
}

static void post_difference(struct model *model, const struct rule *rule)
{
    model_pair(model, rule->cells[0], rule->cells[1], differ_by, rule->value);
}

static void post_ratio(struct model *model, const struct rule *rule)
{
    model_pair(model, rule->cells[0], rule->cells[1], in_ratio, rule->value);
}

/* Whatever differs from the one differs from the other. */
static void post_equal(struct model *model, uint8_t first, uint8_t second)
{
    model_pair(model, first, second, differ_by, 0);
    uint8_t peers[MAX_VARIANT_CELLS];
    const unsigned count =
        cellset_list(cellset_either(model->peers[first], model->peers[second]), peers);
    for (unsigned i = 0; i < count; i++) {
        model_distinct(model, (uint8_t[]){first, peers[i]}, 2);
        model_distinct(model, (uint8_t[]){second, peers[i]}, 2);
    }
}

static void post_clone(struct model *model, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->head; i++)
        post_equal(model, rule->cells[i], rule->cells[rule->head + i]);
}

static void post_quadruple(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_quadruple);
}

static void post_arrow(struct model *model, const struct rule *rule)
{
    if (rule->head > 1 && model->shape.size > 9) {
        model_special(model, rule, rule->cells, rule->count, propagate_wide_pill);
        return;
    }
    struct equation equation;
    equation_begin(&equation, 0);
    equation_add(&equation, rule->cells + rule->head + 1, rule->count - rule->head - 1U, 1);
    for (int i = rule->head - 1, weight = -1; i >= 0; i--, weight *= 10)
        equation_add(&equation, rule->cells + i, 1, weight);
    model_sum(model, &equation);
}

/* A row indexer points along its column, and a column indexer along its row. */
static void post_indexer(struct model *model, const struct rule *rule)
{
    const struct shape shape = model->shape;
    const enum unit_kind along = rule->kind == RULE_ROW_INDEXER ? COLUMN : ROW;
    for (unsigned i = 0; i < rule->count; i++) {
        const uint8_t cell = rule->cells[i];
        uint8_t house[MAX_VARIANT_CELLS];
        for (unsigned k = 0; k < shape.size; k++)
            house[k] = (uint8_t)cell_in(shape, along, unit_of(shape, along, cell), k);
        if (rule->kind == RULE_BOX_INDEXER) {
            if (region_of(model->rules, shape, cell) == NO_REGION)
                continue;
            model_region(model, region_of(model->rules, shape, cell), house);
        }
        const int own = (int)((const uint8_t *)memchr(house, cell, shape.size) - house) + 1;
        for (int k = 1; k <= shape.size; k++)
            model_pair(model, cell, house[k - 1], point_together, k * 32 + own);
    }
}

/* ---- Lines ---- */

/* For each two cells that are `apart` steps from each other along the line. */
static void post_along(struct model *model, const struct rule *line, unsigned apart,
                       pair_test *test, int parameter)
{
    for (unsigned i = apart; i < line->count; i++)
        model_pair(model, line->cells[i - apart], line->cells[i], test, parameter);
}

static void post_thermometer(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    post_along(model, rule, 1, rise_at_least_by, 1);
}

static void post_slow_thermometer(struct model *model, const struct rule *rule)
{
    post_along(model, rule, 1, rise_at_least_by, 0);
}

static void post_palindrome(struct model *model, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count / 2U; i++)
        post_equal(model, rule->cells[i], rule->cells[rule->count - 1 - i]);
}

static void post_between(struct model *model, const struct rule *rule)
{
    if (rule->count > 2)
        model_special(model, rule, rule->cells, rule->count, propagate_between);
}

static void post_lockout(struct model *model, const struct rule *rule)
{
    if (rule->count > 1)
        model_special(model, rule, rule->cells, rule->count, propagate_lockout);
}

static void post_renban(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    uint8_t cells[MAX_VARIANT_CELLS];
    const unsigned count = cellset_list(cellset_of(rule->cells, rule->count), cells);
    model_special(model, rule, cells, count, propagate_renban);
}

static void post_whispers(struct model *model, const struct rule *rule)
{
    post_along(model, rule, 1, differ_at_least_by, rule->value);
}

static void post_equal_sums(struct model *model, const uint8_t *these, unsigned count,
                            const uint8_t *those, unsigned other_count)
{
    struct equation equation;
    equation_begin(&equation, 0);
    equation_add(&equation, these, count, 1);
    equation_add(&equation, those, other_count, -1);
    model_sum(model, &equation);
}

/* A few pieces are each tied to every other; many, only to the first few. */
enum { TIED_PIECES = 5 };

static void post_region_sum(struct model *model, const struct rule *rule)
{
    uint8_t cells[MAX_RULE_CELLS];
    unsigned starts[MAX_RULE_CELLS + 1], count = 0, pieces = 0, last = NO_REGION;
    for (unsigned i = 0; i < rule->count; i++) {
        const unsigned region = region_of(model->rules, model->shape, rule->cells[i]);
        if (region == NO_REGION)
            continue;
        if (region != last)
            starts[pieces++] = count;
        cells[count++] = rule->cells[i];
        last = region;
    }
    starts[pieces] = count;
    for (unsigned a = 0; a < MIN(pieces, TIED_PIECES); a++)
        for (unsigned b = a + 1; b < pieces; b++)
            post_equal_sums(model, cells + starts[a], starts[a + 1] - starts[a], cells + starts[b],
                            starts[b + 1] - starts[b]);
}

/* With three kinds of value and no kind twice in three cells, every third cell is of one kind. */
static void post_cycle(struct model *model, const struct rule *rule, pair_test *unlike,
                       pair_test *alike, int parameter)
{
    post_along(model, rule, 1, unlike, parameter);
    post_along(model, rule, 2, unlike, parameter);
    post_along(model, rule, 3, alike, parameter);
}

static void post_entropic(struct model *model, const struct rule *rule)
{
    post_cycle(model, rule, in_other_thirds, in_one_third, model->shape.size);
}

static void post_modular(struct model *model, const struct rule *rule)
{
    post_cycle(model, rule, incongruent, congruent, 3);
}

static void post_nabner(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    uint8_t cells[MAX_VARIANT_CELLS];
    const unsigned count = cellset_list(cellset_of(rule->cells, rule->count), cells);
    for (unsigned a = 0; a < count && !model->impossible; a++)
        for (unsigned b = 0; b < a; b++)
            model_pair(model, cells[a], cells[b], differ_at_least_by, 2);
}

static void post_double_arrow(struct model *model, const struct rule *rule)
{
    if (rule->count > 2)
        post_equal_sums(model, rule->cells + 1, rule->count - 2U,
                        (uint8_t[]){rule->cells[0], rule->cells[rule->count - 1]}, 2);
}

static void post_zipper(struct model *model, const struct rule *rule)
{
    const unsigned pairs = rule->count / 2U, last = rule->count - 1U;
    for (unsigned a = 0; a < pairs; a++) {
        const uint8_t pair[] = {rule->cells[a], rule->cells[last - a]};
        if (rule->count % 2)
            post_equal_sums(model, pair, 2, rule->cells + pairs, 1);
        for (unsigned b = 0; rule->count % 2 == 0 && b < MIN(a, TIED_PIECES); b++)
            post_equal_sums(model, pair, 2, (uint8_t[]){rule->cells[b], rule->cells[last - b]}, 2);
    }
}

/* ---- Clues outside the grid ---- */

static void post_sandwich(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_sandwich);
}

static void post_x_sum(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_x_sum);
}

static void post_skyscraper(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_skyscraper);
}

void post_rules(struct model *model)
{
    static void (*const post[])(struct model *, const struct rule *) = {
#define POST(kind, id, name, key, layout) post_##id,
        NAMED_RULES(POST)
#undef POST
    };
    /* Rules for the whole grid go first, since the more is known to differ, the stronger a sum is.
     */
    for (int pass = 0; pass < 2; pass++)
        for (unsigned i = 0; model->rules && i < model->rules->count; i++) {
            const struct rule *rule = &model->rules->items[i];
            if ((named_rules[rule->kind].layout == LAYOUT_FLAG) == (pass == 0))
                post[rule->kind](model, rule);
        }
}
