#include "vision/judge/twins.h"

#include "base/macros.h"

/* Pearson's correlation. Printed twins have about 0.98, and a written and a printed one 0.6. */
static float likeness(const struct glyph *a, const struct glyph *b)
{
    const float count = GLYPH_SIDE * GLYPH_SIDE;
    float sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t i = 0; i < COUNT_OF(a->ink); i++) {
        sum_a += a->ink[i];
        sum_b += b->ink[i];
        aa += a->ink[i] * a->ink[i];
        bb += b->ink[i] * b->ink[i];
        ab += a->ink[i] * b->ink[i];
    }
    const float spread = (aa - sum_a * sum_a / count) * (bb - sum_b * sum_b / count);
    return spread > 0 ? (ab - sum_a * sum_b / count) / sqrtf(spread) : 0;
}

static void revise(struct guess *guess, float nearest, float mean, bool grainy)
{
    /* Enough is left to refuse a grid that is all set in a font of handwriting. */
    if (mean > 0.95F)
        guess->by_hand *= 0.4F;
    if (nearest > 0.9F)
        return;
    /* A fold or a shake also spoils a digit's shape, but does not make its ink paler. */
    const bool pale = guess->contrast < 0.88F;
    guess->surely_written = guess->by_hand > 0.8F && (pale || !grainy);
    if (pale && nearest < 0.8F)
        guess->by_hand = MAX(guess->by_hand, 0.95F);
}

void compare_twins(struct guesses *guesses, unsigned count)
{
    for (struct guess *guess = guesses->cells; guess < guesses->cells + count; guess++) {
        const uint8_t digit = guess_best(guess);
        float nearest = -1, sum = 0, twins = 0;
        for (const struct guess *twin = guesses->cells; digit && twin < guesses->cells + count;
             twin++)
            if (twin != guess && guess_best(twin) == digit) {
                const float alike = likeness(&guess->glyph, &twin->glyph);
                nearest = MAX(nearest, alike);
                sum += alike;
                twins++;
            }
        if (twins > 0)
            revise(guess, nearest, sum / twins, guesses->grainy);
    }
}
