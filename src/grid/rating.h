/* How hard a puzzle is for a person, on Sukaku Explainer's scale. */
#pragma once

#include "base/text.h"

struct rating {
    const char *technique; /* the hardest that is needed */
    uint8_t tenths;
    bool estimate; /* rating was cut short, so this is a lower bound */
    bool minimal;  /* every clue is needed */
};

enum level { LEVEL_EASY, LEVEL_MEDIUM, LEVEL_HARD, LEVEL_EVIL, LEVEL_ANY };

/* By enum level, with a NULL for LEVEL_ANY. */
extern const char *const level_names[];
/* By enum level: the least rating, in tenths, that is too hard for it. */
extern const uint8_t level_limits[LEVEL_ANY];

enum level level_of(struct rating rating);
/* "4.2 hard (XY-wing; minimal)" */
void rating_describe(struct rating rating, struct text *out);
/* Takes "7" or "7.5", from 1.0 to 20.0. */
bool rating_parse(struct span text, uint8_t *tenths);
