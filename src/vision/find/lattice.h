/*
 * Squares that lie in rows and columns. A lattice grows from one square, each new cell being looked
 * for where the nearest known ones point, so it follows perspective and curved paper.
 */
#pragma once

#include "vision/find/squares.h"
#include "vision/regions.h"

enum { LATTICE_SIDE = 53 }; /* it starts in the middle, and has room for a 25x25 every way */

struct node {
    int x, y;
    point centre;
};

struct lattice {
    struct node nodes[LATTICE_SIDE * LATTICE_SIDE];
    int count;
    bool known[LATTICE_SIDE][LATTICE_SIDE]; /* by y, then x */
    struct box box;
};

/* The neighbours that a seed must have. Two are weaker evidence, but a crowded grid may show no
 * more. */
enum seeding { AMID_FOUR, BESIDE_TWO };

/* False unless the seed has those. Marks the squares that it takes. */
bool lattice_grow(struct lattice *lattice, struct squares *squares, const struct square *seed,
                  enum seeding seeding);
/* Where that cell is, or would be. */
struct cell lattice_cell(const struct lattice *lattice, int x, int y);
/* Forgets the nodes outside the box, and frees their squares for another lattice. */
void lattice_trim(struct lattice *lattice, struct squares *squares, struct box box);
