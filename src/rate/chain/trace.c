#include "rate/chain/trace.h"

#include <string.h>

#include "rate/chain/rank.h"

static cause cause_of(enum cause_tag tag, unsigned detail)
{
    return (cause)((unsigned)tag << 13 | detail);
}

void premises_init(struct premises *premises, const struct graph *graph,
                   const struct position *position, enum propagation propagation)
{
    premises->graph = graph;
    premises->position = position;
    premises->propagation = propagation;
    for (unsigned candidate = 0; candidate < graph->count; candidate++)
        premises->causes[candidate] =
            set_has(&position->open, candidate) ? 0 : cause_of(CAUSE_EARLIER, 0);
}

void trace_start(struct trace *trace, const struct premises *premises, fact assumption,
                 struct position *work)
{
    const unsigned candidate = candidate_of(assumption);
    memset(trace, 0, offsetof(struct trace, ons));
    memcpy(trace->causes, premises->causes, premises->graph->count * sizeof(cause));
    *work = *premises->position;
    trace->premises = premises;
    trace->causes[candidate] = cause_of(CAUSE_ASSUMED, 0);
    if (is_on(assumption)) {
        trace->ons[trace->on_count++] = (uint16_t)candidate;
        set_add(&trace->on, candidate);
    } else {
        trace->offs[trace->off_count++] = (uint16_t)candidate;
        set_add(&trace->off, candidate);
    }
}

/* This cannot clash: a rival that is on would have been followed, and have ruled `on` out. */
ALWAYS_INLINE unsigned rule_out_rivals(struct trace *trace, struct position *work, unsigned on,
                                       unsigned off_count, enum propagation propagation)
{
    const struct graph *graph = trace->premises->graph;
    const struct candidate *candidate = &graph->candidates[on];
    const cause why = cause_of(CAUSE_RIVAL, on);
    const unsigned rival_count = candidate->rival_count;
    for (unsigned i = propagation == ONE_DIGIT ? candidate->cell_rival_count : 0; i < rival_count;
         i++) {
        const unsigned rival = candidate->rivals[i];
        const cause before = trace->causes[rival];
        trace->offs[off_count] = (uint16_t)rival;
        off_count += !before;
        trace->causes[rival] = before | (why & (cause) - !before);
    }
    UNROLLED (kind, GROUP_KINDS)
        work->options[candidate->groups[kind]] |= DECIDED;
    if (propagation != ONE_DIGIT)
        trace->off = set_or(trace->off, graph->rivals[on]);
    return off_count;
}

static bool force(struct trace *trace, unsigned candidate, cause why)
{
    if (!trace->causes[candidate]) {
        trace->causes[candidate] = why;
        trace->ons[trace->on_count++] = (uint16_t)candidate;
        set_add(&trace->on, candidate);
    } else if (!set_has(&trace->on, candidate)) {
        trace->clash.why = why;
        trace->clash.candidate = (uint16_t)candidate;
    }
    return !trace->clash.why;
}

/* Takes a candidate from its groups, and turns on any member that is left alone. */
ALWAYS_INLINE bool withdraw(struct trace *trace, const struct graph *graph, struct position *work,
                            unsigned off, enum propagation propagation)
{
    const struct candidate *candidate = &graph->candidates[off];
    UNROLLED (kind, GROUP_KINDS) {
        if (kind == CELL_GROUP && propagation == ONE_DIGIT)
            continue;
        const unsigned group = candidate->groups[kind],
                       left = work->options[group] ^ candidate->bits[kind];
        if (propagation != STATIC)
            work->options[group] = (uint16_t)left;
        if (__builtin_expect(!(left & (left - 1)), false) && left &&
            !force(trace, first_member(graph, group, left),
                   cause_of(CAUSE_LAST, (unsigned)kind << 9 | off)))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool follow(struct trace *trace, struct position *work, enum propagation propagation)
{
    const struct graph *graph = trace->premises->graph;
    unsigned ons = trace->ons_followed, offs = trace->offs_followed, off_count = trace->off_count;
    do {
        while (ons < trace->on_count)
            off_count = rule_out_rivals(trace, work, trace->ons[ons++], off_count, propagation);
    } while (offs < off_count && withdraw(trace, graph, work, trace->offs[offs++], propagation));
    trace->ons_followed = (uint16_t)ons;
    trace->offs_followed = (uint16_t)offs;
    trace->off_count = (uint16_t)off_count;
    trace->off = set_and(trace->off, trace->premises->position->open);
    work->open = set_minus(work->open, set_or(trace->on, trace->off));
    return !trace->clash.why;
}

bool trace_follow(struct trace *trace, struct position *work)
{
    switch (trace->premises->propagation) {
    case ONE_DIGIT:
        return follow(trace, work, ONE_DIGIT);
    case STATIC:
        return follow(trace, work, STATIC);
    default:
        return follow(trace, work, DYNAMIC);
    }
}

void trace_add_lemma(struct trace *trace, const struct lemma *lemma, candidate_set removals)
{
    const struct graph *graph = trace->premises->graph;
    removals = set_minus(removals, trace->off);
    if (set_is_empty(removals) || set_is_empty(lemma->parents))
        return;
    if (!trace->lemmas)
        trace->lemmas = malloc(graph->count * sizeof *lemma);
    if (!trace->lemmas) {
        trace->out_of_memory = true;
        return;
    }
    /* The Explainer takes them out of a hash table with 16 slots, whose key is the cell. */
    rank order[MAX_CANDIDATES];
    unsigned count = 0;
    EACH_CANDIDATE (candidate, removals)
        order[count++] = graph->candidates[candidate].cell % 16U * (RANK_INDEX + 1) + candidate;
    sort_ranks(order, count);
    for (unsigned i = 0; i < count; i++) {
        trace->causes[order[i] & RANK_INDEX] = cause_of(CAUSE_LEMMA, trace->lemma_count);
        trace->offs[trace->off_count++] = order[i] & RANK_INDEX;
    }
    trace->off = set_or(trace->off, removals);
    if (lemma->kind == BY_CHAIN)
        trace->by_chains = set_or(trace->by_chains, removals);
    trace->lemmas[trace->lemma_count++] = *lemma;
}

/* What each fact rests on. One that a rival has ruled out is left out: it has only that parent. */
struct ancestry {
    struct trace *trace;
    candidate_set of[MAX_CANDIDATES];
};

static const candidate_set *ancestors_of(struct ancestry *ancestry, unsigned candidate);

static candidate_set gather_ancestors(struct ancestry *ancestry, unsigned candidate, cause why)
{
    const struct premises *premises = ancestry->trace->premises;
    const struct graph *graph = premises->graph;
    if (tag_of(why) == CAUSE_LAST) {
        const unsigned group = group_of(graph, (struct link){fact_of(candidate, true), why}),
                       own = graph->candidates[candidate].bits[why >> 9 & 3];
        candidate_set all = set_and(graph->in_group[group], premises->position->open);
        EACH_OF_NINE (option, premises->position->options[group] ^ own)
            all = set_or(all, *ancestors_of(ancestry, graph->members[group][option]));
        return all;
    }
    candidate_set all = removed_by(graph, premises->position, fact_of(candidate, false));
    if (tag_of(why) == CAUSE_LEMMA) {
        const candidate_set parents = ancestry->trace->lemmas[index_of(why)].parents;
        all = set_or(all, parents);
        EACH_CANDIDATE (parent, parents)
            all = set_or(all, *ancestors_of(ancestry, parent));
    }
    return all;
}

static unsigned inner_size_of(const struct trace *trace, candidate_set facts)
{
    candidate_set counted = NO_CANDIDATES; /* of lemmas, by index */
    unsigned size = 0;
    EACH_CANDIDATE (candidate, set_and(facts, trace->by_chains)) {
        const unsigned lemma = index_of(trace->causes[candidate]);
        size += set_has(&counted, lemma) ? 0 : trace->lemmas[lemma].size;
        set_add(&counted, lemma);
    }
    return size;
}

/* May lack the candidate itself. */
static const candidate_set *ancestors_of(struct ancestry *ancestry, unsigned candidate)
{
    struct trace *trace = ancestry->trace;
    if (tag_of(trace->causes[candidate]) == CAUSE_RIVAL)
        candidate = index_of(trace->causes[candidate]);
    if (!trace->measures[candidate].weight) {
        ancestry->of[candidate] = gather_ancestors(ancestry, candidate, trace->causes[candidate]);
        trace->measures[candidate].weight = (uint16_t)set_size(ancestry->of[candidate]);
        if (trace->lemma_count)
            trace->inner_sizes[candidate] = inner_size_of(trace, ancestry->of[candidate]);
    }
    return &ancestry->of[candidate];
}

void trace_weigh(struct trace *trace)
{
    struct ancestry ancestry;
    ancestry.trace = trace;
    memset(trace->measures, 0, trace->premises->graph->count * sizeof *trace->measures);
    for (uint16_t place = 0; place < trace->on_count; place++) {
        ancestors_of(&ancestry, trace->ons[place]);
        trace->measures[trace->ons[place]].place = place;
    }
    for (uint16_t place = 0; place < trace->off_count; place++) {
        const unsigned off = trace->offs[place];
        if (tag_of(trace->causes[off]) == CAUSE_RIVAL)
            trace->measures[off].weight = trace->measures[index_of(trace->causes[off])].weight + 1;
        else
            ancestors_of(&ancestry, off);
        trace->measures[off].place = place;
    }
    if (trace->clash.why)
        trace->clash.weight = (uint16_t)set_size(
            gather_ancestors(&ancestry, trace->clash.candidate, trace->clash.why));
    trace->weighed = true;
}

struct walk {
    const struct trace *trace;
    candidate_set seen;
    struct link *chain;
    unsigned count;
};

ALWAYS_INLINE void visit(struct walk *walk, unsigned candidate, bool on)
{
    if (set_has(&walk->seen, candidate))
        return;
    set_add(&walk->seen, candidate);
    walk->chain[walk->count++] = link_of(walk->trace, fact_of(candidate, on));
}

unsigned trace_chain(const struct trace *trace, struct link end,
                     struct link chain[MAX_CANDIDATES + 1])
{
    const struct graph *graph = trace->premises->graph;
    struct walk walk = {trace, NO_CANDIDATES, chain, 1};
    chain[0] = end;
    set_add(&walk.seen, candidate_of(end.claim));
    for (unsigned i = 0; i < walk.count; i++) {
        const struct link link = chain[i];
        if (tag_of(link.why) == CAUSE_RIVAL) {
            visit(&walk, index_of(link.why), true);
        } else if (tag_of(link.why) == CAUSE_LAST) {
            const unsigned group = group_of(graph, link);
            visit(&walk, index_of(link.why), false);
            EACH_OF_NINE (option, trace->premises->position->options[group])
                visit(&walk, graph->members[group][option], false);
        } else if (tag_of(link.why) == CAUSE_LEMMA) {
            EACH_CANDIDATE (parent, trace->lemmas[index_of(link.why)].parents)
                visit(&walk, parent, false);
        }
    }
    return walk.count;
}
