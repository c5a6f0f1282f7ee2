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

/* The cells that have a mark of some layout to their right, and below them. */
struct marked {
    struct cellset side[COUNT_OF(sides)];
};

static struct marked find_marked(const struct model *model, enum rule_layout mark)
{
    struct marked marked = {0};
    for (unsigned i = 0; i < model->rules->count; i++) {
        const struct rule *rule = &model->rules->items[i];
        if (named_rules[rule->kind].layout != mark)
            continue;
        const unsigned first = MIN(rule->cells[0], rule->cells[1]);
        for (unsigned side = 0; side < COUNT_OF(sides); side++)
            if (cell_at_offset(model->shape, first, sides[side]) ==
                MAX(rule->cells[0], rule->cells[1]))
                cellset_add(&marked.side[side], first);
    }
    return marked;
}

/* The cell on that side, or -1 if there is none or a mark lies between. */
static int unmarked_neighbour(const struct model *model, const struct marked *marked, unsigned cell,
                              unsigned side)
{
    return cellset_has(&marked->side[side], cell) ? -1
                                                  : cell_at_offset(model->shape, cell, sides[side]);
}

/* For each two cells side by side that have no mark of that layout between them. */
static void post_unmarked(struct model *model, enum rule_layout mark, pair_test *test,
                          int parameter)
{
    const struct marked marked = find_marked(model, mark);
    for (unsigned cell = 0; cell < model->cells; cell++)
        for (unsigned side = 0; side < COUNT_OF(sides); side++) {
            const int other = unmarked_neighbour(model, &marked, cell, side);
            if (other >= 0)
                model_pair(model, cell, (unsigned)other, test, parameter);
        }
}

void post_nonconsecutive(struct model *model, const struct rule *rule MAYBE_UNUSED)
{
    struct cellset *near = model_take(model, model->cells * sizeof *near);
    if (!near)
        return;
    memset(near, 0, model->cells * sizeof *near);
    const struct marked marked = find_marked(model, LAYOUT_DOT);
    for (unsigned cell = 0; cell < model->cells; cell++) {
        cellset_add(&near[cell], cell);
        for (unsigned side = 0; side < COUNT_OF(sides); side++) {
            const int other = unmarked_neighbour(model, &marked, cell, side);
            if (other < 0)
                continue;
            cellset_add(&near[cell], (unsigned)other);
            cellset_add(&near[other], cell);
        }
    }
    model_nonconsecutive(model, near);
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
