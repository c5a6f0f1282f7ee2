/* A branch seen as six chutes, and the forecasts of work and solutions that follow from them. */
#pragma once

#include "solve/bands/chute.h"
#include "solve/bands/meter.h"
#include "solve/search.h"

enum { MOST_TRIPLES = 8192 }; /* a stack with more must be split before it can be counted */

/* Box x of band y is box y of stack x. */
struct survey {
    struct catalog catalog;
    candidates cells[81];
    struct chute bands[3], stacks[3];
    uint32_t box_fillings[3][3]; /* by band and stack, for each box by itself */
};

/* Times are in nanoseconds on a processor of today; only their ratios matter. */
struct forecast {
    float solutions;
    float tabulating[3]; /* by band */
    float multiplying, splitting;
    unsigned sparsest_band; /* with the fewest fillings for each signature */
};

void survey_init(struct survey *survey);
/* Cheapest for a branch that is much like the one before. False if it plainly has no solution, or
 * if the meter has said stop. */
bool survey_take(struct survey *survey, const candidates *branch, struct meter *meter);
/* Makes it the survey of the transposed branch. */
void survey_transpose(struct survey *survey);

struct forecast survey_forecast(const struct survey *survey);

static inline unsigned transposed_cell(unsigned cell)
{
    return cell % 9 * 9 + cell / 9;
}

static inline float forecast_time(const struct forecast *forecast)
{
    return forecast->tabulating[0] + forecast->tabulating[1] + forecast->tabulating[2] +
           forecast->multiplying + forecast->splitting;
}

/* A signature is a partition by columns for each box of a band. */
static inline uint64_t count_signatures(const struct chute stacks[3], unsigned band)
{
    return (uint64_t)stacks[0].box[band].count * stacks[1].box[band].count *
           stacks[2].box[band].count;
}

static inline unsigned cell_of_box(unsigned band, unsigned stack, unsigned row, unsigned column)
{
    return 27 * band + 3 * stack + 9 * row + column;
}
