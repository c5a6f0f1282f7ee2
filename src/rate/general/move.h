/* One deduction on a grid, and the rules that find them. */
#pragma once

#include "base/turn.h"
#include "rate/general/pencil_grid.h"

struct move {
    const struct pencil_grid *grid; /* as it is before the move */
    struct turn *turn;              /* a long search gives up when it ends */
    struct text *reason;            /* NULL if nobody will read it */

    bool places, removes; /* `digit` in `cell`, or else candidates */
    unsigned cell, digit;
    members removed[MAX_CELLS];
    unsigned surcharge; /* tenths that its length or size adds to the technique's rating */
    /* What the reason speaks of: cells by name, and the cells of houses. */
    struct cell_bits named, housed;
};

/* Fills in the move and returns true if it applies. The table of techniques gives `variant`. */
typedef bool general_rule(const struct pencil_grid *grid, unsigned variant, struct move *move);

general_rule seek_last_cell, seek_hidden_single, seek_naked_single, seek_locked, seek_common_peers;
general_rule seek_naked_set, seek_hidden_set, seek_fish, seek_leftovers;
general_rule seek_last_cell_of_cage, seek_sole_combination, seek_combinations, seek_permutations;
general_rule seek_locked_in_cage, seek_blocked_combination;
general_rule seek_innie_or_outie, seek_innies_and_outies, seek_innie_outie_difference;
general_rule seek_two_links, seek_three_links, seek_x_chain, seek_xy_wing, seek_y_chain;
general_rule seek_mixed_chain, seek_contradiction;

/* Makes it a move that does nothing yet. */
void move_begin(struct move *move, const struct pencil_grid *grid, struct turn *turn,
                struct text *reason);
void move_apply(const struct move *move, struct pencil_grid *grid);

/* These return whether the move now does anything. Absent candidates are passed over. */
bool move_place(struct move *move, unsigned cell, unsigned digit);
bool move_remove(struct move *move, unsigned cell, members digits);
bool move_remove_from_all(struct move *move, struct cell_bits cells, unsigned digit);

/*
 * Adds to the reason. In the format, %c takes a cell, %d a digit, %n a number, %s a string, %D a
 * set of digits and %h a house's index. These take pointers: %C to a set of cells, %A to an area
 * and %K to a cage's rule.
 */
void tell(struct move *move, const char *format, ...);
/* Ends the reason with what follows from it. */
void tell_outcome(struct move *move);
