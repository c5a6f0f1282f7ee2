/* A grid of any size with its pencil marks, and the step that is being taken on it. */
#pragma once

#include "grid/puzzle.h"
#include "rate/hint.h"

/* Bit k stands for the k-th digit, or for the k-th cell of a unit. Both count from 0. */
typedef uint32_t members;

struct sheet {
    struct puzzle puzzle;
    unsigned size, empty;
    /* Units are numbered as in grid/shape.h. */
    uint16_t cell_at[UNIT_KINDS * MAX_SIZE][MAX_SIZE];
    struct {
        uint8_t unit, place;
    } in[MAX_CELLS][UNIT_KINDS];
    members digits[MAX_CELLS];                       /* none for a filled cell */
    members places[UNIT_KINDS * MAX_SIZE][MAX_SIZE]; /* of each digit in each unit */

    /* The step. The most that one removes is a jellyfish's four lines. */
    struct hint_mark marks[4 * MAX_SIZE];
    unsigned mark_count;
    bool places_digit;   /* else its marks are removed */
    struct text *reason; /* NULL if nobody will read it */
};

void sheet_init(struct sheet *sheet, const struct puzzle *puzzle, struct text *reason);

/* These note a part of the step. The second returns whether the cell has any of the digits. */
bool sheet_place(struct sheet *sheet, unsigned cell, unsigned digit);
bool sheet_remove(struct sheet *sheet, unsigned cell, members digits);
/* Ends the reason with what follows from it, and changes the pencil marks. */
void sheet_take_step(struct sheet *sheet);

/*
 * Adds to the reason. %c takes a cell, %u a unit, %D a set of digits, %N a set of lines, and %C a
 * unit and a set of its places.
 */
void sheet_explain(struct sheet *sheet, const char *format, ...);

/* Fills in the step and returns true if it applies. `variant` comes from the table
 * of techniques. */
typedef bool sheet_rule(struct sheet *sheet, unsigned variant);
/* The like of a rule for 9x9, or NULL if it has none. */
sheet_rule *sheet_rule_for(rule *for_9x9);

static inline unsigned count_of(members set)
{
    return (unsigned)__builtin_popcount(set);
}

static inline unsigned first_of(members set)
{
    return (unsigned)__builtin_ctz(set);
}

static inline bool is_one(members set)
{
    return set && !(set & (set - 1));
}
