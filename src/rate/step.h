/* One deduction, and the rules that find them. */
#pragma once

#include "base/text.h"
#include "rate/board.h"

struct step {
    bool places; /* `digit` in `cell`; otherwise it removes candidates */
    unsigned cell, digit;
    cell_set removed[9];
    unsigned surcharge;  /* tenths that its length or size adds to the technique's rating */
    struct text *reason; /* NULL if nobody will read it */
};

/* A rule fills in the step and returns true if it applies. `variant` comes from the table of
 * techniques. */
typedef bool rule(const struct board *board, unsigned variant, struct step *step);

enum { IN_BOX, IN_LINE, DIRECT = 16 };

rule find_last_cell, find_naked_single;
rule find_hidden_single;        /* IN_BOX or IN_LINE */
rule find_locked;               /* IN_BOX for pointing, IN_LINE for claiming; may be DIRECT */
rule find_naked_set, find_fish; /* the size */
rule find_hidden_set;           /* the size; may be DIRECT */
rule find_xy_wing;              /* the candidates of the pivot */
rule find_set_wing;             /* the cells in all */
rule find_unique_loop;          /* the most cells */
rule find_last_trivalue, find_by_trial;

enum link_pattern { SKYSCRAPER, KITE, TURBOT_FISH, GROUPED_LINKS, THREE_LINKS, FOUR_LINKS };
rule find_strong_links;

enum { CHAIN_OF_ONE_DIGIT = 1, CHAIN_BRANCHES = 2 };
rule find_chain;

/*
 * Adds to the step's reason. In the format, %c takes a cell, %u a unit, %d a digit, %n a number,
 * %D a nine_set of digits and %C a cell_set.
 */
void explain(struct step *step, const char *format, ...);
/* Ends the reason with what follows from it. */
void explain_outcome(struct step *step);

static inline bool step_place(struct step *step, unsigned cell, unsigned digit)
{
    step->cell = cell;
    step->digit = digit;
    return step->places = true;
}

/* Removes those of the digits that those cells have; false if they have none. */
static inline bool step_remove(struct step *step, const struct board *board, cell_set cells,
                               unsigned digits)
{
    cell_set any = 0;
    EACH_OF_NINE (digit, digits)
        any |= step->removed[digit] |= board->cells[digit] & cells;
    return any != 0;
}
