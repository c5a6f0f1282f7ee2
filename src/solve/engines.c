#include "solve/engines.h"

#include <stddef.h>

const char *const method_names[] = {
    [METHOD_AUTO] = "auto",
    [METHOD_BACKTRACKING] = "backtracking",
    [METHOD_CSP] = "csp",
    [METHOD_CSP_HEURISTICS] = "csp-heuristics",
    [METHOD_LOCAL_SEARCH] = "local-search",
    [METHOD_COUNT] = NULL,
};

engine *engine_for(enum method method, const struct puzzle *puzzle, bool plentiful)
{
    static engine *const engines[] = {
        [METHOD_AUTO] = search_general,
        [METHOD_BACKTRACKING] = search_backtracking,
        [METHOD_CSP] = search_csp,
        [METHOD_CSP_HEURISTICS] = search_csp_heuristics,
        [METHOD_LOCAL_SEARCH] = search_local,
    };
    if (puzzle->rules)
        return method == METHOD_AUTO ? search_variant : NULL;
    if (puzzle->candidates && method == METHOD_LOCAL_SEARCH)
        return NULL; /* its swaps know only of clues */
    if (method != METHOD_AUTO || !lanes_may_take(puzzle))
        return engines[method];
    if (plentiful)
        return search_bands_or_lanes;
    return puzzle->candidates ? search_marks : search_clues;
}
