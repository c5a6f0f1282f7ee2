/* The rules for the whole grid. */
#include "solve/variant/post.h"
#include "solve/variant/relations.h"

static const struct offset sides[] = {{0, 1}, {1, 0}};

static void post_diagonal(struct model *model, unsigned first, unsigned step)
{
    uint8_t cells[MAX_VARIANT_SIZE];
    for (unsigned k = 0; k < model->shape.size; k++)
        cells[k] = (uint8_t)(first + k * step);
    model_distinct(model, cells, model->shape.size);
}

void post_diagonal_down(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_diagonal(model, 0, model->shape.size + 1U);
}

void post_diagonal_up(struct model *model, const struct rule *rule MAYBE_UNUSED)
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

void post_anti_knight(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_leap(model, 1, 2);
    post_leap(model, 2, 1);
}

void post_anti_king(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_leap(model, 1, 1);
}

void post_disjoint(struct model *model, const struct rule *rule MAYBE_UNUSED)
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

void post_nonconsecutive(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_unmarked(model, LAYOUT_DOT, differ_not_by, 1);
}

void post_negative_ratio(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    int ratios = rules_have(model->rules, RULE_RATIO) ? 0 : 1 << 2;
    for (unsigned i = 0; i < model->rules->count; i++) {
        const struct rule *dot = &model->rules->items[i];
        if (dot->kind == RULE_RATIO && dot->value <= MAX_VARIANT_SIZE)
            ratios |= 1 << dot->value;
    }
    post_unmarked(model, LAYOUT_DOT, in_no_ratio_of, ratios);
}

void post_negative_xv(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    post_unmarked(model, LAYOUT_LETTER, add_to_no_multiple, 5);
}
