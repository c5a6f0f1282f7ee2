/* Whether a rule's mark tells a reader all: it does not where marks overlap, or cells lie apart. */
#pragma once

#include "grid/rules.h"

enum __attribute__((packed)) showing { SHOWN_BY_MARK, SHOWN_BOTH_WAYS, SHOWN_IN_WORDS };

/* One for each of the puzzle's rules. */
void choose_showings(const struct puzzle *puzzle, enum showing *showings);
/* Whether one can walk between any two of the cells without leaving them. */
bool are_joined(struct shape shape, const uint8_t *cells, unsigned count);

/* A grid of prime size has none but its rows, unless they are given. */
static inline bool has_regions(const struct puzzle *puzzle)
{
    return puzzle->shape.box_rows > 1 || (puzzle->rules && puzzle->rules->regions);
}
