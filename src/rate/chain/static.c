#include "rate/chain/static.h"

#include <string.h>

#include "rate/chain/reach.h"

/* If a candidate is on, its rival `off` is not, and so `on` is, by a strong link of that kind. */
struct hop {
    unsigned off : 9, on : 9, strong_kind : 2, weak_kind : 2;
    unsigned chain_kinds : 8; /* that may take it, a bit for each */
};

enum { MAX_HOPS = 2 * GROUPS * MAX_RIVALS };

/* A candidate that the search has turned on. */
struct stop {
    struct hop hop;
    uint16_t parent, size;
};

enum aim { CYCLE, FROM_ON, FROM_OFF };

struct search {
    struct reach reach;
    uint16_t first_hop[MAX_CANDIDATES + 1];
    struct hop hops[MAX_HOPS];

    struct static_chain *best; /* if only that is wanted; otherwise the best for each removal: */
    candidate_set gone;
    rank ranks[MAX_CANDIDATES];
    struct lemma lemmas[MAX_CANDIDATES];
    candidate_set removals[MAX_CANDIDATES];

    /* The walk in hand. */
    enum chain_kind kind;
    enum aim aim;
    unsigned start, found;
    struct stop stops[MAX_CANDIDATES + 1];
};

/* Lists the hops from a candidate that is off. */
static unsigned hops_through(const struct search *search, unsigned off, enum group_kind weak_kind,
                             struct hop *hops)
{
    const struct graph *graph = search->reach.graph;
    const struct candidate *candidate = &graph->candidates[off];
    unsigned count = 0;
    UNROLLED (kind, GROUP_KINDS) {
        const unsigned group = candidate->groups[kind],
                       other = search->reach.position->options[group] ^ candidate->bits[kind],
                       kinds = kind == CELL_GROUP        ? 1 << MIXED_CHAIN | 1 << Y_CHAIN
                               : weak_kind == CELL_GROUP ? 1 << MIXED_CHAIN
                                                         : 1 << MIXED_CHAIN | 1 << X_CHAIN;
        if (other && !(other & (other - 1)))
            hops[count++] = (struct hop){off & 0x1ff, first_member(graph, group, other) & 0x1ff,
                                         (unsigned)kind & 3, weak_kind & 3, kinds & 0xff};
    }
    return count;
}

static void list_hops(struct search *search, candidate_set from)
{
    const struct graph *graph = search->reach.graph;
    unsigned count = 0;
    for (unsigned on = 0; on < graph->count; on++) {
        const struct candidate *candidate = &graph->candidates[on];
        search->first_hop[on] = (uint16_t)count;
        for (unsigned i = 0; set_has(&from, on) && i < candidate->rival_count; i++) {
            const unsigned off = candidate->rivals[i];
            if (!set_has(&search->reach.strong, off))
                continue;
            enum group_kind shared = CELL_GROUP;
            while (graph->candidates[off].groups[shared] != candidate->groups[shared])
                shared++;
            const unsigned end = count + hops_through(search, off, shared, search->hops + count);
            for (unsigned k = count; k < end; k++) {
                search->hops[count] = search->hops[k];
                count += search->hops[k].on != on;
            }
        }
    }
    search->first_hop[graph->count] = (uint16_t)count;
}

/* The Explainer adds tenths as doubles, and their rounding errors break its ties. */
static unsigned rating_order(enum chain_kind kind, enum aim aim, unsigned size)
{
    const unsigned base = kind == MIXED_CHAIN ? 70
                          : aim == CYCLE      ? 65
                                              : 66,
                   tenths = length_tenths(size);
    double added = 0;
    for (unsigned i = 0; i < tenths; i++)
        added += 0.1;
    const double error = base / 10.0 + added - (base + tenths) / 10.0;
    return (unsigned)(16 * (base + tenths) + 8 + error * 0x1p50);
}

static rank rank_at(const struct search *search, unsigned size)
{
    return rank_of(rating_order(search->kind, search->aim, size), size, search->kind,
                   search->start << 14 | (unsigned)search->aim << 12 | MIN(search->found, 0xfff));
}

/* The rank to beat, for a chain that may remove some of these. */
static rank rank_to_beat(const struct search *search, candidate_set removals)
{
    if (search->best)
        return set_is_empty(removals) ? 0 : search->best->rank;
    rank worst = 0;
    EACH_CANDIDATE (candidate, removals)
        worst = MAX(worst, search->ranks[candidate]);
    return worst;
}

static candidate_set removals_of_cycle(const struct search *search,
                                       const struct static_chain *cycle)
{
    const struct graph *graph = search->reach.graph;
    candidate_set seen[2] = {NO_CANDIDATES, NO_CANDIDATES}, outside = search->reach.position->open;
    for (unsigned i = 0; i < cycle->size; i++) {
        const unsigned candidate = candidate_of(cycle->facts[i]);
        seen[i % 2] = set_or(seen[i % 2], graph->rivals[candidate]);
        outside = set_minus(outside, graph->in_group[graph->candidates[candidate].cell]);
    }
    return set_and(set_and(seen[0], seen[1]), outside);
}

/* What had to go for a hop's link to be strong. The Explainer reads a cycle backwards too, and so
 * counts its weak links as well. */
static candidate_set parents_of(const struct search *search, struct hop hop)
{
    const struct graph *graph = search->reach.graph;
    const uint16_t *groups = graph->candidates[hop.off].groups;
    return set_or(graph->in_group[groups[hop.strong_kind]],
                  graph->in_group[groups[search->aim == CYCLE ? hop.weak_kind : hop.strong_kind]]);
}

static void keep_as_lemma(struct search *search, const struct static_chain *chain, unsigned last,
                          const struct hop *closing)
{
    struct lemma lemma = {.size = chain->size, .kind = BY_CHAIN};
    if (closing)
        lemma.parents = parents_of(search, *closing);
    for (unsigned stop = last; stop; stop = search->stops[stop].parent)
        lemma.parents = set_or(lemma.parents, parents_of(search, search->stops[stop].hop));
    lemma.parents = set_and(lemma.parents, search->gone);
    for (unsigned i = 0; i < chain->size; i++)
        lemma.identity = hash_fact(lemma.identity, chain->facts[i]);
    EACH_CANDIDATE (candidate, chain->removals)
        if (chain->rank < search->ranks[candidate]) {
            search->ranks[candidate] = chain->rank;
            search->lemmas[candidate] = lemma;
            search->removals[candidate] = chain->removals;
        }
}

/* Takes the path to a stop; `closing` leads from there to the start of a cycle. */
static void offer(struct search *search, unsigned last, const struct hop *closing)
{
    struct static_chain chain;
    chain.is_cycle = closing;
    chain.size = 0;
    if (search->aim != FROM_OFF)
        chain.facts[chain.size++] = fact_of(closing ? closing->off : search->start, false);
    for (unsigned stop = last; stop; stop = search->stops[stop].parent) {
        const struct hop hop = search->stops[stop].hop;
        if (closing && hop.off == closing->off)
            return;
        chain.facts[chain.size++] = fact_of(hop.on, true);
        chain.facts[chain.size++] = fact_of(hop.off, false);
    }
    if (search->aim != FROM_OFF)
        chain.facts[chain.size++] = fact_of(search->start, true);
    chain.removals = closing
                         ? removals_of_cycle(search, &chain)
                         : removed_by(search->reach.graph, search->reach.position, chain.facts[0]);
    chain.rank = rank_at(search, chain.size);
    search->found++;
    if (chain.rank >= rank_to_beat(search, chain.removals))
        return;
    if (search->best)
        *search->best = chain;
    else
        keep_as_lemma(search, &chain, last, closing);
}

/* Breadth first from the start, as far as a chain could still beat `limit`. */
static void walk(struct search *search, rank limit)
{
    const candidate_set *ends = &search->reach.graph->rivals[search->start];
    const unsigned start = search->start, allowed = 1U << search->kind;
    const enum aim aim = search->aim;
    struct hop from_off[GROUP_KINDS];
    candidate_set seen = NO_CANDIDATES;
    if (aim != FROM_OFF)
        set_add(&seen, start);
    search->found = 0;
    search->stops[0] = (struct stop){{.on = start & 0x1ff}, 0, aim != FROM_OFF};
    for (unsigned at = 0, count = 1, checked = UINT16_MAX; at < count; at++) {
        const struct stop stop = search->stops[at];
        if (stop.size != checked && rank_at(search, stop.size + (aim == CYCLE     ? 1U
                                                                 : aim == FROM_ON ? 3U
                                                                                  : 2U)) >= limit)
            return;
        checked = stop.size;
        const struct hop *hop = search->hops + search->first_hop[stop.hop.on],
                         *end = search->hops + search->first_hop[stop.hop.on + 1];
        if (!stop.size) {
            hop = from_off;
            end = from_off + hops_through(search, start, BOX_GROUP, from_off);
        }
        for (; hop < end; hop++) {
            if (!(hop->chain_kinds & allowed))
                continue;
            if (aim == CYCLE && hop->on == start)
                offer(search, at, hop);
            if (set_has(&seen, hop->on))
                continue;
            set_add(&seen, hop->on);
            search->stops[count++] = (struct stop){*hop, (uint16_t)at, (uint16_t)(stop.size + 2)};
            if (aim == FROM_ON ? set_has(ends, hop->on) : aim == FROM_OFF && hop->on == start) {
                offer(search, count - 1, NULL);
                return;
            }
        }
    }
}

static void try_start(struct search *search, unsigned start, enum aim aim, candidate_set removals)
{
    static const enum chain_kind kinds[] = {X_CHAIN, Y_CHAIN, MIXED_CHAIN};
    const unsigned digits =
        search->reach.position->options[search->reach.graph->candidates[start].cell];
    search->start = start;
    search->aim = aim;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        search->kind = kinds[i];
        if (search->kind != Y_CHAIN || (aim == CYCLE && size_of_nine(digits) == 2))
            walk(search, rank_to_beat(search, removals));
    }
}

/* Returns all that the chains remove. Those from a candidate that is on come first: there is one
 * for each removal, and its rank then cuts the other walks short. */
static candidate_set find_chains(struct search *search, const struct graph *graph,
                                 const struct position *position)
{
    const struct reach *reach = &search->reach;
    reach_init(&search->reach, graph, position);
    const candidate_set doomed = reach_of_single_chains(reach);
    if (set_is_empty(doomed))
        return doomed;
    list_hops(search, set_or(doomed, reach->strong));
    EACH_CANDIDATE (candidate, doomed)
        search->ranks[candidate] = NO_RANK;
    EACH_CANDIDATE (start, doomed)
        try_start(search, start, FROM_ON, removed_by(graph, position, fact_of(start, false)));
    EACH_CANDIDATE (start, reach->strong) {
        const candidate_set either_way = set_and(reach->if_on[start], reach->if_off[start]),
                            others = removed_by(graph, position, fact_of(start, true));
        if (set_is_empty(either_way))
            continue;
        try_start(search, start, CYCLE, either_way);
        if (set_is_empty(set_minus(others, either_way)))
            try_start(search, start, FROM_OFF, others);
    }
    return doomed;
}

bool best_static_chain(const struct graph *graph, struct static_chain *best)
{
    struct search search;
    search.best = best;
    best->rank = NO_RANK;
    find_chains(&search, graph, &graph->whole);
    return best->rank != NO_RANK;
}

void add_static_chains(struct trace *trace, const struct position *work)
{
    struct search search;
    search.best = NULL;
    search.gone = set_minus(trace->premises->position->open, work->open);
    rank order[MAX_CANDIDATES];
    unsigned count = 0;
    EACH_CANDIDATE (candidate, find_chains(&search, trace->premises->graph, work))
        if (search.ranks[candidate] != NO_RANK)
            order[count++] = search.ranks[candidate] | candidate;
    sort_ranks(order, count);
    for (unsigned i = 0; i < count; i++)
        trace_add_lemma(trace, &search.lemmas[order[i] & RANK_INDEX],
                        search.removals[order[i] & RANK_INDEX]);
}
