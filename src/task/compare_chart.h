/* The figure that `compare` draws: each method's guesses and time. */
#pragma once

#include "draw/chart.h"
#include "grid/piece.h"

/* What one method took on each puzzle. All zero is none. */
struct method_runs {
    struct text guesses, seconds; /* arrays of double */
    uint64_t timeouts;
    bool refused; /* some puzzle, which says nothing of its speed */
};

/* False if memory has run out. */
bool method_runs_add(struct method_runs *runs, const struct result *result, bool timed_out);
void method_runs_free(struct method_runs *runs);

/* Adds the method's bar, if it was tried at all. The runs are sorted. */
void chart_add_method(struct chart *chart, const char *name, const struct method_runs *runs);
/* Sets the headings and the caption. `puzzles` is the most that any method was run on. */
void chart_explain(struct chart *chart, size_t puzzles, const struct tally *tally);

static inline size_t count_runs(const struct method_runs *runs)
{
    return runs->seconds.length / sizeof(double);
}
