/* What the parts of the SAT solver share. */
#pragma once

#include "base/macros.h"
#include "solve/sat/sat.h"

/* One of three literals or more. The first two are watched, and it implies only its first. */
struct clause {
    uint16_t size;
    uint16_t glue;   /* the levels that it spanned when it was learnt; 0 if it must be kept */
    uint16_t used;   /* it has had a part in a conflict since clauses were last forgotten */
    uint16_t resume; /* where the last look for a literal to watch ended */
    literal literals[];
};

/* Why a literal is true: the place of a clause in the store; or, with BY_PAIR, the other literal of
 * a clause of two. */
typedef uint32_t reason;
#define BY_PAIR UINT32_C(0x80000000)
#define NO_REASON UINT32_MAX

struct watch {
    uint32_t clause;
    literal blocker; /* another of its literals: while that is true, there is no need to look */
};

/* What is to be done when a literal becomes true. */
struct consequences {
    literal *implied; /* by clauses of two */
    struct watch *watches;
    uint32_t implied_count, implied_room, watch_count, watch_room;
};

enum __attribute__((packed)) mark { UNMARKED, MET, REDUNDANT, NEEDED };

struct variable {
    reason why;
    uint16_t level;
    enum mark mark; /* only while a conflict is analysed */
    bool avoided;   /* a guess makes it false */
};

struct literals {
    const literal *items;
    unsigned count;
};

/* The arrays have room for the largest formula. Pages that a small one leaves alone cost nothing.
 */
struct sat {
    unsigned variable_count;
    bool out_of_memory;
    bool solved; /* the trail holds a solution */

    /* The true literals, in order. Level l + 1 begins with the guess at level_start[l]. */
    unsigned assigned, level;
    unsigned pairs_done, watches_done; /* how much of the trail has been followed up */
    literal trail[2 * MAX_VARIABLES + 1];
    uint16_t level_start[MAX_VARIABLES];
    int8_t truth[2 * MAX_VARIABLES]; /* 1, -1, or 0 if it is open */
    struct variable variables[MAX_VARIABLES];

    uint16_t *store; /* the clauses, end to end */
    uint32_t stored, store_room;
    struct consequences of[2 * MAX_VARIABLES];
    literal failed_pair[2];

    /* The clause that is being learnt, and what analysing it has marked. */
    unsigned learnt_count, marked_count, glue;
    literal learnt[MAX_VARIABLES];
    uint16_t marked[MAX_VARIABLES];
    uint16_t sharers[MAX_VARIABLES];
    bool level_met[MAX_VARIABLES + 1];

    float activity_step, activity[MAX_VARIABLES];
    unsigned longest_run;
    uint64_t conflicts, restarts, restart_at, forgettings, forget_at;
};

static inline struct clause *clause_at(const struct sat *sat, uint32_t place)
{
    return (struct clause *)(sat->store + place);
}

static inline struct variable *variable_of(struct sat *sat, literal either)
{
    return &sat->variables[either / 2];
}

static inline void assign(struct sat *sat, literal made_true, reason why)
{
    sat->truth[made_true] = 1;
    sat->truth[negated(made_true)] = -1;
    variable_of(sat, made_true)->why = why;
    variable_of(sat, made_true)->level = (uint16_t)sat->level;
    sat->trail[sat->assigned++] = made_true;
}

/* Returns the reason that the clause is for its first literal. It has two or more. */
reason clauses_add(struct sat *sat, const literal *literals, unsigned count, unsigned glue);
/* Draws every conclusion. Returns a clause whose literals are all false, or an empty one. */
struct literals clauses_propagate(struct sat *sat);
/* Drops the less useful half of the learnt clauses. The solver must be at level 0. */
void clauses_forget(struct sat *sat);

/* Fills `learnt` and `glue`. The first literal is the only one of the current level, and the second
 * is of the next highest. */
void analyse_conflict(struct sat *sat, struct literals conflict);
