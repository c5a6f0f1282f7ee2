/*
 * All four patterns have one shape. The members of one or two base groups lie in as many cover
 * groups, so the covers lose their other members.
 */
#include "rate/chain/patterns.h"

#include "rate/chain/rank.h"

/* Only a position that is about to clash could have more. */
enum { MAX_INSTANCES = 256 };

struct instance {
    uint16_t bases[2], covers[2];
};

struct scan {
    const struct graph *graph;
    const struct position *work;
    /* The groups that have lost a member, and have two or three left. */
    uint16_t shrunk[GROUPS];
    unsigned shrunk_count, count;
    struct instance instances[MAX_INSTANCES];
    rank order[MAX_INSTANCES];
};

static void note(struct scan *scan, struct instance instance, unsigned sequence)
{
    if (scan->count == MAX_INSTANCES)
        return;
    scan->order[scan->count] = rank_of(0, 0, 0, sequence) | scan->count;
    scan->instances[scan->count++] = instance;
}

static void find_locked_in(struct scan *scan, unsigned base, enum group_kind cover_kind,
                           unsigned turn)
{
    const unsigned options = scan->work->options[base];
    const unsigned cover =
        scan->graph->candidates[first_member(scan->graph, base, options)].groups[cover_kind];
    if (size_of_nine(scan->work->options[cover]) > size_of_nine(options))
        note(
            scan,
            (struct instance){{(uint16_t)base, (uint16_t)base}, {(uint16_t)cover, (uint16_t)cover}},
            (turn * 9 + digit_of_group(base)) * UNITS + unit_of_group(base));
}

static void find_locked(struct scan *scan)
{
    for (unsigned i = 0; i < scan->shrunk_count; i++) {
        const unsigned base = scan->shrunk[i], options = scan->work->options[base],
                       first = first_of_nine(options);
        const enum group_kind kind = kind_of_group(base);
        const bool in_third = !(options >> (first / 3 * 3 + 3));
        if (kind == BOX_GROUP && !(options & ~(0111U << first)))
            find_locked_in(scan, base, COLUMN_GROUP, 0);
        else if (in_third && kind == BOX_GROUP)
            find_locked_in(scan, base, ROW_GROUP, 1);
        else if (in_third && kind != CELL_GROUP)
            find_locked_in(scan, base, BOX_GROUP, kind == COLUMN_GROUP ? 2 : 3);
    }
}

/* The Explainer leaves out what a smaller pattern would show on a board without assumptions. */
static bool is_sought(const struct graph *graph, enum lemma_kind pattern, struct instance pair)
{
    if (pattern == BY_HIDDEN_PAIR)
        return graph->empty_cells[unit_of_group(pair.bases[0])] >= 5;
    if (pattern == BY_NAKED_PAIR)
        return graph->empty_cells[unit_of_group(pair.covers[0])] >= 4;
    return graph->unplaced[digit_of_group(pair.bases[0])] >= 4;
}

/* Boxes, columns, rows; then the two bases in pair order, which is by the later one first. */
static unsigned sequence_of(enum lemma_kind pattern, struct instance pair)
{
    const unsigned low = MIN(pair.bases[0], pair.bases[1]),
                   high = MAX(pair.bases[0], pair.bases[1]),
                   unit = unit_of_group(pattern == BY_NAKED_PAIR ? pair.covers[0] : low),
                   unit_turn = 2 - unit / 9;
    if (pattern == BY_X_WING)
        return ((unit_turn * UNITS + unit_of_group(high)) * UNITS + unit) * 9 + digit_of_group(low);
    return ((unit_turn * 9 + unit % 9) * GROUPS + high) * GROUPS + low;
}

static void find_partners(struct scan *scan, enum lemma_kind pattern, unsigned base,
                          enum group_kind cover_kind)
{
    const struct graph *graph = scan->graph;
    const uint16_t *options = scan->work->options;
    const enum group_kind base_kind = kind_of_group(base);
    const struct candidate
        *first = &graph->candidates[first_member(graph, base, options[base])],
        *second =
            &graph->candidates[first_member(graph, base, options[base] & (options[base] - 1U))];
    const uint16_t near = first->groups[cover_kind], far = second->groups[cover_kind];
    /* A cover's options are the bases that cross it, so the other base must be among both. */
    EACH_OF_NINE (option, (options[near] & options[far]) ^ first->bits[cover_kind]) {
        const uint16_t other = graph->candidates[graph->members[near][option]].groups[base_kind];
        const struct instance pair = {{(uint16_t)base, other}, {near, far}};
        if (options[other] == options[base] && size_of_nine(options[near] | options[far]) > 2 &&
            is_sought(graph, pattern, pair))
            note(scan, pair, sequence_of(pattern, pair));
    }
}

static void find_pairs(struct scan *scan, enum lemma_kind pattern)
{
    for (unsigned i = 0; i < scan->shrunk_count; i++) {
        const unsigned base = scan->shrunk[i];
        const enum group_kind kind = kind_of_group(base);
        if (pattern == BY_HIDDEN_PAIR && kind != CELL_GROUP)
            find_partners(scan, pattern, base, CELL_GROUP);
        else if (pattern == BY_NAKED_PAIR && kind == CELL_GROUP)
            for (enum group_kind cover = BOX_GROUP; cover < GROUP_KINDS; cover++)
                find_partners(scan, pattern, base, cover);
        else if (pattern == BY_X_WING && (kind == ROW_GROUP || kind == COLUMN_GROUP))
            find_partners(scan, pattern, base, kind == ROW_GROUP ? COLUMN_GROUP : ROW_GROUP);
    }
}

static bool apply(struct scan *scan, enum lemma_kind pattern, struct trace *trace)
{
    const candidate_set *in_group = scan->graph->in_group;
    const unsigned before = trace->off_count;
    const candidate_set gone = set_minus(trace->premises->position->open, scan->work->open);
    sort_ranks(scan->order, scan->count);
    for (unsigned i = 0; i < scan->count; i++) {
        const struct instance *found = &scan->instances[scan->order[i] & RANK_INDEX];
        const candidate_set bases = set_or(in_group[found->bases[0]], in_group[found->bases[1]]),
                            covers = set_or(in_group[found->covers[0]], in_group[found->covers[1]]);
        const struct lemma lemma = {set_and(set_minus(bases, covers), gone), .kind = pattern};
        trace_add_lemma(trace, &lemma, set_and(set_minus(covers, bases), scan->work->open));
    }
    scan->count = 0;
    return trace->off_count > before;
}

/* Keeps those of the listed groups that have at most so many options. */
static void keep_small(struct scan *scan, unsigned most)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < scan->shrunk_count; i++) {
        scan->shrunk[kept] = scan->shrunk[i];
        kept += size_of_nine(scan->work->options[scan->shrunk[i]]) <= most;
    }
    scan->shrunk_count = kept;
}

bool add_patterns(struct trace *trace, const struct position *work)
{
    const uint16_t *before = trace->premises->position->options;
    struct scan scan;
    scan.graph = trace->premises->graph;
    scan.work = work;
    scan.count = 0;
    unsigned count = 0;
    for (unsigned group = 0; group < GROUPS; group++) {
        scan.shrunk[count] = (uint16_t)group;
        count += work->options[group] < (before[group] & ALL_NINE); /* not if it is DECIDED */
    }
    scan.shrunk_count = count;
    keep_small(&scan, 3);
    find_locked(&scan);
    if (apply(&scan, BY_LOCKED, trace))
        return true;
    keep_small(&scan, 2);
    static const enum lemma_kind pairs[] = {BY_HIDDEN_PAIR, BY_NAKED_PAIR, BY_X_WING};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        find_pairs(&scan, pairs[i]);
        if (apply(&scan, pairs[i], trace))
            return true;
    }
    return false;
}
