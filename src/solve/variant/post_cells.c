/* The rules for cells, pairs and sets. */
#include <assert.h>

#include "solve/variant/post.h"
#include "solve/variant/propagators.h"
#include "solve/variant/relations.h"

void post_distinct(struct model *model, const struct rule *rule)
{
    model_distinct(model, rule->cells, rule->count);
}

void post_total(struct model *model, const struct rule *rule)
{
    struct equation equation;
    equation_begin(&equation, rule->value);
    equation_add(&equation, rule->cells, rule->count, 1);
    model_sum(model, &equation);
}

void post_killer(struct model *model, const struct rule *rule)
{
    post_distinct(model, rule);
    if (rule->value)
        post_total(model, rule);
}

void post_odd(struct model *model, const struct rule *rule)
{
    model->allowed[rule->cells[0]] &= 0x5555;
}

void post_even(struct model *model, const struct rule *rule)
{
    model->allowed[rule->cells[0]] &= 0xaaaa;
}

void post_extreme(struct model *model, const struct rule *rule)
{
    static const struct offset sides[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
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

void post_difference(struct model *model, const struct rule *rule)
{
    model_pair(model, rule->cells[0], rule->cells[1], differ_by, rule->value);
}

void post_ratio(struct model *model, const struct rule *rule)
{
    model_pair(model, rule->cells[0], rule->cells[1], in_ratio, rule->value);
}

/* Whatever differs from the one differs from the other. */
void post_equal(struct model *model, uint8_t first, uint8_t second)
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

void post_clone(struct model *model, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->head; i++)
        post_equal(model, rule->cells[i], rule->cells[rule->head + i]);
}

void post_quadruple(struct model *model, const struct rule *rule)
{
    model_special(model, rule, rule->cells, rule->count, propagate_quadruple);
}

void post_arrow(struct model *model, const struct rule *rule)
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
void post_indexer(struct model *model, const struct rule *rule)
{
    const struct shape shape = model->shape;
    assert(shape.size >= MIN_SIZE);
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
