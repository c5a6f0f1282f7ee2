/*
 * What follows from one assumption, in the Explainer's order. Each fact keeps the cause that gave
 * it first, and its weight is the number of facts that it rests on, its own included.
 */
#pragma once

#include "rate/chain/graph.h"

/*
 * Why a candidate is on or off; 0 while it is open.
 *
 *     15  13   10    9 8                                      0
 *     | RIVAL |       | the rival that is on                   |   off
 *     | LAST  | kind  | the last of that group to be ruled out |   on
 *     | LEMMA |       | the lemma's index                      |   off
 */
typedef uint16_t cause;

enum cause_tag { CAUSE_NONE, CAUSE_EARLIER, CAUSE_ASSUMED, CAUSE_RIVAL, CAUSE_LAST, CAUSE_LEMMA };

enum lemma_kind { BY_LOCKED, BY_HIDDEN_PAIR, BY_NAKED_PAIR, BY_X_WING, BY_CHAIN };

/* A pattern or an inner chain, which holds only once its parents are off. */
struct lemma {
    candidate_set parents;
    uint64_t identity; /* of a chain: a hash of its facts, since equal chains count once */
    unsigned size;
    enum lemma_kind kind;
};

enum propagation {
    ONE_DIGIT, /* dynamic, but blind to the other candidates of a cell */
    STATIC,    /* only through links that are strong from the start */
    DYNAMIC,
};

/* Where the traces of one search start from. */
struct premises {
    const struct graph *graph;
    const struct position *position;
    enum propagation propagation;
    cause causes[MAX_CANDIDATES];
};

struct trace {
    candidate_set on, off;
    candidate_set by_chains; /* what inner chains have ruled out */
    const struct premises *premises;
    struct lemma *lemmas; /* to be freed */
    uint16_t on_count, off_count, lemma_count;
    uint16_t ons_followed, offs_followed;
    /* A candidate that is off was found to be on too, which ended the trace. */
    struct {
        cause why; /* 0 if there was no clash */
        uint16_t candidate, weight;
    } clash;
    bool weighed, out_of_memory;
    uint16_t ons[81], offs[MAX_CANDIDATES + 1];
    cause causes[MAX_CANDIDATES];
    struct {
        uint16_t weight, place; /* its place in `ons` or `offs` */
    } measures[MAX_CANDIDATES];
    /* The sizes of the inner chains that a fact rests on, added; only if there are lemmas. */
    unsigned inner_sizes[MAX_CANDIDATES];
};

/* A fact of a trace, or its clash. */
struct link {
    fact claim;
    cause why;
};

void premises_init(struct premises *premises, const struct graph *graph,
                   const struct position *position, enum propagation propagation);

/* `work` is the trace's own copy of the position, which it needs only while it grows. */
void trace_start(struct trace *trace, const struct premises *premises, fact assumption,
                 struct position *work);
/* Follows the new facts until singles give no more. False after a clash. */
bool trace_follow(struct trace *trace, struct position *work);
/* Adds those removals that are new, unless the lemma has no parents. */
void trace_add_lemma(struct trace *trace, const struct lemma *lemma, candidate_set removals);
/* Fills in the measures, the inner sizes and the weight of a clash. */
void trace_weigh(struct trace *trace);
/* Lists a link and all that it rests on, breadth first. Returns how many. */
unsigned trace_chain(const struct trace *trace, struct link end,
                     struct link chain[MAX_CANDIDATES + 1]);

static inline enum cause_tag tag_of(cause why)
{
    return why >> 13;
}

static inline unsigned index_of(cause why)
{
    return why & 0x1ff;
}

/* Of a link that is CAUSE_LAST: the group that had no other member left. */
static inline unsigned group_of(const struct graph *graph, struct link link)
{
    return graph->candidates[candidate_of(link.claim)].groups[link.why >> 9 & 3];
}

static inline struct link link_of(const struct trace *trace, fact claim)
{
    return (struct link){claim, trace->causes[candidate_of(claim)]};
}

static inline uint64_t hash_fact(uint64_t hash, fact claim)
{
    return ((hash << 23 | hash >> 41) + claim + 1) * 0x9e3779b97f4a7c15;
}

static inline unsigned inner_size_behind(const struct trace *trace, unsigned candidate)
{
    const cause why = trace->causes[candidate];
    return trace->lemma_count
               ? trace->inner_sizes[tag_of(why) == CAUSE_RIVAL ? index_of(why) : candidate]
               : 0;
}
