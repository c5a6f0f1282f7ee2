#include "rate/chain/conclude.h"

#include "rate/chain/reach.h"

static unsigned assumptions_of(const struct inquiry *inquiry, enum chain_kind kind, unsigned source,
                               fact assumptions[9])
{
    if (kind == DOUBLE_CHAIN) {
        assumptions[0] = fact_of(source, true);
        assumptions[1] = fact_of(source, false);
        return 2;
    }
    unsigned count = 0;
    EACH_OF_NINE (option, inquiry->premises.position->options[source])
        assumptions[count++] = fact_of(inquiry->premises.graph->members[source][option], true);
    return count;
}

unsigned branches_of(struct inquiry *inquiry, const struct conclusion *conclusion,
                     struct branch branches[9])
{
    if (kind_in(conclusion->rank) == CONTRADICTION) {
        struct trace *trace = &inquiry->traces[conclusion->source];
        branches[0] =
            (struct branch){trace, {fact_of(trace->clash.candidate, true), trace->clash.why}};
        branches[1] =
            (struct branch){trace, link_of(trace, fact_of(trace->clash.candidate, false))};
        return 2;
    }
    fact assumptions[9];
    const unsigned count =
        assumptions_of(inquiry, kind_in(conclusion->rank), conclusion->source, assumptions);
    for (unsigned i = 0; i < count; i++) {
        struct trace *trace = &inquiry->traces[assumptions[i]];
        branches[i] = (struct branch){trace, link_of(trace, conclusion->result)};
    }
    return count;
}

/* The sizes of the distinct inner chains behind those branches that are traced. */
static unsigned inner_size(struct inquiry *inquiry, const struct conclusion *conclusion)
{
    struct branch branches[9];
    struct link chain[MAX_CANDIDATES + 1];
    uint64_t counted[9 * MAX_CANDIDATES];
    unsigned count = 0, size = 0;
    for (unsigned i = branches_of(inquiry, conclusion, branches); i--;) {
        const struct trace *trace = branches[i].trace;
        if (inquiry->progress[trace - inquiry->traces] != TRACED || !trace->lemma_count)
            continue;
        for (unsigned k = trace_chain(trace, branches[i].end, chain); k--;) {
            if (tag_of(chain[k].why) != CAUSE_LEMMA)
                continue;
            const struct lemma *lemma = &trace->lemmas[index_of(chain[k].why)];
            unsigned seen = 0;
            while (seen < count && counted[seen] != lemma->identity)
                seen++;
            if (seen == count) {
                counted[count++] = lemma->identity;
                size += lemma->size;
            }
        }
    }
    return size;
}

static struct conclusion *holder_of(struct inquiry *inquiry, fact result)
{
    return inquiry->keeps_all ? &inquiry->by_result[result] : &inquiry->best;
}

/* Adds the inner chains to a conclusion's rank, unless it has lost already. */
ALWAYS_INLINE bool is_better(struct inquiry *inquiry, struct conclusion *conclusion)
{
    const rank to_beat = holder_of(inquiry, conclusion->result)->rank;
    if (conclusion->rank < to_beat && inquiry->has_inner_chains) {
        const unsigned room = MAX_RANKED_SIZE - size_in(conclusion->rank),
                       inner = inner_size(inquiry, conclusion);
        conclusion->rank += rank_of(0, MIN(inner, room), 0, 0);
    }
    return conclusion->rank < to_beat;
}

static const struct trace *weighed(struct trace *trace)
{
    if (!trace->weighed)
        trace_weigh(trace);
    return trace;
}

static void draw_contradiction(struct inquiry *inquiry, fact assumption)
{
    const struct trace *trace = weighed(&inquiry->traces[assumption]);
    const unsigned size = trace->clash.weight + trace->measures[trace->clash.candidate].weight;
    struct conclusion conclusion = {rank_of(0, size, CONTRADICTION, assumption ^ 1U),
                                    assumption ^ 1U, assumption};
    if (size + inner_size_behind(trace, trace->clash.candidate) <=
            size_in(holder_of(inquiry, conclusion.result)->rank) &&
        is_better(inquiry, &conclusion))
        *holder_of(inquiry, conclusion.result) = conclusion;
}

/* Assumptions of which one must hold. */
struct cases {
    enum chain_kind kind;
    unsigned source, sequence, count;
    fact assumptions[9];
};

/* Returns whether a result that may be the best waits for a trace. */
static bool weigh_results(struct inquiry *inquiry, const struct cases *cases, candidate_set results,
                          bool on)
{
    const struct trace *traces[9];
    unsigned traced = 0;
    for (unsigned i = 0; i < cases->count; i++)
        if (inquiry->progress[cases->assumptions[i]] == TRACED)
            traces[traced++] = weighed(&inquiry->traces[cases->assumptions[i]]);
    const bool complete = traced == cases->count;
    EACH_CANDIDATE (candidate, results) {
        unsigned size = 0;
        for (unsigned i = 0; i < traced; i++)
            size += traces[i]->measures[candidate].weight;
        const unsigned place = traced ? traces[0]->measures[candidate].place : 0;
        struct conclusion conclusion = {
            rank_of(0, size, cases->kind, cases->sequence << 10 | (unsigned)!on << 9 | place),
            fact_of(candidate, on), (uint16_t)cases->source};
        /* Branches may share inner chains, but the total is no less than any one branch's. */
        unsigned least = 0;
        for (unsigned i = 0; inquiry->has_inner_chains && i < traced; i++)
            least = MAX(least, inner_size_behind(traces[i], candidate));
        if (size + least > size_in(holder_of(inquiry, conclusion.result)->rank) ||
            !is_better(inquiry, &conclusion))
            continue;
        if (!complete)
            return true;
        *holder_of(inquiry, conclusion.result) = conclusion;
    }
    return false;
}

static bool draw_common(struct inquiry *inquiry, enum chain_kind kind, unsigned source)
{
    struct cases cases = {.kind = kind, .source = source};
    cases.count = assumptions_of(inquiry, kind, source, cases.assumptions);
    candidate_set on = inquiry->premises.position->open, off = on;
    for (unsigned i = 0; i < cases.count; i++) {
        on = set_and(on, inquiry->traces[cases.assumptions[i]].on);
        off = set_and(off, inquiry->traces[cases.assumptions[i]].off);
    }
    if (set_is_empty(set_or(on, off)))
        return false;
    cases.sequence = GROUP_KINDS * candidate_of(cases.assumptions[0]) +
                     (kind == UNIT_CHAIN ? kind_of_group(source) : 0);
    if (!weigh_results(inquiry, &cases, on, true) && !weigh_results(inquiry, &cases, off, false))
        return false;
    for (unsigned i = 0; i < cases.count; i++)
        if (inquiry->progress[cases.assumptions[i]] == OUTLINED)
            inquiry->progress[cases.assumptions[i]] = WANTED;
    return true;
}

bool draw_conclusions(struct inquiry *inquiry)
{
    const struct graph *graph = inquiry->premises.graph;
    const struct position *position = inquiry->premises.position;
    const enum propagation propagation = inquiry->premises.propagation;
    for (fact assumption = 0; propagation != STATIC && assumption < 2 * graph->count; assumption++)
        if (inquiry->progress[assumption] == TRACED && inquiry->traces[assumption].clash.why)
            draw_contradiction(inquiry, assumption);
    bool wants_more = false;
    for (unsigned candidate = 0; propagation == DYNAMIC && candidate < graph->count; candidate++)
        if (inquiry->progress[fact_of(candidate, false)] != UNTRACED &&
            size_of_nine(position->options[graph->candidates[candidate].cell]) > 2)
            wants_more |= draw_common(inquiry, DOUBLE_CHAIN, candidate);
    for (unsigned group = 0; propagation != ONE_DIGIT && group < GROUPS; group++)
        if (propagation == STATIC ? starts_multiple_chains(graph, position, group)
                                  : open_options(position, group) != 0)
            wants_more |=
                draw_common(inquiry, group < FIRST_UNIT_GROUP ? CELL_CHAIN : UNIT_CHAIN, group);
    return wants_more;
}

/* Its parents are what had to go, for each group that it uses to come down to one member. */
static struct lemma lemma_of(struct inquiry *inquiry, const struct conclusion *conclusion,
                             candidate_set gone)
{
    const struct graph *graph = inquiry->premises.graph;
    const enum chain_kind kind = kind_in(conclusion->rank);
    struct lemma lemma = {.size = size_in(conclusion->rank), .kind = BY_CHAIN};
    if (kind == CELL_CHAIN || kind == UNIT_CHAIN)
        lemma.parents = graph->in_group[conclusion->source];
    struct branch branches[9];
    struct link chain[MAX_CANDIDATES + 1];
    const unsigned count = branches_of(inquiry, conclusion, branches);
    for (unsigned i = 0; i < count; i++) {
        const unsigned length = trace_chain(branches[i].trace, branches[i].end, chain);
        for (const struct link *link = chain; link < chain + length; link++) {
            lemma.identity = hash_fact(lemma.identity, link->claim);
            if (tag_of(link->why) == CAUSE_LAST)
                lemma.parents = set_or(lemma.parents, graph->in_group[group_of(graph, *link)]);
        }
    }
    lemma.parents = set_and(lemma.parents, gone);
    return lemma;
}

void add_conclusions(struct inquiry *inquiry, struct trace *outer)
{
    const struct graph *graph = inquiry->premises.graph;
    const struct position *position = inquiry->premises.position;
    const candidate_set gone = set_minus(outer->premises->position->open, position->open);
    rank order[2 * MAX_CANDIDATES];
    unsigned count = 0;
    for (unsigned result = 0; result < 2 * graph->count; result++)
        if (inquiry->by_result[result].rank != NO_RANK)
            order[count++] = inquiry->by_result[result].rank | result;
    sort_ranks(order, count);
    for (unsigned i = 0; i < count; i++) {
        const struct conclusion *conclusion = &inquiry->by_result[order[i] & RANK_INDEX];
        const candidate_set removals = removed_by(graph, position, conclusion->result);
        if (set_is_empty(set_minus(removals, outer->off)))
            continue;
        const struct lemma lemma = lemma_of(inquiry, conclusion, gone);
        trace_add_lemma(outer, &lemma, removals);
    }
}
