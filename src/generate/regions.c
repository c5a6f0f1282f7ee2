/*
 * Jigsaw regions. They start as boxes, and neighbours trade cells. Many layouts have no solution,
 * so a round of trades is undone unless one is soon found.
 */
#include "generate/variant.h"

static const struct offset sides[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

static bool is_in_one_piece(struct shape shape, const uint8_t *regions, unsigned first)
{
    uint8_t reached[MAX_VARIANT_SIZE] = {(uint8_t)first};
    unsigned count = 1;
    for (unsigned i = 0; i < count; i++)
        for (unsigned side = 0; side < COUNT_OF(sides); side++) {
            const int next = cell_at_offset(shape, reached[i], sides[side]);
            if (next >= 0 && regions[next] == regions[first] && !memchr(reached, next, count))
                reached[count++] = (uint8_t)next;
        }
    return count == shape.size;
}

static bool try_trade(struct shape shape, uint8_t *regions, struct random *random)
{
    const unsigned given = random_below(random, shape_cells(shape));
    const int next = cell_at_offset(shape, given, sides[random_below(random, COUNT_OF(sides))]);
    if (next < 0 || regions[next] == regions[given])
        return false;
    const uint8_t here = regions[given], there = regions[next];
    unsigned taken = 0;
    for (unsigned skip = random_below(random, shape.size); regions[taken] != there || skip--;)
        taken++;
    regions[given] = there;
    regions[taken] = here;
    if (is_in_one_piece(shape, regions, given) && is_in_one_piece(shape, regions, taken))
        return true;
    regions[given] = here;
    regions[taken] = there;
    return false;
}

static unsigned count_whole_boxes(struct shape shape, const uint8_t *regions)
{
    unsigned count = 0;
    for (unsigned box = 0; box < shape.size; box++) {
        unsigned k = 1;
        while (k < shape.size &&
               regions[cell_in(shape, BOX, box, k)] == regions[cell_in(shape, BOX, box, 0)])
            k++;
        count += k == shape.size;
    }
    return count;
}

enum drawing draw_regions(const struct puzzle *blank, struct rules *rules,
                          struct workshop *workshop)
{
    enum { ROUNDS = 16, MOST_ROUNDS = 64, BUDGET = 30 };
    const struct shape shape = blank->shape;
    const unsigned cells = shape_cells(shape);
    uint8_t *regions = arena_take(workshop->arena, cells), before[MAX_VARIANT_CELLS];
    if (!(rules->regions = regions))
        return DRAWING_NO_MEMORY;
    for (unsigned cell = 0; cell < cells; cell++)
        regions[cell] = (uint8_t)unit_of(shape, BOX, cell);
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        if (round >= ROUNDS && count_whole_boxes(shape, regions) <= shape.size / 10U)
            return DRAWING_DONE;
        memcpy(before, regions, cells);
        for (unsigned trades = 0, tries = 0; trades < 3 && tries < 10 * cells; tries++)
            trades += try_trade(shape, regions, &workshop->random);
        const struct glance glance = glance_at(blank, 1, BUDGET, workshop->turn, NULL);
        if (glance.out_of_memory)
            return DRAWING_NO_MEMORY;
        if (!glance.solutions)
            memcpy(regions, before, cells);
    }
    return DRAWING_FAILED;
}
