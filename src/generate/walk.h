/*
 * Classic 9x9 puzzles with fewer clues than thinning ever leaves. A walk goes from puzzle to puzzle
 * by exchanging one clue for another, and goes down whenever that makes some clue needless.
 */
#pragma once

#include "generate/draft.h"

/*
 * Turns a thinned draft without symmetry into a puzzle that is approved of, with a solution of its
 * own, or else abandons it. The outcome follows from the draft alone, but is worthless if the turn
 * ends. False if memory has run out.
 */
bool walk_down(struct draft *draft, const struct thinning *thinning, struct turn *turn);
