/*
 * A grid of any size as an exact cover. There are four kinds of constraint, each to be met by
 * exactly one candidate, and a state holds for each the set of candidates that can still meet it:
 *
 *   index  0                 cells                                      4 * cells
 *          | cell: its values | (row, value) | (column, value) | (box, value) |
 *
 * In the last three, bit k stands for the unit's k-th cell. The first part is thus a branch.
 */
#pragma once

#include "solve/search.h"

enum {
    CONSTRAINT_KINDS = 1 + UNIT_KINDS,
    MAX_CONSTRAINTS = CONSTRAINT_KINDS * MAX_CELLS,
    NO_CONFLICT = -1
};

/* A value, from 0, in a cell. */
struct choice {
    uint16_t cell, value;
};

struct cover {
    struct shape shape;
    unsigned cells, constraints;
    struct position {
        uint16_t constraint; /* for value 0 */
        uint16_t bit;
    } place[MAX_CELLS][UNIT_KINDS];
    uint16_t unit_cell[UNIT_KINDS * MAX_SIZE][MAX_SIZE];
    struct {
        uint8_t unit, value;
    } subject[MAX_CONSTRAINTS];
    /* By a cell's place in a unit: those in its box, or in a box its row and column. */
    uint32_t segment[CONSTRAINT_KINDS][MAX_SIZE];

    /* Constraints that are down to one candidate or none, and those that may have become locked. */
    unsigned single_count, touched_count;
    uint16_t singles[3 * MAX_CONSTRAINTS + 1];
    uint16_t touched[UNIT_KINDS * MAX_CELLS * (MAX_SIZE + 1)];
};

void cover_init(struct cover *cover, struct shape shape);
void cover_load(struct cover *cover, uint32_t *state, const candidates *branch);
void cover_place(struct cover *cover, uint32_t *state, struct choice choice);
void cover_remove(struct cover *cover, uint32_t *state, struct choice choice);
/* Follows up singles and locked candidates. Returns a constraint that cannot be met, or
 * NO_CONFLICT. */
int cover_propagate(struct cover *cover, uint32_t *state);

/* The candidate that one bit of a constraint stands for. */
static inline struct choice cover_choice(const struct cover *cover, unsigned constraint,
                                         unsigned bit)
{
    if (constraint < cover->cells)
        return (struct choice){(uint16_t)constraint, (uint16_t)bit};
    return (struct choice){cover->unit_cell[cover->subject[constraint].unit][bit],
                           cover->subject[constraint].value};
}
