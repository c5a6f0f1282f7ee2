/* Several pages in one picture: two abreast, with a gap between them. */
#pragma once

#include "draw/canvas.h"

#define SPREAD_GAP 12.0

static inline struct point spread_corner(struct extent page, size_t index)
{
    const size_t column = index % 2, row = index / 2;
    return (struct point){(double)column * (page.width + SPREAD_GAP),
                          (double)row * (page.height + SPREAD_GAP)};
}

static inline struct extent spread_extent(struct extent page, size_t pages)
{
    return (struct extent){spread_corner(page, pages > 1).x + page.width,
                           spread_corner(page, pages - 1).y + page.height};
}
