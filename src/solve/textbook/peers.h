/* What the textbook methods share: the constraint graph, and a look at the clock. */
#pragma once

#include "solve/search.h"

enum { MAX_PEERS = 3 * (MAX_SIZE - 1) };

/* For each cell, the others in its row, column and box. */
struct peers {
    unsigned count;
    uint16_t of[MAX_CELLS][MAX_PEERS];
};

void peers_init(struct peers *peers, struct shape shape);

/* Counts a guess; false if it is time to stop. */
static inline bool may_guess(struct search *search)
{
    enum { GUESSES_BETWEEN_POLLS = 64 };
    return ++search->guesses % GUESSES_BETWEEN_POLLS != 0 || search->poll(search) != ORDER_STOP;
}
