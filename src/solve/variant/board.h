/* What each cell may still hold, and the work that a change in that leaves to be done. */
#pragma once

#include "solve/search.h"
#include "solve/variant/model.h"

/* The same facts by cell and by value. All that a search must save before a guess. */
struct state {
    values cell[MAX_VARIANT_CELLS];
    struct whereabouts {
        struct cellset places; /* the cells that may hold the value, less those settled on it */
        uint64_t houses;       /* those in which it has not been settled */
    } value[MAX_VARIANT_SIZE];
};

struct board {
    struct state state;
    struct model *model;

    /* Cells that are down to one value, which their peers have yet to lose. */
    unsigned single_count;
    uint8_t singles[MAX_VARIANT_CELLS + 1];
    /* For each value, the houses in which it has lost a place. */
    unsigned shaken_values;
    uint64_t shaken_houses[MAX_VARIANT_SIZE];
    /* Cells whose constraints have yet to be woken. */
    struct cellset changed;

    /* Bit i of these sets of `words` words stands for the constraint order[i]; cheapest first. */
    unsigned count, words;
    uint64_t *awake, *watchers; /* the latter has a set for each cell */
    const struct constraint **order;

    uint64_t work; /* roughly, in propagators run */
};

/* False if that is a conflict already. */
bool board_load(struct board *board, struct model *model, const candidates *branch);
/* Takes up the model's constraints, all of them awake. False if memory has run out. */
bool board_watch(struct board *board);
void board_wake_all(struct board *board);
/* Draws every conclusion that the propagators can. False at a conflict. */
bool board_propagate(struct board *board);
/* Each wanted value must be in one of these cells, so it leaves all that see its places there. */
bool board_require(struct board *board, const uint8_t *cells, unsigned count, unsigned wanted);

/* Leaves the cell only values of `keep`. False if that leaves none. */
static inline bool board_narrow(struct board *board, unsigned cell, unsigned keep)
{
    const unsigned before = board->state.cell[cell], after = before & keep;
    if (after == before)
        return true;
    if (!after)
        return false;
    board->state.cell[cell] = (values)after;
    const uint64_t houses = board->model->houses_of[cell];
    EACH_BIT (bit, before ^ after) {
        cellset_remove(&board->state.value[bit].places, cell);
        board->shaken_houses[bit] |= houses;
    }
    board->shaken_values |= before ^ after;
    cellset_add(&board->changed, cell);
    board->singles[board->single_count] = (uint8_t)cell;
    board->single_count += at_most_one(after);
    return true;
}
