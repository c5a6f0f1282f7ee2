/* One deduction, and the rules that find them. */
#pragma once

#include "base/text.h"
#include "base/turn.h"
#include "rate/board.h"

/* Why a search ended before it had its answer. */
enum halt { NOT_HALTED, PAST_CEILING, TURN_ENDED, OUT_OF_MEMORY, TOO_MANY_CANDIDATES };

struct step {
    bool places; /* `digit` in `cell`; otherwise it removes candidates */
    unsigned cell, digit;
    cell_set removed[9];
    unsigned surcharge;  /* tenths that its length or size adds to the technique's rating */
    unsigned form;       /* of a rule that finds several techniques: which, from 0 */
    struct text *reason; /* NULL if nobody will read it */
    /* What the reason speaks of: cells by name, and the cells of units. */
    cell_set named, housed;
    /* The `cells` of the last board on which the rule did not apply, or NULL. A hard step changes
     * little, and the rule need look again only at what has changed. */
    const cell_set *failed_on;
    struct turn *turn;
    enum halt halt; /* set by a rule that cannot tell whether it applies */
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
rule find_aligned_exclusion;    /* the cells that are aligned */
rule find_bug, find_by_trial;

enum link_pattern {
    SKYSCRAPER,
    KITE,
    TURBOT_FISH,
    GROUPED_LINKS,
    THREE_LINKS,
    THREE_GROUPED_LINKS,
    FOUR_LINKS
};
rule find_strong_links;

enum static_form { X_CYCLE, Y_CYCLE, X_FORCING_CHAIN, MIXED_CYCLE, MIXED_FORCING_CHAIN };
rule find_static_chain;

/* What a branch may use. Those past NESTED_DYNAMIC are tried as a part of it. */
enum forcing {
    NISHIO,
    MULTIPLE,
    DYNAMIC_PLAIN,
    DYNAMIC_PLUS,
    NESTED_STATIC,
    NESTED_MULTIPLE,
    NESTED_DYNAMIC,
    NESTED_PLUS,
    TWICE_NESTED_STATIC,
    TWICE_NESTED_MULTIPLE,
};
rule find_forcing_chains, find_nested_dynamic_chains;

/*
 * Adds to the step's reason. In the format, %c takes a cell, %u a unit, %d a digit, %s a string,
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

static inline unsigned count_removals(const struct step *step)
{
    unsigned count = 0;
    for (unsigned digit = 0; digit < 9; digit++)
        count += step->removed[digit] ? count_cells(step->removed[digit]) : 0;
    return count;
}

static inline unsigned changed_digits(const struct step *step, const struct board *board)
{
    unsigned digits = step->failed_on ? 0 : ALL_NINE;
    for (unsigned digit = 0; step->failed_on && digit < 9; digit++)
        digits |= (unsigned)(step->failed_on[digit] != board->cells[digit]) << digit;
    return digits;
}

static inline cell_set changed_cells(const struct step *step, const struct board *board)
{
    cell_set cells = step->failed_on ? 0 : board->empty;
    for (unsigned digit = 0; step->failed_on && digit < 9; digit++)
        cells |= step->failed_on[digit] ^ board->cells[digit];
    return cells;
}
