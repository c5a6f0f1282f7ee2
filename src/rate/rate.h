/*
 * Rating on Sukaku Explainer's scale: always take the easiest step there is, and rate the puzzle by
 * the hardest. Every function here needs a 9x9 puzzle that has exactly one solution.
 */
#pragma once

#include "grid/rating.h"
#include "rate/techniques.h"

enum { NO_CEILING = UINT8_MAX };

/* How much a rating is to find out. */
struct rating_terms {
    unsigned ceiling; /* in tenths: it halts once the rating is known to be higher */
    bool number_only; /* it may skip techniques that could change only the name of the hardest */
};

/* What is known of a puzzle from the steps taken so far. */
struct assessment {
    struct rating rating; /* after a halt it is a lower bound, and marked as an estimate */
    technique_set used;
    enum halt halt;
};

/* The way from a puzzle to its solution, a step at a time. It owns nothing that needs freeing. */
struct path {
    struct board board;
    unsigned ceiling; /* in tenths: the path halts once the rating is known to be higher */
    struct turn *turn;
    struct assessment assessment;
    technique_set failed;
    cell_set failed_on[MAX_TECHNIQUES][9]; /* of those that have; see struct step */
};

struct path_step {
    const struct technique *technique;
    unsigned tenths;
    struct step step; /* what it places or removes */
};

void path_start(struct path *path, const uint8_t *cells, const uint8_t *solution, unsigned ceiling,
                struct turn *turn);
/*
 * Takes the easiest step, and adds its explanation to `reason` unless that is NULL. Returns false,
 * having added nothing, if the grid is full or the path has halted.
 */
bool path_advance(struct path *path, struct path_step *taken, struct text *reason);

/* Follows the path to its end. Techniques that could only pass the ceiling are never tried. */
struct assessment path_finish(struct path *path);
/* The same from the start. */
struct assessment assess_puzzle(const uint8_t *cells, const uint8_t *solution, unsigned ceiling,
                                struct turn *turn);
