#include "solve/variant/model.h"

#include "solve/variant/propagators.h"

unsigned model_region(const struct model *model, unsigned region, uint8_t *cells)
{
    const uint8_t *regions = model->rules ? model->rules->regions : NULL;
    unsigned count = 0;
    for (unsigned cell = 0; regions && cell < model->cells; cell++)
        if (regions[cell] == region)
            cells[count++] = (uint8_t)cell;
    for (; !regions && count < model->shape.size; count++)
        cells[count] = (uint8_t)cell_in(model->shape, BOX, region, count);
    return count;
}

void model_init(struct model *model, struct shape shape, const struct rules *rules)
{
    memset(model, 0, offsetof(struct model, houses));
    model->shape = shape;
    model->rules = rules;
    model->cells = shape_cells(shape);
    memset(model->houses_of, 0, model->cells * sizeof *model->houses_of);
    memset(model->peers, 0, model->cells * sizeof *model->peers);
    for (unsigned cell = 0; cell < model->cells; cell++)
        model->allowed[cell] = (values)every_value(shape);
    memset(model->swappable, 0xff, sizeof model->swappable);
    uint8_t cells[MAX_VARIANT_SIZE] = {0};
    for (unsigned line = 0; line < 2U * shape.size; line++) {
        for (unsigned k = 0; k < shape.size; k++)
            cells[k] = (uint8_t)(line < shape.size ? cell_in(shape, ROW, line, k)
                                                   : cell_in(shape, COLUMN, line - shape.size, k));
        model_distinct(model, cells, shape.size);
    }
    for (unsigned region = 0; region < shape.size; region++)
        model_distinct(model, cells, model_region(model, region, cells));
    model->region_count = model->house_count - 2U * shape.size;
}

void model_free(struct model *model)
{
    arena_free(&model->arena);
}

/* The houses that have all these cells. */
static uint64_t houses_around(const struct model *model, const uint8_t *cells, unsigned count)
{
    uint64_t houses = UINT64_MAX;
    for (unsigned i = 0; i < count; i++)
        houses &= model->houses_of[cells[i]];
    return houses;
}

void model_distinct(struct model *model, const uint8_t *cells, unsigned count)
{
    const struct cellset set = cellset_of(cells, count);
    uint8_t members[MAX_VARIANT_CELLS];
    count = cellset_list(set, members);
    model->impossible |= count > model->shape.size;
    /* A house that there is no room for still holds, by its peers alone. */
    const bool house = count == model->shape.size && model->house_count < MAX_HOUSES &&
                       !houses_around(model, members, count);
    for (unsigned i = 0; i < count; i++) {
        struct cellset *peers = &model->peers[members[i]];
        *peers = cellset_either(*peers, set);
        cellset_remove(peers, members[i]);
        model->houses_of[members[i]] |= house ? bit_in_word(model->house_count) : 0;
    }
    if (house)
        model->houses[model->house_count++] = set;
}

/* Keeps a copy of the constraint's cells. */
static void add(struct model *model, struct constraint constraint)
{
    if (constraint.propagate != propagate_pair)
        memset(model->swappable, 0, sizeof model->swappable);
    if (model->count == model->capacity) {
        const unsigned capacity = MAX(4 * model->capacity, 64);
        struct constraint *more = model_take(model, capacity * sizeof *more);
        if (!more)
            return;
        if (model->count)
            memcpy(more, model->constraints, model->count * sizeof *more);
        model->constraints = more;
        model->capacity = capacity;
    }
    uint8_t *cells = model_take(model, constraint.count);
    if (!cells)
        return;
    constraint.cells = memcpy(cells, constraint.cells, constraint.count);
    model->constraints[model->count++] = constraint;
}

/* The set with the values a + 1 and b + 1 exchanged. */
static unsigned swapped(unsigned set, uint64_t a, uint64_t b)
{
    return (set >> a ^ set >> b) & 1 ? set ^ 1U << a ^ 1U << b : set;
}

static bool survives_swap(const values *partners, unsigned size, uint64_t a, uint64_t b)
{
    for (unsigned bit = 0; bit < size; bit++)
        if (swapped(partners[bit], a, b) != partners[bit == a ? b : bit == b ? a : bit])
            return false;
    return true;
}

static const struct relation *tabulate(struct model *model, pair_test *test, int parameter)
{
    if (model->last_pair.test == test && model->last_pair.parameter == parameter)
        return model->last_pair.relation;
    values partners[MAX_VARIANT_SIZE] = {0};
    for (int a = 1; a <= model->shape.size; a++)
        for (int b = 1; b <= model->shape.size; b++)
            partners[a - 1] |= (values)(test(a, b, parameter) << (b - 1));
    EACH_BIT (a, every_value(model->shape))
        EACH_BIT (b, model->swappable[a] & every_value(model->shape))
            if (!survives_swap(partners, model->shape.size, a, b))
                model->swappable[a] ^= (values)(1U << b);
    struct relation *relation = model_take(model, sizeof *relation);
    model->last_pair.test = test;
    model->last_pair.parameter = parameter;
    model->last_pair.relation = relation ? memcpy(relation, partners, sizeof partners) : NULL;
    return relation;
}

void model_pair(struct model *model, unsigned first, unsigned second, pair_test *test,
                int parameter)
{
    if (first == second) {
        for (int value = 1; value <= model->shape.size; value++)
            if (!test(value, value, parameter))
                model->allowed[first] &= (values)~value_bit((unsigned)value);
        return;
    }
    const uint8_t cells[] = {(uint8_t)first, (uint8_t)second};
    add(model, (struct constraint){.propagate = propagate_pair,
                                   .cells = cells,
                                   .count = 2,
                                   .cost = COST_PAIR,
                                   .relation = tabulate(model, test, parameter)});
}

void model_nonconsecutive(struct model *model, const struct cellset *neighbourhoods)
{
    model->nonconsecutive = neighbourhoods;
    for (unsigned cell = 0; cell < model->cells; cell++)
        add(model, (struct constraint){.propagate = propagate_nonconsecutive,
                                       .cells = &(uint8_t){(uint8_t)cell},
                                       .count = 1,
                                       .cost = COST_PAIR});
}

static void need_combinations(struct model *model)
{
    if (!model->combinations.sets)
        model->failed |=
            !combinations_build(&model->combinations, model->shape.size, &model->arena);
}

void model_special(struct model *model, const struct rule *rule, const uint8_t *cells,
                   unsigned count, propagator *propagate)
{
    need_combinations(model);
    add(model, (struct constraint){.propagate = propagate,
                                   .cells = cells,
                                   .count = (uint16_t)count,
                                   .cost = COST_SPECIAL,
                                   .rule = rule});
}

/* Grows a group from a cell of `choice`, always by the first cell that differs from all so far. */
static unsigned grow_group(const struct model *model, const uint8_t *choice, unsigned count,
                           unsigned seed, uint8_t *group)
{
    struct cellset common = model->peers[choice[seed]];
    unsigned size = 0;
    group[size++] = choice[seed];
    for (unsigned i = seed + 1; i < seed + count && size < model->shape.size; i++) {
        const uint8_t cell = choice[i < count ? i : i - count];
        if (cellset_has(&common, cell)) {
            group[size++] = cell;
            common = cellset_both(common, model->peers[cell]);
        }
    }
    return size;
}

/* Moves a large group out of `left`, and lists its cells. */
static struct group take_group(const struct model *model, const struct equation *equation,
                               struct cellset *left, uint8_t *cells)
{
    uint8_t choice[MAX_VARIANT_CELLS], trial[MAX_VARIANT_SIZE];
    const unsigned remaining = cellset_list(*left, choice);
    struct group group = {equation->coefficient[choice[0]], 0};
    unsigned count = 0;
    for (unsigned i = 0; i < remaining; i++)
        if (equation->coefficient[choice[i]] == group.coefficient)
            choice[count++] = choice[i];
    for (unsigned seed = 0; seed < count && group.count < MIN(count, model->shape.size); seed++) {
        const unsigned size = grow_group(model, choice, count, seed, trial);
        if (size > group.count) {
            group.count = (uint16_t)size;
            memcpy(cells, trial, size);
        }
    }
    *left = cellset_without(*left, cellset_of(cells, group.count));
    return group;
}

void model_sum(struct model *model, const struct equation *equation)
{
    uint8_t cells[MAX_VARIANT_CELLS];
    struct group groups[MAX_VARIANT_CELLS];
    struct constraint sum = {.propagate = propagate_sum, .cells = cells, .total = equation->total};
    for (struct cellset left = equation->cells; !cellset_is_empty(left);) {
        groups[sum.group_count] = take_group(model, equation, &left, cells + sum.count);
        sum.count += groups[sum.group_count++].count;
    }
    if (!sum.count) {
        model->impossible |= sum.total != 0;
        return;
    }
    sum.cost = sum.group_count == 1 ? COST_CAGE : COST_SUM;
    struct group *kept = model_take(model, sum.group_count * sizeof *kept);
    if (!kept)
        return;
    sum.groups = memcpy(kept, groups, sum.group_count * sizeof *kept);
    need_combinations(model);
    add(model, sum);
}

void equation_begin(struct equation *equation, int total)
{
    equation->cells = (struct cellset){{0}};
    equation->total = total;
}

void equation_add(struct equation *equation, const uint8_t *cells, unsigned count, int coefficient)
{
    for (unsigned i = 0; i < count; i++) {
        int16_t *term = &equation->coefficient[cells[i]];
        *term = (int16_t)(coefficient + (cellset_has(&equation->cells, cells[i]) ? *term : 0));
        if (*term)
            cellset_add(&equation->cells, cells[i]);
        else
            cellset_remove(&equation->cells, cells[i]);
    }
}
