/* What is printed in a cell, with its paper and the grid's lines taken away. */
#pragma once

#include "vision/judge/network.h"
#include "vision/regions.h"

enum { PATCH = 48, MOST_BLOTS = 24 }; /* a cell is redrawn as a square of PATCH pixels */

/* A connected stretch of ink. */
struct blot {
    struct box box; /* about its strong ink */
    int area;
    bool central; /* it has ink near the middle, which a ring about a digit has not */
};

struct mark {
    float ink[PATCH][PATCH]; /* in steps of grey, whether it is darker than the paper or lighter */
    float paper;             /* the grey about it */
    float peak;              /* the most ink near the cell's middle */
    float contrast;          /* the same as a share of the light, which a shadow leaves as it was */
    bool dark;               /* the ink is darker than the paper */
    bool unevenly_lit;
    bool shadowed; /* the edge of a shadow crosses the cell */
    struct blot blots[MOST_BLOTS];
    int blot_count;
    struct box main; /* of the largest central blot; empty if there is none */
};

static const float STRONG_INK = 0.45F, FAINT_INK = 0.28F;

/* `on_paper` says that the print is dark, and that a shadow may fall across it. */
void mark_extract(struct mark *mark, const struct image *image, const struct cell *cell,
                  bool on_paper);
/* Finds the blots anew. Ink is strong from that share of the peak on. */
void mark_find_blots(struct mark *mark, float share);
/* Follows cell_turned(). */
void mark_turn(struct mark *mark);
struct glyph mark_glyph(const struct mark *mark, struct box box);

static inline float box_width(struct box box)
{
    return (float)(box.right - box.left);
}

static inline float box_height(struct box box)
{
    return (float)(box.bottom - box.top);
}

static inline point box_middle(struct box box)
{
    return ((float)(box.left + box.right) + (float)(box.top + box.bottom) * I) / 2;
}
