#include "vision/regions.h"

#include <stdlib.h>
#include <string.h>

#include "vision/report.h"

struct box box_union(struct box a, struct box b)
{
    if (a.right == 0 || b.right == 0)
        return a.right ? a : b;
    return (struct box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
}

/* Runs that touch form a tree, whose root is the earliest of them. */
static int root_of(struct run *runs, int run)
{
    while (runs[run].owner != run)
        run = runs[run].owner = runs[runs[run].owner].owner;
    return run;
}

static void join(struct run *runs, int a, int b)
{
    a = root_of(runs, a);
    b = root_of(runs, b);
    runs[MAX(a, b)].owner = MIN(a, b);
}

static void add_row(struct regions *regions, const struct image *mask, int y)
{
    if (regions->capacity - regions->run_count < mask->width) {
        const size_t capacity = (size_t)(regions->capacity = 2 * regions->capacity + mask->width);
        regions->runs = must_have(reallocarray(regions->runs, capacity, sizeof(struct run)));
        regions->items = must_have(reallocarray(regions->items, capacity, sizeof(struct region)));
    }
    const uint8_t *row = mask->pixels + y * mask->width, *end = row + mask->width;
    for (const uint8_t *left, *right = row; (left = memchr(right, 1, (size_t)(end - right)));) {
        right = memchr(left, 0, (size_t)(end - left)) ?: end;
        const int run = regions->run_count++;
        regions->runs[run] = (struct run){y, (int)(left - row), (int)(right - row), NO_RUN, run};
    }
}

/* Turns each run's owner from an earlier run into the number of its region. */
static void gather(struct regions *regions)
{
    for (int i = 0; i < regions->run_count; i++) {
        struct run *run = &regions->runs[i];
        if (run->owner == i)
            regions->items[run->owner = regions->count++] = (struct region){.first_run = NO_RUN};
        else
            run->owner = regions->runs[run->owner].owner;
        struct region *region = &regions->items[run->owner];
        region->box =
            box_union(region->box, (struct box){run->left, run->y, run->right, run->y + 1});
        region->area += run->right - run->left;
        run->next = region->first_run;
        region->first_run = i;
    }
}

void regions_find(struct regions *regions, const struct image *mask, enum touching touching)
{
    const int reach = touching == BY_CORNERS_TOO;
    regions->count = regions->run_count = 0;
    for (int y = 0, above = 0; y < mask->height; y++) {
        const int first = regions->run_count;
        add_row(regions, mask, y);
        struct run *runs = regions->runs;
        for (int run = first; above < first && run < regions->run_count;) {
            if (runs[above].left < runs[run].right + reach &&
                runs[run].left < runs[above].right + reach)
                join(runs, above, run);
            if (runs[above].right < runs[run].right)
                above++;
            else
                run++;
        }
        above = first;
    }
    gather(regions);
}

void regions_free(struct regions *regions)
{
    free(regions->items);
    free(regions->runs);
}
