/*
 * A board as the chain searches see it. Its candidates are numbered from 0, by cell and then digit.
 * Each is in four groups, and exactly one member of a group is true: groups 0-80 are the digits of
 * a cell, and group 81 + 9 * unit + digit is the places of a digit in a unit. Candidates that share
 * a group are rivals. A group with two members left is a strong link.
 */
#pragma once

#include "rate/board.h"
#include "rate/chain/candidates.h"

/* In the order in which the Explainer looks at them. */
enum group_kind { CELL_GROUP, BOX_GROUP, ROW_GROUP, COLUMN_GROUP, GROUP_KINDS };

enum { FIRST_UNIT_GROUP = 81, GROUPS = FIRST_UNIT_GROUP + 9 * UNITS, MAX_RIVALS = 28 };

/* Added to the options of a group whose true member is known. Two bits, so that the options never
 * look like a single one. */
enum { DECIDED = 0xc000 };

/* A candidate that is said to be true ("on") or false ("off"): twice its number, plus 1 if on. */
typedef uint16_t fact;

struct candidate {
    uint16_t groups[GROUP_KINDS];
    nine_set bits[GROUP_KINDS];  /* that stand for it among the options of those groups */
    uint16_t rivals[MAX_RIVALS]; /* in its cell, its box, the rest of its row, then of its column */
    uint8_t rival_count, cell_rival_count, cell, digit;
};

/* What is left of a board under some assumptions. It has no singles. */
struct position {
    candidate_set open; /* neither on nor off */
    uint16_t options[GROUPS];
};

struct graph {
    unsigned count;
    struct position whole;
    uint8_t empty_cells[UNITS], unplaced[9];
    uint16_t members[GROUPS][9]; /* by digit, or by place */
    struct candidate candidates[MAX_CANDIDATES];
    candidate_set in_group[GROUPS], rivals[MAX_CANDIDATES];
};

/* False if the board has more than MAX_CANDIDATES. */
bool graph_init(struct graph *graph, const struct board *board);

static inline fact fact_of(unsigned candidate, bool on)
{
    return (fact)(2 * candidate + on);
}

static inline unsigned candidate_of(fact claim)
{
    return claim / 2;
}

static inline bool is_on(fact claim)
{
    return claim % 2;
}

static inline unsigned unit_of_group(unsigned group)
{
    return (group - FIRST_UNIT_GROUP) / 9;
}

static inline unsigned digit_of_group(unsigned group)
{
    return (group - FIRST_UNIT_GROUP) % 9;
}

static inline enum group_kind kind_of_group(unsigned group)
{
    static const enum group_kind kinds[] = {CELL_GROUP, ROW_GROUP, COLUMN_GROUP, BOX_GROUP};
    return kinds[group / 81];
}

static inline unsigned open_options(const struct position *position, unsigned group)
{
    return position->options[group] & DECIDED ? 0 : position->options[group];
}

static inline unsigned first_member(const struct graph *graph, unsigned group, unsigned options)
{
    return graph->members[group][first_of_nine(options)];
}

/* What a fact takes from the position: its candidate if off, the rest of its cell if on. */
static inline candidate_set removed_by(const struct graph *graph, const struct position *position,
                                       fact claim)
{
    const unsigned candidate = candidate_of(claim);
    const candidate_set cell =
        set_and(graph->in_group[graph->candidates[candidate].cell], position->open);
    return is_on(claim) ? set_and(cell, graph->rivals[candidate])
                        : set_minus(cell, graph->rivals[candidate]);
}
