/*
 * Killer cages that need no givens. Each cell starts as a cage of its own, and neighbours are
 * joined for as long as the solution is soon proved unique, or can be reached by steps that are
 * easy enough.
 */
#include "generate/variant.h"
#include "rate/assess.h"

enum { LARGEST_CAGE = 5, BUDGET = 100 };

struct caging {
    const struct puzzle *full;
    struct rules *rules; /* the cages come after its first `others` */
    unsigned others, count;
    struct cages {
        uint8_t of[MAX_VARIANT_CELLS]; /* each cell's cage, which is named after its first cell */
        uint8_t cells[MAX_VARIANT_CELLS][LARGEST_CAGE], size[MAX_VARIANT_CELLS];
    } cages;
};

/* The rules have had room for a cage on every cell, and point into `caging`. */
static void state_cages(struct caging *caging)
{
    const struct cages *cages = &caging->cages;
    caging->rules->count = caging->others;
    for (unsigned first = 0; first < shape_cells(caging->full->shape); first++) {
        struct rule cage = {cages->cells[first], cages->size[first], .kind = RULE_KILLER};
        for (unsigned i = 0; i < cage.count; i++)
            cage.value += caging->full->cells[cage.cells[i]];
        if (cage.count)
            caging->rules->items[caging->rules->count++] = cage;
    }
}

/* False if the cage would be too large, or have a value twice. */
static bool join(struct caging *caging, unsigned a, unsigned b, unsigned largest)
{
    struct cages *cages = &caging->cages;
    const unsigned kept = MIN(cages->of[a], cages->of[b]), lost = MAX(cages->of[a], cages->of[b]);
    if (kept == lost || cages->size[kept] + cages->size[lost] > largest)
        return false;
    for (unsigned i = 0; i < cages->size[kept]; i++)
        for (unsigned k = 0; k < cages->size[lost]; k++)
            if (caging->full->cells[cages->cells[kept][i]] ==
                caging->full->cells[cages->cells[lost][k]])
                return false;
    for (unsigned k = 0; k < cages->size[lost]; k++) {
        cages->of[cages->cells[lost][k]] = (uint8_t)kept;
        cages->cells[kept][cages->size[kept]++] = cages->cells[lost][k];
    }
    cages->size[lost] = 0;
    return true;
}

/*
 * Steps that reach the solution prove it unique too. An easy puzzle has the cages of a medium one,
 * since its own steps cannot start without givens.
 */
static struct glance judge(const struct caging *caging, const struct puzzle *bare,
                           const struct workshop *workshop)
{
    if (workshop->ceiling >= level_limits[LEVEL_HARD])
        return glance_at(bare, 2, BUDGET, workshop->turn, NULL);
    const unsigned ceiling = MAX(workshop->ceiling, level_limits[LEVEL_MEDIUM] - 1U);
    const struct assessment found = assess(
        bare, caging->full->cells, (struct rating_terms){.ceiling = ceiling}, workshop->turn);
    return (struct glance){1, .decided = !found.halt && found.rating.tenths <= ceiling};
}

/* Joins the cell's cage to that of some neighbour. False if memory has run out. */
static bool grow(struct caging *caging, unsigned cell, unsigned largest, struct workshop *workshop)
{
    static const struct offset sides[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    uint8_t blanks[MAX_VARIANT_CELLS] = {0}, order[] = {0, 1, 2, 3};
    const struct puzzle bare = {blanks, .rules = caging->rules, .shape = caging->full->shape};
    const struct cages before = caging->cages;
    random_shuffle(&workshop->random, order, COUNT_OF(order));
    for (unsigned i = 0; i < COUNT_OF(order); i++) {
        const int other = cell_at_offset(bare.shape, cell, sides[order[i]]);
        if (other < 0 || !join(caging, cell, (unsigned)other, largest))
            continue;
        state_cages(caging);
        const struct glance glance = judge(caging, &bare, workshop);
        if (glance.out_of_memory || (glance.decided && glance.solutions == 1)) {
            caging->count--;
            return !glance.out_of_memory;
        }
        caging->cages = before;
    }
    return true;
}

/* Lone cells go first, into pairs and then into any cage. The end is near three cells to a cage. */
static bool join_cages(struct caging *caging, struct workshop *workshop)
{
    const unsigned cells = shape_cells(caging->full->shape);
    const unsigned largest = MIN(LARGEST_CAGE, caging->full->shape.size - 1U);
    uint8_t order[MAX_VARIANT_CELLS];
    memcpy(order, caging->cages.of, cells);
    for (unsigned pass = 0; pass < 3; pass++) {
        random_shuffle(&workshop->random, order, cells);
        for (unsigned i = 0; i < cells && turn_goes_on(workshop->turn); i++) {
            const bool lone = caging->cages.size[caging->cages.of[order[i]]] == 1;
            if ((lone || (pass == 2 && 8 * caging->count > 3 * cells)) &&
                !grow(caging, order[i], pass == 0 ? 2 : largest, workshop))
                return false;
        }
    }
    return true;
}

enum drawing draw_cages(const struct puzzle *full, struct rules *rules, struct workshop *workshop)
{
    const unsigned cells = shape_cells(full->shape);
    struct caging *caging = arena_take_aligned(workshop->arena, sizeof *caging);
    if (!caging)
        return DRAWING_NO_MEMORY;
    *caging = (struct caging){.full = full, .rules = rules, .others = rules->count, .count = cells};
    for (unsigned cell = 0; cell < cells; cell++) {
        caging->cages.of[cell] = caging->cages.cells[cell][0] = (uint8_t)cell;
        caging->cages.size[cell] = 1;
        if (!rules_add(workshop->arena, rules, (struct rule){.kind = RULE_KILLER}))
            return DRAWING_NO_MEMORY;
    }
    if (!join_cages(caging, workshop))
        return DRAWING_NO_MEMORY;
    state_cages(caging);
    return DRAWING_DONE;
}
