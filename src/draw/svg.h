/* A canvas that writes one <svg> element, with no outside files. It needs no library. */
#pragma once

#include "base/text.h"
#include "draw/canvas.h"

struct svg {
    struct canvas canvas;
    struct text *out;
    struct extent page;
    size_t pages_begun;
    char style[200]; /* the attributes of the open group, which its elements share */
};

void svg_begin(struct svg *svg, struct extent page, size_t pages, struct text *out);
void svg_end(struct svg *svg);
