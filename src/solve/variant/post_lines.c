/* The rules for lines, and the clues outside the grid. */
#include "solve/variant/post.h"
#include "solve/variant/propagators.h"
#include "solve/variant/relations.h"

/* For each two cells that are `apart` steps from each other along the line. */
static void post_along(struct model *model, const struct rule *line, unsigned apart,
                       pair_test *test, int parameter)
{
    for (unsigned i = apart; i < line->count; i++)
        model_pair(model, line->cells[i - apart], line->cells[i], test, parameter);
}

void post_thermometer(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    post_along(model, rule, 1, rise_at_least_by, 1);
}

void post_slow_thermometer(struct model *model, const struct rule *rule)
{
    post_along(model, rule, 1, rise_at_least_by, 0);
}

void post_palindrome(struct model *model, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count / 2U; i++)
        post_equal(model, rule->cells[i], rule->cells[rule->count - 1 - i]);
}

void post_between(struct model *model, const struct rule *rule)
{
    if (rule->count > 2)
        model_special(model, rule, rule->cells, rule->count, propagate_between);
}

void post_lockout(struct model *model, const struct rule *rule)
{
    if (rule->count > 1)
        model_special(model, rule, rule->cells, rule->count, propagate_lockout);
}

void post_renban(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    uint8_t cells[MAX_VARIANT_CELLS];
    const unsigned count = cellset_list(cellset_of(rule->cells, rule->count), cells);
    model_special(model, rule, cells, count, propagate_renban);
}

void post_whispers(struct model *model, const struct rule *rule)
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

void post_region_sum(struct model *model, const struct rule *rule)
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

void post_entropic(struct model *model, const struct rule *rule)
{
    post_cycle(model, rule, in_other_thirds, in_one_third, model->shape.size);
}

void post_modular(struct model *model, const struct rule *rule)
{
    post_cycle(model, rule, incongruent, congruent, 3);
}

void post_nabner(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    uint8_t cells[MAX_VARIANT_CELLS];
    const unsigned count = cellset_list(cellset_of(rule->cells, rule->count), cells);
    for (unsigned a = 0; a < count && !model->impossible; a++)
        for (unsigned b = 0; b < a; b++)
            model_pair(model, cells[a], cells[b], differ_at_least_by, 2);
}

void post_double_arrow(struct model *model, const struct rule *rule)
{
    if (rule->count > 2)
        post_equal_sums(model, rule->cells + 1, rule->count - 2U,
                        (uint8_t[]){rule->cells[0], rule->cells[rule->count - 1]}, 2);
}

void post_zipper(struct model *model, const struct rule *rule)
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

void post_sandwich(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_sandwich);
}

void post_x_sum(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_x_sum);
}

void post_skyscraper(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_skyscraper);
}
