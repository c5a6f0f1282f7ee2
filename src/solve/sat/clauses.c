/* The clauses: keeping them, following them up by two watched literals, and forgetting them. */
#include <stdlib.h>
#include <string.h>

#include "solve/sat/state.h"

enum { HEADER_WORDS = sizeof(struct clause) / sizeof(uint16_t) };

/* Returns the array, with room for `wanted` items unless memory has run out. */
static void *enlarge(struct sat *sat, void *items, uint32_t *room, uint32_t wanted, size_t size)
{
    void *larger = wanted < BY_PAIR / 2 ? realloc(items, 2 * size * wanted) : NULL;
    if (!larger) {
        sat->out_of_memory = true;
        return items;
    }
    *room = 2 * wanted;
    return larger;
}

#define HAS_ROOM(sat, items, room, wanted) \
    ((wanted) <= (room) ||                 \
     ((items) = enlarge(sat, items, &(room), wanted, sizeof *(items)), (wanted) <= (room)))

static void add_implication(struct sat *sat, literal premise, literal conclusion)
{
    struct consequences *of = &sat->of[premise];
    for (uint32_t i = 0; i < of->implied_count; i++)
        if (of->implied[i] == conclusion) /* two cells may share both a line and a box */
            return;
    if (HAS_ROOM(sat, of->implied, of->implied_room, of->implied_count + 1))
        of->implied[of->implied_count++] = conclusion;
}

ALWAYS_INLINE void watch(struct sat *sat, literal watched, uint32_t clause, literal blocker)
{
    struct consequences *of = &sat->of[negated(watched)];
    if (HAS_ROOM(sat, of->watches, of->watch_room, of->watch_count + 1))
        of->watches[of->watch_count++] = (struct watch){clause, blocker};
}

/* Takes in the clause that lies just past the end of the store. */
static void take_in(struct sat *sat)
{
    const struct clause *clause = clause_at(sat, sat->stored);
    watch(sat, clause->literals[0], sat->stored, clause->literals[1]);
    watch(sat, clause->literals[1], sat->stored, clause->literals[0]);
    sat->stored += (uint32_t)HEADER_WORDS + clause->size;
}

reason clauses_add(struct sat *sat, const literal *literals, unsigned count, unsigned glue)
{
    if (count == 2) {
        add_implication(sat, negated(literals[0]), literals[1]);
        add_implication(sat, negated(literals[1]), literals[0]);
        return BY_PAIR | literals[1];
    }
    const uint32_t place = sat->stored;
    if (!HAS_ROOM(sat, sat->store, sat->store_room, place + HEADER_WORDS + count))
        return NO_REASON;
    struct clause *clause = clause_at(sat, place);
    *clause =
        (struct clause){.size = (uint16_t)count, .glue = (uint16_t)glue, .used = true, .resume = 2};
    memcpy(clause->literals, literals, count * sizeof *literals);
    take_in(sat);
    return place;
}

/* False at a conflict. Most conclusions are true already, and no branch could predict which; so the
 * others are first gathered without one, past the end of the trail. */
ALWAYS_INLINE bool follow_pairs(struct sat *sat, literal premise)
{
    const struct consequences *of = &sat->of[premise];
    unsigned end = sat->assigned;
    for (uint32_t i = 0; i < of->implied_count; i++) {
        sat->trail[end] = of->implied[i];
        end += sat->truth[of->implied[i]] <= 0;
    }
    while (sat->assigned < end) {
        const literal conclusion = sat->trail[sat->assigned];
        if (sat->truth[conclusion] < 0) {
            sat->failed_pair[0] = conclusion;
            sat->failed_pair[1] = negated(premise);
            return false;
        }
        assign(sat, conclusion, BY_PAIR | negated(premise));
    }
    return true;
}

/* The place of a literal that is not false, past the two that are watched; 0 if there is none. */
ALWAYS_INLINE unsigned find_unwatched(const struct sat *sat, const struct clause *clause)
{
    for (unsigned i = clause->resume; i < clause->size; i++)
        if (sat->truth[clause->literals[i]] >= 0)
            return i;
    for (unsigned i = 2; i < clause->resume; i++)
        if (sat->truth[clause->literals[i]] >= 0)
            return i;
    return 0;
}

/* Visits the clauses that watch a newly false literal. Returns one that fails, or NULL. */
ALWAYS_INLINE struct clause *follow_watches(struct sat *sat, literal lost)
{
    struct consequences *of = &sat->of[negated(lost)];
    struct watch *kept = of->watches;
    struct clause *failed = NULL;
    const uint32_t count = of->watch_count;
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct watch seen = kept[kept_count++] = kept[i];
        if (sat->truth[seen.blocker] > 0 || failed)
            continue;
        struct clause *clause = clause_at(sat, seen.clause);
        const literal other = clause->literals[0] ^ clause->literals[1] ^ lost;
        kept[kept_count - 1].blocker = other;
        if (sat->truth[other] > 0)
            continue;
        const unsigned found = find_unwatched(sat, clause);
        clause->literals[0] = other;
        clause->literals[1] = found ? clause->literals[found] : lost;
        if (found) {
            clause->literals[found] = lost;
            clause->resume = (uint16_t)found;
            watch(sat, clause->literals[1], seen.clause, other);
            kept_count--;
        } else if (sat->truth[other] < 0) {
            failed = clause;
        } else {
            assign(sat, other, seen.clause);
        }
    }
    of->watch_count = kept_count;
    return failed;
}

struct literals clauses_propagate(struct sat *sat)
{
    while (sat->watches_done < sat->assigned) {
        while (sat->pairs_done < sat->assigned) /* first, since they give the shortest reasons */
            if (!follow_pairs(sat, sat->trail[sat->pairs_done++]))
                return (struct literals){sat->failed_pair, 2};
        struct clause *failed = follow_watches(sat, negated(sat->trail[sat->watches_done++]));
        if (failed) {
            failed->used = true;
            return (struct literals){failed->literals, failed->size};
        }
    }
    return (struct literals){0};
}

enum { GLUE_ALWAYS_KEPT = 2, IDLE_PENALTY = 6, WORST_RANK = 255 };

/* Clauses of low glue are the useful ones, as Audemard and Simon found, and short ones the cheap.
 * Rank 0 is always kept. */
static unsigned rank_of(const struct clause *clause)
{
    if (clause->glue <= GLUE_ALWAYS_KEPT)
        return 0;
    const int rank = clause->glue + clause->size / 4 + (clause->used ? 0 : IDLE_PENALTY);
    return (unsigned)MIN(rank, WORST_RANK);
}

static unsigned median_rank(const struct sat *sat)
{
    uint32_t counts[WORST_RANK + 1] = {0}, total = 0;
    for (uint32_t place = 0; place < sat->stored; total++) {
        counts[rank_of(clause_at(sat, place))]++;
        place += (uint32_t)HEADER_WORDS + clause_at(sat, place)->size;
    }
    unsigned rank = 1;
    for (uint32_t better = counts[rank]; 2 * better < total - counts[0];)
        better += counts[++rank];
    return rank;
}

void clauses_forget(struct sat *sat)
{
    const unsigned median = median_rank(sat);
    const uint32_t end = sat->stored;
    for (unsigned i = 0; i < 2 * sat->variable_count; i++)
        sat->of[i].watch_count = 0;
    sat->stored = 0;
    for (uint32_t place = 0, words; place < end; place += words) {
        struct clause *clause = clause_at(sat, place);
        words = (uint32_t)HEADER_WORDS + clause->size;
        if (rank_of(clause) >= median)
            continue;
        clause->used = false;
        memmove(clause_at(sat, sat->stored), clause, words * sizeof *sat->store);
        take_in(sat);
    }
}
