/*
 * Levels and hints for classic puzzles of any size. Singles, locked candidates, subsets and fish
 * carry over from 9x9, with their names, order and ratings. Where none applies, a cell is filled by
 * trial and error, which rates above them all. The puzzle must have exactly one solution.
 */
#pragma once

#include "grid/puzzle.h"
#include "rate/hint.h"

/* As assess_puzzle(). */
struct assessment assess_any_size(const struct puzzle *puzzle, const uint8_t *solution,
                                  unsigned ceiling, struct turn *turn);
/* As find_hints(). */
enum halt find_hints_any_size(const struct puzzle *puzzle, const uint8_t *solution,
                              struct turn *turn, hint_taker *take, void *context);
bool carries_over(const struct technique *technique);

enum { TRIAL_TENTHS = 55 };

/* By the fuller scale for a 9x9, and by this one for the rest. */
static inline struct assessment assess_classic(const struct puzzle *puzzle, const uint8_t *solution,
                                               unsigned ceiling, struct turn *turn)
{
    return puzzle_is_classic_9x9(puzzle) ? assess_puzzle(puzzle->cells, solution, ceiling, turn)
                                         : assess_any_size(puzzle, solution, ceiling, turn);
}
