/* A bar chart on a logarithmic scale: panels under one another, each with a bar for each name. */
#pragma once

#include "draw/canvas.h"

enum { MOST_BARS = 8, MOST_PANELS = 2 };

/* Of many measurements. Of one, all five are the same. */
struct quartiles {
    double least, lower, median, upper, greatest;
};

struct bar {
    const char *name;
    char remark[64];    /* under the name; may be empty */
    bool is_measured;   /* else there is only the name and the remark */
    bool is_cut;        /* some measurement was stopped, so the true value is greater */
    bool median_is_cut; /* half of them or more were */
    struct quartiles in_panel[MOST_PANELS];
};

enum chart_unit { UNIT_COUNT, UNIT_SECONDS };

struct chart {
    const char *title; /* may be empty */
    char caption[600]; /* under the panels */
    struct panel {
        const char *heading;
        enum chart_unit unit;
    } panels[MOST_PANELS];
    size_t count;
    struct bar bars[MOST_BARS];
};

struct extent chart_extent(const struct chart *chart);
/* On one new page, of that extent. */
void draw_chart(struct canvas *canvas, const struct chart *chart);
