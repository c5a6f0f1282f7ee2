/* The connected regions of a mask, each as a list of runs of pixels. */
#pragma once

#include "vision/image.h"

enum { NO_RUN = -1 };

/* Here and in a box, `right` and `bottom` are one past the last pixel. */
struct run {
    int y, left, right;
    int next;  /* in its region */
    int owner; /* used while the regions are found */
};

struct box {
    int left, top, right, bottom;
};

struct region {
    struct box box;
    int area, first_run;
};

/* Start with zeros. Its memory serves one mask after another. */
struct regions {
    struct region *items;
    struct run *runs;
    int count, run_count, capacity;
};

enum touching { BY_SIDES, BY_CORNERS_TOO };

/* The mask's pixels are 1 in a region, and 0 elsewhere. */
void regions_find(struct regions *regions, const struct image *mask, enum touching touching);
void regions_free(struct regions *regions);

/* A box of zeros is empty. */
struct box box_union(struct box a, struct box b);
