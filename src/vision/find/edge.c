#include "vision/find/edge.h"

#include "base/macros.h"

/* Farther from the border than this many steps, a wide digit may begin. */
enum { REACH = 10, FIRST = EDGE_MIDDLE - REACH, LAST = EDGE_MIDDLE + REACH };

static float blended(const struct image *image, point middle, point along, enum blend blend)
{
    enum { FEW = 5, MANY = 15 };
    const int count = blend == BLEND_MEDIAN ? FEW : MANY;
    float greys[MANY], sum = 0;
    for (int i = 0; i < count; i++) {
        greys[i] = image_at(image, middle + 0.56F * ((float)i / (float)(count - 1) - 0.5F) * along);
        sum += greys[i];
    }
    return blend == BLEND_MEDIAN ? median(greys, FEW) : sum / MANY;
}

struct edge edge_between(const struct image *image, const struct cell *from, const struct cell *to,
                         enum blend blend)
{
    const point middle = (from->centre + to->centre) / 2, along = (from->down + to->down) / 2;
    const point step = (to->centre - from->centre) / EDGE_STEPS_PER_CELL;
    struct edge edge;
    for (int i = 0; i < EDGE_STEPS; i++)
        edge.grey[i] = blended(image, middle + (float)(i - EDGE_MIDDLE) * step, along, blend);
    return edge;
}

float edge_contrast(const struct edge *edge)
{
    float darkest = INFINITY, lightest = 0;
    for (int i = FIRST; i <= LAST; i++) {
        darkest = MIN(darkest, edge->grey[i]);
        lightest = MAX(lightest, edge->grey[i]);
    }
    return lightest - darkest;
}

float edge_weight(const struct edge *edge)
{
    const float darker = MIN(edge->grey[FIRST], edge->grey[LAST]);
    const float lighter = MAX(edge->grey[FIRST], edge->grey[LAST]);
    float dark = 0, light = 0;
    for (int i = FIRST; i <= LAST; i++) {
        dark += MAX(darker - edge->grey[i], 0);
        light += MAX(edge->grey[i] - lighter, 0);
    }
    /* As a share of what there is room for, so that a shadow changes nothing. */
    return dark > light ? dark / MAX(darker, 32) : light / MAX(UINT8_MAX - lighter, 32);
}
