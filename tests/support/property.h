/* The engines against the oracle. Free of cmocka, so that it also builds for other processors. */
#pragma once

#include "drive/solve.h"
#include "support/oracle.h"

struct record record_of(struct oracle_grid *puzzle, uint8_t *solution);
/* Solves them as a job in memory. Each needs room for a solution. False if the job fails. */
bool solve_and_wait(struct pool *pool, const struct solve_options *options, struct record *records,
                    size_t count);
/* Returns how many the pool gets wrong, and prints each. */
int count_disagreements(struct oracle_grid *puzzles, size_t count, struct solve_options options,
                        unsigned threads);
/* The same for random puzzles with from `least` to `most` blanks. */
int count_random_disagreements(struct shape shape, int least, int most, size_t count,
                               struct solve_options options, unsigned threads);
