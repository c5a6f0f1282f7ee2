#include "generate/draft.h"

#include "grid/records.h"

const char *const symmetry_names[] = {"none", "rotate180", "rotate90", "mirror",
                                      "flip", "diagonal",  NULL};

unsigned image_of(const struct draft *draft, unsigned cell)
{
    if (draft->symmetry == SYMMETRY_NONE)
        return cell;
    const unsigned size = draft->puzzle.shape.size, last = size - 1;
    const unsigned row = cell / size, column = cell % size;
    const unsigned images[] = {
        [SYMMETRY_ROTATE_180] = size * (last - row) + last - column,
        [SYMMETRY_ROTATE_90] = size * column + last - row,
        [SYMMETRY_MIRROR] = size * row + last - column,
        [SYMMETRY_FLIP] = size * (last - row) + column,
        [SYMMETRY_DIAGONAL] = size * column + row,
    };
    return images[draft->symmetry];
}

static bool is_first_of_orbit(const struct draft *draft, unsigned cell)
{
    unsigned image = image_of(draft, cell);
    while (image > cell)
        image = image_of(draft, image);
    return image == cell;
}

bool draft_init(struct draft *draft, const struct puzzle *puzzle, uint8_t *solution,
                enum symmetry symmetry, struct random *random, struct arena *arena)
{
    const unsigned cells = shape_cells(puzzle->shape);
    uint16_t *order = arena_take_aligned(arena, cells * sizeof *order + cells + CELLS_SLACK);
    if (!order)
        return false;
    *draft = (struct draft){*puzzle, solution, .symmetry = symmetry, .first = order, .next = order};
    draft->puzzle.cells = memcpy(order + cells, puzzle->cells, cells);
    unsigned count = 0;
    for (unsigned cell = 0; cell < cells; cell++) {
        draft->clues += puzzle->cells[cell] != 0;
        if (is_first_of_orbit(draft, cell))
            order[count++] = (uint16_t)cell;
    }
    draft->end = order + count;
    for (; count > 1; count--) {
        const unsigned other = random_below(random, count);
        const uint16_t last = order[count - 1];
        order[count - 1] = order[other];
        order[other] = last;
    }
    return true;
}

static void put_back(struct draft *draft)
{
    for (unsigned i = 0; i < draft->removed_count; i++)
        draft->puzzle.cells[draft->removed[i]] = draft->solution[draft->removed[i]];
    draft->clues += draft->removed_count;
}

static void remove_orbit(struct draft *draft, unsigned first)
{
    unsigned cell = first;
    draft->removed_count = 0;
    do {
        if (draft->puzzle.cells[cell])
            draft->removed[draft->removed_count++] = (uint16_t)cell;
        draft->puzzle.cells[cell] = 0;
    } while ((cell = image_of(draft, cell)) != first);
    draft->clues -= draft->removed_count;
}

/* False if there is no more to try. */
static bool remove_next_orbit(struct draft *draft)
{
    while (draft->next < draft->end && draft->clues > draft->enough) {
        remove_orbit(draft, *draft->next++);
        if (draft->removed_count && draft->clues >= draft->fewest)
            return true;
        put_back(draft);
    }
    return false;
}

/* One pass is enough: a clue that is needed stays so, whatever else is taken out. */
static bool thin_in_rounds(struct draft **active, struct record *probes, size_t count,
                           const struct thinning *thinning, struct turn *turn)
{
    const struct solve_options options = {.kernel = thinning->kernel, .limit = 2};
    uint8_t unread_solution[MAX_CELLS + CELLS_SLACK];
    bool has_memory = true;
    while (count && has_memory && turn_goes_on(turn)) {
        size_t asked = 0;
        for (size_t i = 0; i < count; i++) {
            if (!remove_next_orbit(active[i]))
                continue;
            probes[asked] = blank_record;
            probes[asked].puzzle = active[i]->puzzle;
            probes[asked].result.solution = unread_solution;
            active[asked++] = active[i];
        }
        count = asked;
        has_memory = solve_here(turn, &options, probes, count);
        for (size_t i = 0; i < count; i++) {
            if (probes[i].result.status != STATUS_UNIQUE ||
                (thinning->approves && !thinning->approves(thinning->context, active[i], turn)))
                put_back(active[i]);
            if (probes[i].result.message)
                free(probes[i].result.message);
        }
    }
    return has_memory;
}

bool thin_drafts(struct draft *drafts, size_t count, const struct thinning *thinning,
                 struct turn *turn)
{
    if (count == 0)
        return true;
    struct draft **active = reallocarray(NULL, count, sizeof(struct draft *));
    struct record *probes = reallocarray(NULL, count, sizeof *probes);
    for (size_t i = 0; active && i < count; i++)
        active[i] = &drafts[i];
    const bool thinned = active && probes && thin_in_rounds(active, probes, count, thinning, turn);
    free(probes);
    free(active);
    return thinned;
}

void thicken_draft(struct draft *draft, unsigned most, approval *approves, const void *context,
                   struct turn *turn)
{
    for (const uint16_t *orbit = draft->first; orbit < draft->end && draft->clues < draft->aim;
         orbit++) {
        if (draft->puzzle.cells[*orbit])
            continue;
        for (unsigned cell = *orbit; !draft->puzzle.cells[cell]; cell = image_of(draft, cell)) {
            draft->puzzle.cells[cell] = draft->solution[cell];
            draft->clues++;
        }
        if (draft->clues > most || !approves(context, draft, turn))
            remove_orbit(draft, *orbit);
    }
}
