/*
 * What killer solvers call innies and outies. Some houses add up to a known total. Taking away the
 * sums that lie mostly inside them leaves an equation, which is worth keeping if it is short.
 */
#include "solve/variant/derive.h"

#include "solve/variant/propagators.h"

enum { MOST_DERIVED = 256, MOST_TRIALS = 400 };
/* Past these a sum costs more time than it saves. */
enum { MOST_CELLS = 7, MOST_CELLS_AND_GROUPS = 9 };
#define MOST_SLACK 2.0F

struct deriver {
    struct model *model;
    unsigned stated; /* the constraints that there were at first */
    unsigned count, trials;
    struct cellset known[MOST_DERIVED]; /* the cells of each sum that has been added */
};

/* How many terms of the equation the sum would cancel; -1 if it would change one in another way. */
static int terms_cancelled(const struct equation *equation, const struct constraint *sum)
{
    int cancelled = 0;
    const uint8_t *cell = sum->cells;
    for (const struct group *group = sum->groups; group < sum->groups + sum->group_count; group++)
        for (unsigned i = 0; i < group->count; i++, cell++) {
            if (!cellset_has(&equation->cells, *cell))
                continue;
            if (equation->coefficient[*cell] != group->coefficient)
                return -1;
            cancelled++;
        }
    return cancelled;
}

static void add_sum(struct equation *equation, const struct constraint *sum, int sign)
{
    const uint8_t *cells = sum->cells;
    for (unsigned g = 0; g < sum->group_count; cells += sum->groups[g++].count)
        equation_add(equation, cells, sum->groups[g].count, sign * sum->groups[g].coefficient);
    equation->total += sign * sum->total;
}

static bool is_known(const struct deriver *deriver, const struct cellset *cells)
{
    for (unsigned i = 0; i < deriver->count; i++)
        if (memcmp(&deriver->known[i], cells, sizeof *cells) == 0)
            return true;
    for (unsigned i = 0; i < deriver->stated; i++) {
        const struct constraint *sum = &deriver->model->constraints[i];
        if (sum->propagate != propagate_sum || !cellset_has(cells, sum->cells[0]))
            continue;
        const struct cellset stated = cellset_of(sum->cells, sum->count);
        if (memcmp(&stated, cells, sizeof *cells) == 0)
            return true;
    }
    return false;
}

static void keep_if_short(struct deriver *deriver, const struct equation *equation)
{
    struct model *model = deriver->model;
    uint8_t cells[MAX_VARIANT_CELLS];
    const unsigned count = cellset_list(equation->cells, cells);
    if (count > MOST_CELLS || deriver->count == MOST_DERIVED ||
        (count && is_known(deriver, &equation->cells)))
        return;
    const unsigned before = model->count;
    model_sum(model, equation);
    if (model->count == before)
        return;
    const unsigned groups = model->constraints[before].group_count;
    if (groups > 1 && count + groups > MOST_CELLS_AND_GROUPS)
        model->count = before;
    deriver->known[deriver->count++] = equation->cells;
}

/* Takes away the sums that lie inside, then those that lie mostly so, then all that still touch. */
static void derive_from(struct deriver *deriver, struct cellset cells, unsigned houses)
{
    const struct model *model = deriver->model;
    uint8_t list[MAX_VARIANT_CELLS];
    struct equation equation;
    equation_begin(&equation, (int)houses * model->shape.size * (model->shape.size + 1) / 2);
    equation_add(&equation, list, cellset_list(cells, list), 1);
    for (int pass = 0; pass < 3; pass++) {
        bool changed = false;
        for (unsigned i = 0; i < deriver->stated; i++) {
            const struct constraint *sum = &model->constraints[i];
            if (sum->propagate != propagate_sum)
                continue;
            const int count = (int)sum->count, needed[] = {count, count / 2 + 1, 1};
            if (terms_cancelled(&equation, sum) >= needed[pass]) {
                add_sum(&equation, sum, -1);
                changed = true;
            }
        }
        if (changed)
            keep_if_short(deriver, &equation);
    }
}

/* How far the total lies from the nearer of its extremes, for each cell. */
static float slack_of(const struct model *model, const struct constraint *sum)
{
    int least = 0;
    for (unsigned g = 0; g < sum->group_count; g++)
        least += sum->groups[g].coefficient * sum->groups[g].count * (sum->groups[g].count + 1) / 2;
    int most = -least;
    for (unsigned g = 0; g < sum->group_count; g++)
        most += sum->groups[g].coefficient * sum->groups[g].count * (model->shape.size + 1);
    return (float)MIN(sum->total - least, most - sum->total) / (float)sum->count;
}

static bool is_loose(const struct constraint *sum)
{
    return sum->propagate == propagate_sum && sum->group_count > 1 && sum->total > 0;
}

/* Which sum, added to the equation, leaves it the least slack, if less than it has; else NULL. */
static const struct constraint *best_partner(struct deriver *deriver,
                                             const struct equation *equation, float *slack)
{
    struct model *model = deriver->model;
    int best = -1;
    for (unsigned i = 0; i < deriver->stated && deriver->trials < MOST_TRIALS; i++) {
        const struct constraint sum = model->constraints[i];
        const struct cellset cells = cellset_of(sum.cells, sum.count);
        if (!is_loose(&sum) || !cellset_is_empty(cellset_both(cells, equation->cells)))
            continue;
        struct equation joined = *equation;
        add_sum(&joined, &sum, 1);
        const unsigned before = model->count;
        model_sum(model, &joined);
        deriver->trials++;
        const float joined_slack =
            model->count > before ? slack_of(model, &model->constraints[before]) : *slack;
        model->count = before;
        if (joined_slack < *slack && joined_slack < slack_of(model, &sum)) {
            *slack = joined_slack;
            best = (int)i;
        }
    }
    return best < 0 ? NULL : &model->constraints[best];
}

/* Diagonals side by side share boxes, so together they cannot be as high or low as apart. */
static void join_neighbours(struct deriver *deriver, unsigned first)
{
    struct model *model = deriver->model;
    struct equation equation;
    equation_begin(&equation, 0);
    add_sum(&equation, &model->constraints[first], 1);
    float slack = slack_of(model, &model->constraints[first]);
    for (const struct constraint *partner; (partner = best_partner(deriver, &equation, &slack));)
        add_sum(&equation, partner, 1);
    if (slack < MOST_SLACK && deriver->count < MOST_DERIVED &&
        !is_known(deriver, &equation.cells)) {
        model_sum(model, &equation);
        deriver->known[deriver->count++] = equation.cells;
    }
}

void derive_sums(struct model *model)
{
    struct deriver deriver = {.model = model, .stated = model->count};
    const unsigned size = model->shape.size;
    if (!model->combinations.sets)
        return;
    for (unsigned i = 0; i < deriver.stated; i++)
        if (is_loose(&model->constraints[i]))
            join_neighbours(&deriver, i);
    for (unsigned house = 0; house < model->house_count; house++)
        derive_from(&deriver, model->houses[house], 1);
    for (unsigned first = 0; first < 2 * size; first++) {
        struct cellset lines = model->houses[first];
        for (unsigned next = first + 1; next % size; next++) {
            lines = cellset_either(lines, model->houses[next]);
            derive_from(&deriver, lines, next - first + 1);
        }
    }
    const struct cellset *regions = model->houses + 2 * size;
    for (unsigned a = 0; a < model->region_count; a++)
        for (unsigned b = 0; b < a; b++)
            derive_from(&deriver, cellset_either(regions[a], regions[b]), 2);
}
