/* Rating any puzzle that the techniques know. It must have exactly one solution. */
#pragma once

#include "rate/rate.h"

/* Its rules are houses, cages and chess moves, in any size and with any pencil marks. */
static inline bool can_be_rated(const struct puzzle *puzzle)
{
    return geometry_knows(puzzle->rules);
}

/* Whether it goes to the rules that are written for 9x9, which are quicker and know more. */
bool suits_9x9_rules(const struct puzzle *puzzle);

struct assessment assess(const struct puzzle *puzzle, const uint8_t *solution,
                         struct rating_terms terms, struct turn *turn);
/* The same by the general rules, whatever the puzzle. */
struct assessment assess_generally(const struct puzzle *puzzle, const uint8_t *solution,
                                   struct rating_terms terms, struct turn *turn);
/* Quicker than rating, since no level needs a chain to be told. False too if the turn ends. */
bool has_level(const struct puzzle *puzzle, const uint8_t *solution, enum level level,
               struct turn *turn);
