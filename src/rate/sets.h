/* Naked sets, hidden sets and fish are one idea: n things that have only n options among them. */
#pragma once

#include "rate/board.h"

struct set_search {
    const nine_set *options; /* of each of nine things; one with none is passed over */
    unsigned members,
        spread; /* how many things to choose, and how many options they must have in all */
    unsigned chosen, covered; /* the set just found */
    unsigned depth, next[9], covered_at[9];
};

/* `given` are options that count as covered from the start. */
static inline struct set_search sets_of(const nine_set *options, unsigned members, unsigned spread,
                                        unsigned given)
{
    return (struct set_search){
        .options = options, .members = members, .spread = spread, .covered_at = {given}};
}

static inline bool next_set(struct set_search *search)
{
    for (;;) {
        const unsigned depth = search->depth, thing = search->next[depth]++;
        if (thing == 9) {
            if (search->depth-- == 0)
                return false;
            continue;
        }
        const unsigned covered = search->covered_at[depth] | search->options[thing];
        if (!search->options[thing] || size_of_nine(covered) > search->spread)
            continue;
        if (depth + 1 < search->members) {
            search->next[++search->depth] = thing + 1;
            search->covered_at[search->depth] = covered;
        } else if (size_of_nine(covered) == search->spread) {
            search->covered = covered;
            search->chosen = 0;
            for (unsigned i = 0; i <= depth; i++)
                search->chosen |= 1U << (search->next[i] - 1);
            return true;
        }
    }
}

/* The candidates of a unit's cells, by place; none for the cells in `except`. */
static inline void digits_by_place(const struct board *board, unsigned unit, cell_set except,
                                   nine_set digits[9])
{
    for (unsigned place = 0; place < 9; place++)
        digits[place] =
            except >> cell_at(unit, place) & 1 ? 0 : board->digits[cell_at(unit, place)];
}
