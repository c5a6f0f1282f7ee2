/*
 * The way from a puzzle to its solution by the techniques that work on any houses and cages. They
 * have the names, order and ratings of those for 9x9. Where none applies, a cell is filled by trial
 * and error. The puzzle must have exactly one solution, and a geometry that is known.
 */
#pragma once

#include "rate/rate.h"

/*
 * Classic puzzles of other sizes are rated up to subsets and fish, and all that is harder rates
 * alike. Their levels, and so the puzzles that a seed gives, depend on that.
 */
enum { PAST_FISH_TENTHS = 55 };
/* Elsewhere trial and error rates just above the chains, however long they are. */
enum { GENERAL_TRIAL_TENTHS = 95 };

struct route {
    struct geometry geometry;
    struct pencil_grid grid;
    const uint8_t *solution;
    unsigned ceiling; /* in tenths: the route halts once the rating is known to be higher */
    struct turn *turn;
    struct assessment assessment;

    /* The techniques in the order in which they are tried. */
    struct rung {
        const struct technique *technique;
        unsigned tenths;
    } ladder[MAX_TECHNIQUES];
};

struct route_step {
    const struct technique *technique;
    unsigned tenths;
    struct move move;
};

void route_start(struct route *route, const struct puzzle *puzzle, const uint8_t *solution,
                 struct rating_terms terms, struct turn *turn);
/*
 * Finds the easiest step, for the caller to apply, and puts its explanation in `reason` unless that
 * is NULL. False if the grid is full or the route has halted.
 */
bool route_find(struct route *route, struct route_step *step, struct text *reason);

/* Singles, locked candidates, subsets and fish. */
bool is_basic(const struct technique *technique);
