/* Whether a grid as read is a puzzle or an error. A wrong reading is far worse than a refusal. */
#pragma once

#include "vision/judge/drawing.h"

/* Returns false for what is hardly a Sudoku, such as a crossword or a part of the next grid. That
 * is an error too, but one to report only if the file has nothing better. */
bool give_verdict(enum extent extent, const struct guesses *guesses, const struct drawing *drawing,
                  struct finding *finding);
