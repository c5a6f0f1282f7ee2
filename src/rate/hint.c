#include "rate/hint.h"

#include "rate/assess.h"
#include "rate/general/route.h"

static struct cell_bits bits_of(cell_set cells)
{
    return (struct cell_bits){{(uint64_t)cells, (uint64_t)(cells >> 64)}};
}

/* Takes the next step by the rules for 9x9, and restates it as a move on that grid. */
static bool find_on_path(struct path *path, const struct pencil_grid *grid,
                         struct route_step *found, struct text *reason)
{
    struct path_step taken;
    reason->length = 0;
    if (!path_advance(path, &taken, reason))
        return false;
    struct move *move = &found->move;
    move_begin(move, grid, NULL, NULL);
    if (taken.step.places)
        move_place(move, taken.step.cell, taken.step.digit);
    for (unsigned digit = 0; digit < 9; digit++)
        move_remove_from_all(move, bits_of(taken.step.removed[digit]), digit);
    move->named = bits_of(taken.step.named);
    move->housed = bits_of(taken.step.housed);
    found->technique = taken.technique;
    found->tenths = taken.tenths;
    return true;
}

/* Adds a filled cell that keeps the digit out of that cell, unless one is named already. */
static void name_obstacle(struct move *move, unsigned cell, unsigned digit)
{
    unsigned obstacle = NO_CELL;
    EACH_CELL_IN (other, &move->grid->geometry->around[cell].sees)
        if (move->grid->values[other] == digit + 1 &&
            (obstacle == NO_CELL || bits_have(&move->named, other)))
            obstacle = other;
    if (obstacle != NO_CELL)
        bits_add(&move->named, obstacle);
}

/* A single's sentence does not name the digits that force it, but its diagram shows them. */
static void name_what_forces(struct route_step *step)
{
    struct move *move = &step->move;
    if (step->technique->seek == seek_naked_single)
        EACH_BIT (digit, every_value(move->grid->geometry->puzzle.shape) & ~(1U << move->digit))
            name_obstacle(move, move->cell, (unsigned)digit);
    if (step->technique->seek == seek_hidden_single)
        EACH_CELL_IN (cell, &move->housed)
            if (!move->grid->values[cell])
                name_obstacle(move, cell, move->digit);
}

static bool hand_over(struct route_step *step, struct span text, hint_taker *take, void *context)
{
    const struct move *move = &step->move;
    const struct pencil_grid *grid = move->grid;
    struct diagram_cell cells[MAX_CELLS];
    name_what_forces(step);
    for (unsigned cell = 0; cell < grid->geometry->cell_count; cell++)
        cells[cell] =
            (struct diagram_cell){grid->digits[cell], move->removed[cell], grid->values[cell],
                                  .involvement = bits_have(&move->named, cell)    ? FORCES_IT
                                                 : bits_have(&move->housed, cell) ? IN_ITS_HOUSE
                                                                                  : UNINVOLVED};
    if (move->places)
        cells[move->cell].placed = (uint8_t)(move->digit + 1);
    return take(context,
                &(struct hint){step->technique->name, step->tenths, text, move->places, cells});
}

/* The route keeps the grid for the diagrams, whichever rules find the steps. */
enum halt find_hints(const struct puzzle *puzzle, const uint8_t *solution, struct turn *turn,
                     hint_taker *take, void *context)
{
    struct route route;
    struct path path;
    struct route_step step;
    struct text text = {0};
    const bool on_path = suits_9x9_rules(puzzle);
    route_start(&route, puzzle, solution, (struct rating_terms){.ceiling = NO_CEILING}, turn);
    if (on_path) {
        path_start(&path, puzzle->cells, solution, NO_CEILING, turn);
        board_restrict(&path.board, puzzle->candidates);
    }
    while ((on_path ? find_on_path(&path, &route.grid, &step, &text)
                    : route_find(&route, &step, &text)) &&
           !text.failed && hand_over(&step, text_span(&text), take, context))
        move_apply(&step.move, &route.grid);
    const enum halt halt = on_path ? path.assessment.halt : route.assessment.halt;
    const bool failed = text.failed;
    text_free(&text);
    return failed ? OUT_OF_MEMORY : halt;
}
