#pragma once

#include "solve/search.h"

enum method {
    METHOD_AUTO,
    METHOD_BACKTRACKING,
    METHOD_CSP,
    METHOD_CSP_HEURISTICS,
    METHOD_LOCAL_SEARCH,
    METHOD_COUNT,
};

/* By enum method, with a NULL after the last. */
extern const char *const method_names[];

/* For 9x9 only. The bands cannot list solutions. The last takes the likelier to be quick. */
engine search_lanes, search_bands, search_bands_or_lanes;
/* For 9x9 puzzles of clues, and of pencil marks: they try the others. */
engine search_clues, search_marks;
engine search_general;
engine search_variant; /* the only one that honours `rules` */
engine search_backtracking, search_csp, search_csp_heuristics, search_local;

struct budgets {
    uint64_t restart;        /* conflicts before the first restart */
    uint64_t growth_divisor; /* each later run is longer by one part in this many */
    uint64_t sat;            /* conflicts with no solution before SAT takes over */
};

enum ending search_general_with(struct search *search, struct budgets budgets);

/* Guesses for each engine's first turn. Neither may be 0. */
struct marks_budgets {
    uint64_t general, lanes;
};

enum ending search_marks_with(struct search *search, struct marks_budgets budgets);

/* Whether the lanes engines can solve it. */
static inline bool lanes_may_take(const struct puzzle *puzzle)
{
    return puzzle->shape.size == 9 && !puzzle->rules;
}

/* `plentiful` says that the puzzle is known to have solutions to count. NULL if the method does not
 * know the puzzle's rules. */
engine *engine_for(enum method method, const struct puzzle *puzzle, bool plentiful);
