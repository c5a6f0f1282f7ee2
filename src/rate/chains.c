/* The rules that need a chain. The searches are in chain/. */
#include "rate/chain/forcing.h"
#include "rate/chain/tell.h"

static bool take_fact(const struct graph *graph, fact claim, struct step *step)
{
    const struct candidate *candidate = &graph->candidates[candidate_of(claim)];
    if (is_on(claim))
        return step_place(step, candidate->cell, candidate->digit);
    step->removed[candidate->digit] |= only_cell(candidate->cell);
    return true;
}

/* A board that cannot be searched halts the path, lest it pass for one that has no chain. */
static bool make_graph(struct graph *graph, const struct board *board, struct step *step)
{
    if (graph_init(graph, board))
        return true;
    step->halt = TOO_MANY_CANDIDATES;
    return false;
}

bool find_static_chain(const struct board *board, unsigned variant, struct step *step)
{
    (void)variant;
    struct graph graph;
    struct static_chain chain;
    if (!make_graph(&graph, board, step) || !best_static_chain(&graph, &chain))
        return false;
    const enum chain_kind kind = kind_in(chain.rank);
    if (kind == MIXED_CHAIN)
        step->form = chain.is_cycle ? MIXED_CYCLE : MIXED_FORCING_CHAIN;
    else
        step->form = kind == Y_CHAIN ? Y_CYCLE : chain.is_cycle ? X_CYCLE : X_FORCING_CHAIN;
    step->surcharge = length_tenths(chain.size);
    if (step->reason)
        tell_static_chain(&graph, &chain, step);
    if (!chain.is_cycle)
        return take_fact(&graph, chain.facts[0], step);
    EACH_CANDIDATE (candidate, chain.removals)
        take_fact(&graph, fact_of(candidate, false), step);
    return true;
}

bool find_forcing_chains(const struct board *board, unsigned forcing, struct step *step)
{
    struct graph graph;
    if (!make_graph(&graph, board, step))
        return false;
    struct inquiry *inquiry = inquire(&graph, forcing, step->turn, &step->halt);
    const bool found = inquiry && inquiry->best.rank != NO_RANK;
    if (found) {
        take_fact(&graph, inquiry->best.result, step);
        step->surcharge = length_tenths(size_in(inquiry->best.rank));
        if (step->reason)
            tell_conclusion(inquiry, step);
    }
    inquiry_free(inquiry);
    return found;
}

bool find_nested_dynamic_chains(const struct board *board, unsigned variant, struct step *step)
{
    static const enum forcing depths[] = {NESTED_DYNAMIC, NESTED_PLUS, TWICE_NESTED_STATIC,
                                          TWICE_NESTED_MULTIPLE};
    (void)variant;
    for (size_t i = 0; i < COUNT_OF(depths) && !step->halt; i++)
        if (find_forcing_chains(board, depths[i], step))
            return true;
    return false;
}

bool find_by_trial(const struct board *board, unsigned variant, struct step *step)
{
    (void)variant;
    unsigned best = first_cell(board->empty);
    EACH_CELL (cell, board->empty)
        if (size_of_nine(board->digits[cell]) < size_of_nine(board->digits[best]))
            best = cell;
    explain(step,
            "no chain helps, but a search shows that only one of %D in %c leads to a solution",
            board->digits[best], best);
    return step_place(step, best, board->solution[best] - 1U);
}
