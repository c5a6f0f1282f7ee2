/* From a conflict to a short clause that would have prevented it. */
#include <string.h>

#include "solve/sat/state.h"

/* Recent conflicts count for more. */
#define ACTIVITY_GROWTH 1.02F
enum { DEEPEST_PROOF = 100 };

static bool is_by_pair(reason why)
{
    return why >= BY_PAIR && why != NO_REASON;
}

/* The false literals that forced a variable. `room` is for the one of a pair. */
static struct literals causes_of(const struct sat *sat, reason why, literal *room)
{
    if (why >= BY_PAIR) {
        *room = (literal)why;
        return (struct literals){room, 1};
    }
    const struct clause *clause = clause_at(sat, why);
    return (struct literals){clause->literals + 1, clause->size - 1U};
}

static void set_mark(struct sat *sat, literal either, enum mark mark)
{
    variable_of(sat, either)->mark = mark;
    sat->marked[sat->marked_count++] = either / 2;
}

static void clear_marks(struct sat *sat)
{
    while (sat->marked_count)
        sat->variables[sat->marked[--sat->marked_count]].mark = UNMARKED;
}

/* Adds the literals of earlier levels to the clause. Returns how many of this level are new. */
static unsigned meet(struct sat *sat, struct literals causes)
{
    unsigned current = 0;
    for (unsigned i = 0; i < causes.count; i++) {
        const literal cause = causes.items[i];
        const struct variable *variable = variable_of(sat, cause);
        if (variable->mark || variable->level == 0)
            continue;
        set_mark(sat, cause, MET);
        sat->activity[cause / 2] += sat->activity_step;
        if (variable->level == sat->level) {
            current++;
            continue;
        }
        sat->learnt[sat->learnt_count++] = cause;
        sat->glue += !sat->level_met[variable->level];
        sat->level_met[variable->level] = true;
    }
    return current;
}

/* Replaces the literals of this level by their causes, latest first, until one is left. */
static void resolve(struct sat *sat, struct literals conflict)
{
    sat->learnt_count = sat->glue = 1;
    const literal *latest = sat->trail + sat->assigned;
    for (unsigned current = meet(sat, conflict);;) {
        do
            latest--;
        while (!variable_of(sat, *latest)->mark);
        if (--current == 0)
            break;
        const reason why = variable_of(sat, *latest)->why;
        if (why < BY_PAIR)
            clause_at(sat, why)->used = true;
        literal room;
        current += meet(sat, causes_of(sat, why, &room));
    }
    sat->learnt[0] = negated(*latest);
}

/* Whether the clause's other literals force this variable. */
static bool is_forced(struct sat *sat, const struct variable *variable, unsigned depth)
{
    if (variable->why == NO_REASON || !sat->level_met[variable->level] || depth == DEEPEST_PROOF)
        return false;
    literal room;
    const struct literals causes = causes_of(sat, variable->why, &room);
    for (unsigned i = 0; i < causes.count; i++) {
        const struct variable *cause = variable_of(sat, causes.items[i]);
        if (!cause->mark && cause->level > 0)
            set_mark(sat, causes.items[i], is_forced(sat, cause, depth + 1) ? REDUNDANT : NEEDED);
        if (cause->mark == NEEDED)
            return false;
    }
    return true;
}

static void drop_redundant(struct sat *sat)
{
    unsigned kept = 1;
    for (unsigned i = 1; i < sat->learnt_count; i++)
        if (!is_forced(sat, variable_of(sat, sat->learnt[i]), 0))
            sat->learnt[kept++] = sat->learnt[i];
    sat->learnt_count = kept;
}

/* The literal that forced this one through a pair, or else itself. */
static literal source_of(struct sat *sat, literal lost)
{
    const reason why = variable_of(sat, lost)->why;
    return is_by_pair(why) ? (literal)why : lost;
}

/*
 * One placed value rules out many candidates. Where the clause has several of them, it names that
 * value instead. A candidate that is alone stays, since other values could rule it out as well.
 */
static void merge_by_source(struct sat *sat)
{
    for (unsigned i = 1; i < sat->learnt_count; i++)
        sat->sharers[source_of(sat, sat->learnt[i]) / 2]++;
    unsigned kept = 1;
    for (unsigned i = 1; i < sat->learnt_count; i++) {
        const literal source = source_of(sat, sat->learnt[i]);
        const literal named = sat->sharers[source / 2] == 1 ? sat->learnt[i] : source;
        sat->sharers[source / 2] = 0; /* so the others that share it name it too, and are dropped */
        if (variable_of(sat, named)->mark)
            continue;
        set_mark(sat, named, MET);
        sat->learnt[kept++] = named;
    }
    sat->learnt_count = kept;
}

static void put_latest_second(struct sat *sat)
{
    literal *learnt = sat->learnt;
    for (unsigned i = 2; i < sat->learnt_count; i++)
        if (variable_of(sat, learnt[i])->level > variable_of(sat, learnt[1])->level) {
            const literal later = learnt[i];
            learnt[i] = learnt[1];
            learnt[1] = later;
        }
}

/* Guesses place values, so the value that ruled out a candidate shares in its activity. */
static void credit_sources(struct sat *sat)
{
    const float too_active = 1e20F;
    for (unsigned i = 0; i < sat->learnt_count; i++)
        if (is_by_pair(variable_of(sat, sat->learnt[i])->why))
            sat->activity[source_of(sat, sat->learnt[i]) / 2] += sat->activity_step;
    sat->activity_step *= ACTIVITY_GROWTH;
    if (sat->activity_step < too_active)
        return;
    for (unsigned i = 0; i < sat->variable_count; i++)
        sat->activity[i] = MAX(sat->activity[i], 1) / too_active;
    sat->activity_step /= too_active;
}

void analyse_conflict(struct sat *sat, struct literals conflict)
{
    resolve(sat, conflict);
    drop_redundant(sat);
    clear_marks(sat);
    memset(sat->level_met, 0, sat->level);
    merge_by_source(sat);
    clear_marks(sat);
    put_latest_second(sat);
    credit_sources(sat);
}
