/*
 * The engine for long counts of 9x9 puzzles. It splits a branch until its tables fit, and counts
 * each part as a sum of products (product.h). A split confines a digit to some columns of a box,
 * which divides the signatures and keeps the fillings of each together.
 */
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/bands/product.h"
#include "solve/engines.h"
#include "solve/general/cover.h"
#include "solve/trial.h"

/* In the forecast's nanoseconds. */
#define LONGEST_PART 2e7F      /* a part cannot be shared once it is begun */
#define LONGEST_LAST_PART 6e6F /* while it lasts, there is no branch for an idle thread */
#define SHORTEST_SHARE 1.5e6F
#define LANES_START 5e5F /* to fill the lanes, and to drain them */
#define LANES_PER_SOLUTION 25.0F

/* Each split takes one of its three columns from a digit in a box. */
enum { MOST_SPLITS = 9 * 9 * 2 };

struct counter {
    struct search *search;
    struct meter meter;
    bool transposed; /* the branches here, against those of the search */
    bool asked_to_share, stopped;
    unsigned bottom, top; /* branches wait from `bottom` up to `top`, which is being counted */
    candidates branches[MOST_SPLITS + 1][81];
    struct survey survey;
    struct cover cover;
    struct product product;
};

static void copy_branch(candidates *to, const candidates *from, bool transposing)
{
    for (unsigned cell = 0; cell < 81; cell++)
        to[cell] = from[transposing ? transposed_cell(cell) : cell];
}

/* Propagates the top branch and surveys it. False if it plainly has no solution, or on a stop. */
static bool examine(struct counter *counter)
{
    uint32_t state[CONSTRAINT_KINDS * 81];
    cover_load(&counter->cover, state, counter->branches[counter->top]);
    return cover_propagate(&counter->cover, state) == NO_CONFLICT &&
           survey_take(&counter->survey, state, &counter->meter);
}

static bool report(struct meter *meter)
{
    struct counter *counter = CONTAINER_OF(meter, struct counter, meter);
    struct search *search = counter->search;
    const uint64_t solutions = meter->solutions;
    meter->solutions = meter->steps = 0;
    const bool wanted = solutions == 0 || search->found(search, NULL, solutions);
    const enum order order = wanted ? search->poll(search) : ORDER_STOP;
    counter->stopped = order == ORDER_STOP;
    counter->asked_to_share = order == ORDER_SHARE;
    if (counter->asked_to_share && counter->bottom < counter->top) {
        candidates branch[81];
        copy_branch(branch, counter->branches[counter->bottom], counter->transposed);
        counter->bottom += search->give(search, branch);
        counter->asked_to_share = false;
    }
    return !counter->stopped;
}

/* The box with the most partitions, in the band whose table is the most trouble. */
static void choose_box(const struct survey *survey, const struct forecast *forecast, unsigned *band,
                       unsigned *stack)
{
    float most = 0;
    for (unsigned box = 0; box < 9; box++) {
        const unsigned partitions = survey->stacks[box % 3].box[box / 3].count;
        const float trouble = forecast->tabulating[box / 3] * (float)partitions;
        if (partitions > 1 && trouble > most) {
            most = trouble;
            *band = box / 3;
            *stack = box % 3;
        }
    }
}

/* A digit with two columns is best: fixing it tends to fix it in the other bands too. */
static candidates choose_digit(const struct chute_box *box, unsigned *column)
{
    uint32_t used = 0;
    for (unsigned i = 0; i < box->count; i++)
        used |= box->used[i];
    const uint32_t left = digits_in_line(used, 0), middle = digits_in_line(used, 1),
                   right = digits_in_line(used, 2);
    const uint32_t in_three = left & middle & right,
                   in_two = ((left & middle) | (right & (left | middle))) ^ in_three;
    const candidates digit = 1U << lowest_bit(in_two ? in_two : in_three);
    *column = left & digit ? 0 : 1;
    return digit;
}

/* Goes on with a digit in one column of a box; its other columns wait. */
static void split(struct counter *counter, const struct forecast *forecast)
{
    const struct survey *survey = &counter->survey;
    unsigned band = 0, stack = 0, column;
    choose_box(survey, forecast, &band, &stack);
    const candidates digit = choose_digit(&survey->stacks[stack].box[band], &column);
    candidates *others = counter->branches[counter->top++],
               *guess = counter->branches[counter->top];
    copy_branch(others, survey->cells, false);
    copy_branch(guess, survey->cells, false);
    for (unsigned k = 0; k < 9; k++)
        (k % 3 == column ? others : guess)[cell_of_box(band, stack, k / 3, k % 3)] &= ~digit;
    counter->search->guesses++;
}

static bool should_split(const struct counter *counter, const struct forecast *forecast)
{
    const struct chute *stacks = counter->survey.stacks;
    if (stacks[0].triples == 1 && stacks[1].triples == 1 && stacks[2].triples == 1)
        return false;
    const float longest = counter->asked_to_share           ? SHORTEST_SHARE
                          : counter->bottom == counter->top ? LONGEST_LAST_PART
                                                            : LONGEST_PART;
    return !product_fits(&counter->survey) || forecast_time(forecast) > longest;
}

/* Counts the top branch or splits it. False if that was the last, or on a stop. */
static bool advance(struct counter *counter)
{
    if (examine(counter) && report(&counter->meter)) {
        const struct forecast forecast = survey_forecast(&counter->survey);
        if (should_split(counter, &forecast)) {
            split(counter, &forecast);
            return report(&counter->meter);
        }
        product_count(&counter->product, &counter->survey, forecast.sparsest_band, &counter->meter);
    }
    if (counter->stopped || !report(&counter->meter) || counter->top == counter->bottom)
        return false;
    counter->top--;
    return true;
}

static enum ending explore(struct counter *counter)
{
    while (advance(counter))
        continue;
    return counter->stopped ? ENDING_STOPPED : ENDING_EXHAUSTED;
}

/* Products show no solution, so a search of its own finds one. They count it with the rest. */
static enum ending show_one_and_explore(struct counter *counter)
{
    struct search *search = counter->search;
    if (search->shown_one)
        return explore(counter);
    struct trial trial = {.engine = search_general, .limit = 1, .budget = UINT64_MAX};
    const enum trial_outcome outcome = trial_run(&trial, search);
    if (outcome != TRIAL_DECIDED || trial.solutions == 0)
        return trial_ending(outcome);
    return trial_show(&trial, search) ? explore(counter) : ENDING_STOPPED;
}

/* Turns the grid whichever way is quicker to count, and returns the forecast for that. */
static struct forecast orient(struct counter *counter)
{
    const struct forecast upright = survey_forecast(&counter->survey);
    survey_transpose(&counter->survey);
    const struct forecast transposed = survey_forecast(&counter->survey);
    counter->transposed = forecast_time(&transposed) < forecast_time(&upright);
    if (!counter->transposed)
        survey_transpose(&counter->survey);
    copy_branch(counter->branches[0], counter->survey.cells, false);
    return counter->transposed ? transposed : upright;
}

static bool lanes_are_quicker(const struct forecast *forecast, uint64_t limit)
{
    const float wanted = MIN(forecast->solutions, (float)limit), whole = forecast_time(forecast);
    const float time = MIN(whole, LONGEST_PART + whole * (wanted / forecast->solutions));
    return time > LANES_START && LANES_PER_SOLUTION * wanted < time;
}

static enum ending count(struct search *search, bool may_use_lanes)
{
    struct counter *counter = malloc(sizeof *counter);
    if (!counter)
        return ENDING_NO_MEMORY;
    memset(counter, 0, offsetof(struct counter, branches));
    counter->search = search;
    counter->meter.report = report;
    survey_init(&counter->survey);
    cover_init(&counter->cover, search->shape);
    copy_branch(counter->branches[0], search->branch, false);

    enum ending ending = ENDING_EXHAUSTED;
    bool use_lanes = false;
    if (examine(counter)) {
        const struct forecast forecast = orient(counter);
        use_lanes = may_use_lanes && lanes_are_quicker(&forecast, search->limit);
        if (!use_lanes)
            ending = show_one_and_explore(counter);
    } else if (counter->stopped) {
        ending = ENDING_STOPPED;
    }
    free(counter);
    return use_lanes ? search_lanes(search) : ending;
}

enum ending search_bands(struct search *search)
{
    return count(search, false);
}

enum ending search_bands_or_lanes(struct search *search)
{
    return search->listing ? search_lanes(search) : count(search, true);
}
