/* A small convolutional network that names a glyph. vision/train/ makes its weights from fonts. */
#pragma once

enum { GLYPH_SIDE = 24, GLYPH_TALL = 18, NO_DIGIT = 0, DIGITS = 9 };

/* A mark, scaled to stand GLYPH_TALL pixels high in the middle. Paper is 0, and full ink 1. */
struct glyph {
    float ink[GLYPH_SIDE * GLYPH_SIDE];
};

/* Probabilities. */
struct opinion {
    float digit[1 + DIGITS]; /* NO_DIGIT is any other sign, and a digit that is not upright */
    float by_hand;
};

struct network;

/* To be freed with free(). */
struct network *network_create(void);
struct opinion network_judge(const struct network *network, const struct glyph *glyph);
