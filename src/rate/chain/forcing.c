#include "rate/chain/forcing.h"

#include <stdatomic.h>

#include "rate/chain/patterns.h"
#include "rate/chain/reach.h"
#include "rate/chain/static.h"

/* What a trace may turn to when singles give no more, in this order. */
struct method {
    enum propagation propagation;
    bool patterns, static_chains, inner_search;
    enum forcing inner;
};

static const struct method methods[] = {
    [NISHIO] = {.propagation = ONE_DIGIT},
    [MULTIPLE] = {.propagation = STATIC},
    [DYNAMIC_PLAIN] = {.propagation = DYNAMIC},
    [DYNAMIC_PLUS] = {DYNAMIC, .patterns = true},
    [NESTED_STATIC] = {DYNAMIC, .patterns = true, .static_chains = true},
    [NESTED_MULTIPLE] = {DYNAMIC, true, true, true, MULTIPLE},
    [NESTED_DYNAMIC] = {DYNAMIC, true, false, true, DYNAMIC_PLAIN},
    [NESTED_PLUS] = {DYNAMIC, true, false, true, DYNAMIC_PLUS},
    [TWICE_NESTED_STATIC] = {DYNAMIC, true, false, true, NESTED_STATIC},
    [TWICE_NESTED_MULTIPLE] = {DYNAMIC, true, false, true, NESTED_MULTIPLE},
};

struct search {
    const struct method *method;
    struct inquiry *inquiry;
    _Atomic enum halt *halt; /* shared with the inner searches, on every thread */
    /* The assumptions to work on next. */
    bool outlining;
    unsigned count;
    fact assumptions[2 * MAX_CANDIDATES];
};

static struct inquiry *search_position(const struct graph *graph, const struct position *position,
                                       enum forcing forcing, _Atomic enum halt *halt,
                                       struct turn *turn);

static bool goes_on(const struct search *search, struct turn *turn)
{
    if (*search->halt == NOT_HALTED && !turn_goes_on(turn))
        *search->halt = TURN_ENDED;
    return *search->halt == NOT_HALTED;
}

/* Removes what the inner chains would, without finding them. */
static void outline_inner_chains(const struct search *search, struct trace *trace,
                                 const struct position *work)
{
    struct reach reach;
    reach_init(&reach, trace->premises->graph, work);
    candidate_set removals = reach_of_single_chains(&reach);
    if (set_is_empty(removals) && search->method->inner_search) {
        reach_complete(&reach);
        removals = reach_of_multiple_chains(&reach);
    }
    trace_add_lemma(trace, &(struct lemma){.parents = trace->off}, removals);
}

static void add_inner_chains(const struct search *search, struct trace *trace,
                             const struct position *work, struct turn *turn)
{
    const unsigned before = trace->off_count;
    if (search->method->static_chains)
        add_static_chains(trace, work);
    if (trace->off_count > before || !search->method->inner_search)
        return;
    struct inquiry *inner =
        search_position(trace->premises->graph, work, search->method->inner, search->halt, turn);
    if (inner)
        add_conclusions(inner, trace);
    inquiry_free(inner);
}

/* Returns whether the trace has new facts to follow. */
static bool deepen(const struct search *search, struct trace *trace, const struct position *work,
                   struct turn *turn)
{
    const unsigned before = trace->off_count;
    if (!add_patterns(trace, work) && search->inquiry->has_inner_chains && goes_on(search, turn)) {
        if (search->outlining)
            outline_inner_chains(search, trace, work);
        else
            add_inner_chains(search, trace, work, turn);
    }
    if (trace->out_of_memory)
        *search->halt = OUT_OF_MEMORY;
    return trace->off_count > before;
}

static void follow_assumption(const struct search *search, fact assumption, struct turn *turn)
{
    struct inquiry *inquiry = search->inquiry;
    struct trace *trace = &inquiry->traces[assumption];
    struct position work;
    trace_start(trace, &inquiry->premises, assumption, &work);
    while (trace_follow(trace, &work) && search->method->patterns &&
           deepen(search, trace, &work, turn))
        continue;
    if (search->outlining) {
        free(trace->lemmas);
        /* A clash cuts a trace short, at a point that depends on the order of its facts. */
        inquiry->progress[assumption] = trace->clash.why ? WANTED : OUTLINED;
        return;
    }
    inquiry->progress[assumption] = TRACED;
    /* Others may never be weighed. These are likely to be, and here it is on every thread. */
    if (trace->clash.why || inquiry->has_inner_chains)
        trace_weigh(trace);
}

static unsigned assumptions_per_part(const struct search *search)
{
    return search->inquiry->has_inner_chains ? 1 : 32;
}

static void follow_part(void *context, size_t index, struct turn *turn)
{
    const struct search *search = context;
    const size_t size = assumptions_per_part(search);
    for (size_t i = index * size; i < MIN(index * size + size, search->count); i++)
        follow_assumption(search, search->assumptions[i], turn);
}

/* Only the outermost search is spread, and only if it outlasts the waking of a thread. */
static void follow_listed(struct search *search, struct turn *turn)
{
    if (search->method->patterns && !search->inquiry->keeps_all)
        turn_spread(turn, howmany(search->count, assumptions_per_part(search)), follow_part,
                    search);
    else
        for (unsigned i = 0; i < search->count; i++)
            follow_assumption(search, search->assumptions[i], turn);
}

static void follow_wanted(struct search *search, struct turn *turn)
{
    search->outlining = false;
    search->count = 0;
    for (fact assumption = 0; assumption < 2 * search->inquiry->premises.graph->count; assumption++)
        if (search->inquiry->progress[assumption] == WANTED)
            search->assumptions[search->count++] = assumption;
    follow_listed(search, turn);
}

static bool has_strong_link(const struct premises *premises, unsigned number)
{
    const struct candidate *candidate = &premises->graph->candidates[number];
    bool strong = false;
    UNROLLED (kind, GROUP_KINDS) {
        const unsigned others =
            premises->position->options[candidate->groups[kind]] ^ candidate->bits[kind];
        strong |= !(others & (others - 1));
    }
    return strong;
}

/* Without patterns, nothing follows from a candidate being off but by a strong link. */
static void list_assumptions(struct search *search)
{
    const struct premises *premises = &search->inquiry->premises;
    search->count = 0;
    EACH_CANDIDATE (candidate, premises->position->open) {
        search->assumptions[search->count++] = fact_of(candidate, true);
        search->assumptions[search->count] = fact_of(candidate, false);
        search->count += search->method->patterns || has_strong_link(premises, candidate);
    }
}

/* Branches that agree on a fact that is on agree on its rivals too, so `off` is outline enough. */
static void outline_static_traces(struct inquiry *inquiry)
{
    struct reach reach;
    reach_init(&reach, inquiry->premises.graph, inquiry->premises.position);
    reach_complete(&reach);
    EACH_CANDIDATE (candidate, inquiry->premises.position->open) {
        inquiry->traces[fact_of(candidate, true)].on = NO_CANDIDATES;
        inquiry->traces[fact_of(candidate, true)].off = reach.if_on[candidate];
        inquiry->progress[fact_of(candidate, true)] = OUTLINED;
    }
}

static struct inquiry *inquiry_create(const struct graph *graph, const struct position *position,
                                      const struct method *method)
{
    struct inquiry *inquiry = malloc(sizeof *inquiry + 2 * graph->count * sizeof *inquiry->traces);
    if (!inquiry)
        return NULL;
    premises_init(&inquiry->premises, graph, position, method->propagation);
    inquiry->has_inner_chains = method->static_chains || method->inner_search;
    inquiry->keeps_all = position != &graph->whole;
    inquiry->best.rank = NO_RANK;
    for (unsigned result = 0; result < 2 * graph->count; result++) {
        inquiry->by_result[result].rank = NO_RANK;
        inquiry->progress[result] = UNTRACED;
    }
    return inquiry;
}

void inquiry_free(struct inquiry *inquiry)
{
    for (unsigned i = 0; inquiry && i < 2 * inquiry->premises.graph->count; i++)
        if (inquiry->progress[i] == TRACED && inquiry->traces[i].lemmas)
            free(inquiry->traces[i].lemmas);
    free(inquiry);
}

/* Where outlines are much cheaper than traces, only what takes part in a conclusion is traced. */
static struct inquiry *search_position(const struct graph *graph, const struct position *position,
                                       enum forcing forcing, _Atomic enum halt *halt,
                                       struct turn *turn)
{
    struct search search;
    search.method = &methods[forcing];
    search.halt = halt;
    search.inquiry = inquiry_create(graph, position, search.method);
    if (!search.inquiry) {
        *halt = OUT_OF_MEMORY;
        return NULL;
    }
    if (search.method->propagation == STATIC) {
        outline_static_traces(search.inquiry);
    } else {
        search.outlining = search.method->static_chains;
        list_assumptions(&search);
        follow_listed(&search, turn);
        follow_wanted(&search, turn);
    }
    while (goes_on(&search, turn) && draw_conclusions(search.inquiry))
        follow_wanted(&search, turn);
    if (*halt == NOT_HALTED)
        return search.inquiry;
    inquiry_free(search.inquiry);
    return NULL;
}

struct inquiry *inquire(const struct graph *graph, enum forcing forcing, struct turn *turn,
                        enum halt *halt)
{
    _Atomic enum halt shared = NOT_HALTED;
    struct inquiry *inquiry = search_position(graph, &graph->whole, forcing, &shared, turn);
    *halt = shared;
    return inquiry;
}
