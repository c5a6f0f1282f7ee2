#include "vision/judge/twins.h"

#include "base/macros.h"

/* Shares of the usual digit's contrast. A pen is paler than print, and a pencil paler still. */
static const float PALE = 0.88F, VERY_PALE = 0.6F;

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

/* How like one digit the others in its grid are. */
struct kin {
    float nearest[1 + DIGITS]; /* of each value; 0 if there is none */
    float mean;                /* of its twins */
};

static struct kin kin_of(const struct guess *guess, const struct guesses *guesses,
                         const uint8_t *digits, unsigned count)
{
    const uint8_t own = guess_best(guess);
    struct kin kin = {0};
    unsigned twins = 0;
    for (unsigned cell = 0; cell < count; cell++) {
        const uint8_t digit = digits[cell];
        if (!digit || &guesses->cells[cell] == guess || (digit != own && !guesses->grainy))
            continue;
        const float alike = MAX(likeness(&guess->glyph, &guesses->cells[cell].glyph), 0.01F);
        kin.nearest[digit] = MAX(kin.nearest[digit], alike);
        if (digit == own)
            kin.mean += (alike - kin.mean) / (float)++twins;
    }
    return kin;
}

/* Print repeats itself, and a hand does not. The more the network suspects a digit, or the paler
 * its ink, the less it need differ from its twins to be taken for handwriting. */
static bool is_surely_written(const struct guess *guess, const struct kin *kin, bool grainy)
{
    const float nearest = kin->nearest[guess_best(guess)];
    /* A fold or a shake also spoils a digit's shape, but does not make its ink paler. */
    const bool unexplained = guess->contrast < PALE || !grainy;
    if (nearest == 0)
        return guess->by_hand > 0.98F && unexplained;
    return (guess->by_hand > 0.98F && kin->mean < 0.92F) ||
           (guess->by_hand > 0.8F && nearest <= 0.9F && unexplained) ||
           (guess->by_hand > 0.25F && kin->mean < 0.85F && guess->contrast < VERY_PALE);
}

static void revise_hand(struct guess *guess, const struct kin *kin, bool grainy)
{
    const float nearest = kin->nearest[guess_best(guess)];
    guess->surely_written = is_surely_written(guess, kin, grainy);
    if (kin->mean > 0.95F)
        guess->by_hand *= 0.4F; /* enough is left to refuse a grid set in a font of handwriting */
    else if (guess->surely_written || (guess->contrast < PALE && nearest > 0 && nearest < 0.8F))
        guess->by_hand = MAX(guess->by_hand, 0.95F);
}

/* A digit that is more like another value than like its twins is left for the solver to settle. */
static void revise_odds(struct guess *guess, const struct kin *kin)
{
    const uint8_t own = guess_best(guess);
    const float to_beat = kin->nearest[own] > 0 ? kin->nearest[own] + 0.03F : 0.95F;
    int rival = own;
    for (int digit = 1; digit <= DIGITS; digit++)
        if (kin->nearest[digit] > MAX(to_beat, kin->nearest[rival]))
            rival = digit;
    const float moved = 0.2F * guess->odds[own];
    guess->odds[own] -= moved;
    guess->odds[rival] += moved;
}

void compare_twins(struct guesses *guesses, unsigned count)
{
    uint8_t digits[FINDING_CELLS];
    for (unsigned cell = 0; cell < count; cell++)
        digits[cell] = guess_best(&guesses->cells[cell]);
    for (unsigned cell = 0; cell < count; cell++) {
        struct guess *guess = &guesses->cells[cell];
        if (!digits[cell])
            continue;
        const struct kin kin = kin_of(guess, guesses, digits, count);
        revise_hand(guess, &kin, guesses->grainy);
        revise_odds(guess, &kin);
    }
}
