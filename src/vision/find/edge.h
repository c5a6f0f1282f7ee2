/* The border between two cells, seen across: the grey at each step from one into the other. */
#pragma once

#include "vision/image.h"

/* The border is at EDGE_MIDDLE, and a cell is EDGE_STEPS_PER_CELL wide. */
enum { EDGE_STEPS_PER_CELL = 56, EDGE_MIDDLE = 13, EDGE_STEPS = 2 * EDGE_MIDDLE + 1 };

struct edge {
    float grey[EDGE_STEPS];
};

enum blend {
    BLEND_MEDIAN, /* shows only what runs along most of the border */
    BLEND_MEAN,   /* shows dashes too */
};

/* `to` is the neighbour that `from->across` leads to. */
struct edge edge_between(const struct image *image, const struct cell *from, const struct cell *to,
                         enum blend blend);
/* From its darkest to its lightest. A line gives some, and so does a change of shade. */
float edge_contrast(const struct edge *edge);
/* The line's darkness times its width, which blurring leaves as it was. */
float edge_weight(const struct edge *edge);
