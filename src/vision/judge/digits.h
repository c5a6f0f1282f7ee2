/*
 * What each cell of a grid may hold. A mark is judged by its shape, and against the grid's other
 * digits, since print gives them all one size and one place in the cell. What is much smaller is a
 * pencil mark, and what is much fainter has come through from the other side of the paper.
 */
#pragma once

#include "vision/find/grids.h"
#include "vision/judge/network.h"

struct guess {
    float odds[1 + DIGITS]; /* of a blank, and of each digit; the rest are of some other sign */
    float by_hand;          /* the odds that it was written, not printed */
    float paper;            /* the grey about it */
    bool marked;            /* it has ink, if only a pencil mark */
    bool obscured; /* it may be misread whatever its odds, unless the grid is unique with it */
    bool surely_written;
    float contrast; /* as a share of the usual digit's */
    struct glyph glyph;
};

/* A cell whose likeliest value has lower odds holds some other sign, which shows as `?`. */
static const float LEAST_DIGIT_ODDS = 0.1F;

struct guesses {
    struct guess cells[FINDING_CELLS];
    float ink;   /* how many steps of grey the usual digit is from its paper */
    bool dark;   /* it is darker than its paper */
    bool grainy; /* as a photograph is, and a screenshot is not */
};

/* First turns the grid so that its digits are upright. */
void guess_digits(const struct network *network, struct seen_grid *grid, struct guesses *guesses);

/* The likeliest of a blank and the digits. */
static inline uint8_t guess_best(const struct guess *guess)
{
    uint8_t best = 0;
    for (int digit = 1; digit <= DIGITS; digit++)
        if (guess->odds[digit] > guess->odds[best])
            best = (uint8_t)digit;
    return best;
}
