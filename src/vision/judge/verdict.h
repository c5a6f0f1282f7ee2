/* Whether a grid as read is a puzzle or an error. A wrong reading is far worse than a refusal. */
#pragma once

#include "vision/judge/drawing.h"

/* What a grid seems to be. That decides whether an error about it is worth reporting. */
enum standing {
    STANDING_STRAY,  /* hardly a Sudoku, such as a table, a crossword or a corner of a grid */
    STANDING_PIECE,  /* much of one, which the picture's border cuts off */
    STANDING_ANSWER, /* unreadable, and perhaps an answer: it is full, or its edges are unclear */
    STANDING_PUZZLE,
};

enum standing give_verdict(enum extent extent, const struct guesses *guesses,
                           const struct drawing *drawing, struct finding *finding);
