#include "rate/chain/tell.h"

static void tell_fact(const struct graph *graph, const char *before, fact claim, struct step *step)
{
    const struct candidate *candidate = &graph->candidates[candidate_of(claim)];
    explain(step, is_on(claim) ? "%s%c is %d" : "%s%c is not %d", before, candidate->cell,
            candidate->digit);
}

void tell_static_chain(const struct graph *graph, const struct static_chain *chain,
                       struct step *step)
{
    tell_fact(graph, "if ", chain->facts[chain->size - 1], step);
    for (unsigned i = chain->size - 1; i--;)
        tell_fact(graph,
                  i == chain->size - 2   ? ", then "
                  : i || chain->is_cycle ? ", "
                                         : " and ",
                  chain->facts[i], step);
    if (!chain->is_cycle) {
        explain(step, " after all");
        return;
    }
    tell_fact(graph, " and ", chain->facts[chain->size - 1], step);
    explain(step, " again; either all of that holds or all of its opposite");
}

static void tell_lemma(const struct trace *trace, cause why, struct step *step)
{
    static const char *const lemma_names[] = {[BY_LOCKED] = "pointing or claiming",
                                              [BY_HIDDEN_PAIR] = "a hidden pair",
                                              [BY_NAKED_PAIR] = "a naked pair",
                                              [BY_X_WING] = "an X-wing",
                                              [BY_CHAIN] = "an inner chain"};
    if (tag_of(why) == CAUSE_LEMMA)
        explain(step, " (by %s)", lemma_names[trace->lemmas[index_of(why)].kind]);
}

/* A fact weighs more than any that it rests on, so this order tells causes first. */
static void tell_facts(const struct trace *trace, candidate_set facts, struct step *step)
{
    rank order[MAX_CANDIDATES];
    unsigned count = 0;
    EACH_CANDIDATE (candidate, facts)
        order[count++] = rank_of(0, trace->measures[candidate].weight, 0, 0) | candidate;
    sort_ranks(order, count);
    for (unsigned i = 0; i < count; i++) {
        const unsigned candidate = order[i] & RANK_INDEX;
        tell_fact(trace->premises->graph, "", fact_of(candidate, set_has(&trace->on, candidate)),
                  step);
        tell_lemma(trace, trace->causes[candidate], step);
        explain(step, ", ");
    }
}

/* Those facts of a branch that are worth telling. */
static candidate_set landmarks_of(struct branch branch)
{
    struct link chain[MAX_CANDIDATES + 1];
    candidate_set landmarks = NO_CANDIDATES;
    for (unsigned i = trace_chain(branch.trace, branch.end, chain); i--;)
        if (tag_of(chain[i].why) == CAUSE_LEMMA || (i && tag_of(chain[i].why) == CAUSE_LAST))
            set_add(&landmarks, candidate_of(chain[i].claim));
    return landmarks;
}

static void tell_contradiction(const struct graph *graph, fact assumption,
                               const struct branch sides[2], struct step *step)
{
    const candidate_set landmarks = set_or(landmarks_of(sides[0]), landmarks_of(sides[1]));
    tell_fact(graph, "if ", assumption, step);
    explain(step, ", then ");
    tell_facts(sides[0].trace, landmarks, step);
    explain(step, set_is_empty(landmarks) ? "" : "and ");
    const unsigned group = group_of(graph, sides[0].end);
    if (group < FIRST_UNIT_GROUP)
        explain(step, "%c has no candidate left", group);
    else
        explain(step, "%u has no place left for %d", unit_of_group(group), digit_of_group(group));
}

void tell_conclusion(struct inquiry *inquiry, struct step *step)
{
    const struct graph *graph = inquiry->premises.graph;
    const struct conclusion *best = &inquiry->best;
    const enum chain_kind kind = kind_in(best->rank);
    struct branch branches[9];
    const unsigned count = branches_of(inquiry, best, branches);
    if (kind == CONTRADICTION) {
        tell_contradiction(graph, best->source, branches, step);
        return;
    }
    if (kind == CELL_CHAIN)
        explain(step, "%c holds one of %D; ", best->source, graph->whole.options[best->source]);
    if (kind == UNIT_CHAIN)
        explain(step, "in %u, %d is in one of %C; ", unit_of_group(best->source),
                digit_of_group(best->source),
                cells_at(unit_of_group(best->source), graph->whole.options[best->source]));
    for (unsigned i = 0; i < count; i++) {
        const candidate_set landmarks =
            set_minus(landmarks_of(branches[i]),
                      removed_by(graph, &graph->whole, fact_of(candidate_of(best->result), false)));
        tell_fact(graph, i ? "; if " : "if ", (fact)(branches[i].trace - inquiry->traces), step);
        explain(step, ", then ");
        tell_facts(branches[i].trace, landmarks, step);
        tell_fact(graph, set_is_empty(landmarks) ? "" : "and ", best->result, step);
        tell_lemma(branches[i].trace, branches[i].end.why, step);
    }
}
