/* A record's diagrams on their way into a picture, each with its line of the record's message. */
#pragma once

#include "grid/diagram.h"
#include "grid/records.h"

/* Gives a record of that list a copy of the diagrams, as its details. */
void keep_diagrams(struct records *records, struct record *record, struct diagrams diagrams);
/* The rest take such a record. */
size_t count_diagrams(const struct record *record);

struct walk_through {
    struct diagrams diagrams;
    size_t cell_count, done;
    struct span words; /* that are left */
};

/* Steps that are drawn as one diagram. */
struct stretch {
    size_t first, count;
    const struct diagram_cell *cells; /* NULL if memory has run out */
    struct span words;                /* any lines that belong to no step come with the first */
};

struct walk_through walk_through_of(const struct record *record);
/* Takes up to so many steps. False if none is left. */
bool walk_on(struct walk_through *walk, size_t steps, struct arena *arena, struct stretch *stretch);
