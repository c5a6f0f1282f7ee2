/* Grey pictures, and places in them. */
#pragma once

#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* x + yi, in pixels of the full picture from its top left corner. Pixel 0 spans 0 to 1. */
typedef float complex point;

struct image {
    int width, height;
    float scale;     /* its pixels to one of the full picture */
    uint8_t *pixels; /* row by row; 0 is black */
};

enum { MOST_LEVELS = 5 };

/* A picture, and then copies of it, each half as wide as the last. */
struct pyramid {
    struct image levels[MOST_LEVELS];
    int count;
};

/* A parallelogram: a cell of a grid as the camera saw it. */
struct cell {
    point centre, across, down; /* the last two lead to its neighbours' centres */
};

struct image image_create(int width, int height, float scale);
void image_free(struct image *image);
/* Averages each pixel with those within `radius` of it. */
struct image image_blurred(const struct image *image, int radius);
/* Takes over the picture, and halves it until it has no more than that many pixels. */
struct image image_within(struct image image, int pixels);
/* Interpolates. Beyond the border, the picture goes on as it is there. */
float image_at(const struct image *image, point place);
bool image_holds(const struct image *image, point place);

/* Takes over the picture. */
struct pyramid pyramid_create(struct image full);
void pyramid_free(struct pyramid *pyramid);

/* These may reorder the values. With none, they give 0. */
float quantile(float *values, size_t count, float share);
float median(float *values, size_t count);

/* 0 at `from`, 1 at `to`, and even between them. */
static inline float ramp(float value, float from, float to)
{
    const float share = (value - from) / (to - from);
    return share > 1 ? 1 : share > 0 ? share : 0;
}

static inline float cross(point a, point b)
{
    return crealf(a) * cimagf(b) - cimagf(a) * crealf(b);
}

/* From the cell's own coordinates, in which its sides are at -0.5 and 0.5. */
static inline point cell_place(const struct cell *cell, float x, float y)
{
    return cell->centre + x * cell->across + y * cell->down;
}

/* The reverse. */
static inline point cell_coordinates(const struct cell *cell, point place)
{
    const point offset = place - cell->centre;
    const float area = cross(cell->across, cell->down);
    return cross(offset, cell->down) / area + cross(cell->across, offset) / area * I;
}

static inline float cell_side(const struct cell *cell)
{
    return sqrtf(fabsf(cross(cell->across, cell->down)));
}

/* The same cell, seen with the picture turned a quarter to the left. */
static inline struct cell cell_turned(const struct cell *cell)
{
    return (struct cell){cell->centre, cell->down, -cell->across};
}
