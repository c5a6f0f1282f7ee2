/*
 * A puzzle's rules as the techniques know them. A house holds every digit once. A cage holds no
 * digit twice, and has a sum. Two cells see each other if some rule makes them differ.
 */
#pragma once

#include "grid/rules.h"
#include "rate/general/bits.h"

enum __attribute__((packed)) house_kind {
    HOUSE_ROW,
    HOUSE_COLUMN,
    HOUSE_BOX,
    HOUSE_REGION, /* of a jigsaw */
    HOUSE_DIAGONAL,
    HOUSE_DISJOINT,
    HOUSE_WINDOW,
    HOUSE_EXTRA,
};

struct house {
    struct cell_bits all;
    uint16_t cells[MAX_SIZE];
    enum house_kind kind;
    uint8_t number; /* among its kind, from 0 */
};

/* Past these, a house only makes its cells see each other, and a cage's sum is left unused. */
enum { MAX_HOUSES = 96, MAX_HOUSES_OF_CELL = 10, MAX_CAGES = MAX_VARIANT_CELLS };

enum { NO_CAGE = MAX_CAGES };

struct geometry {
    struct puzzle puzzle;
    unsigned size, cell_count;
    /* The rows, the columns, the `region_count` boxes or regions, and then any others. */
    struct house houses[MAX_HOUSES];
    unsigned house_count, region_count;
    const struct rule *cages[MAX_CAGES];
    unsigned cage_count;

    struct surroundings {
        struct cell_bits sees;
        struct seat {
            uint8_t house, place;
        } seats[MAX_HOUSES_OF_CELL];
        uint8_t seat_count;
        uint16_t cage; /* among cages that share no cell; or NO_CAGE */
    } around[MAX_CELLS];
};

/* Whether all its rules are houses, cages or chess moves. It takes NULL too. */
bool geometry_knows(const struct rules *rules);
/* The puzzle's rules must outlast it. */
void geometry_init(struct geometry *geometry, const struct puzzle *puzzle);

/* Rows, columns and diagonals, as against areas that the eye takes in at once. */
static inline bool is_line(const struct house *house)
{
    return house->kind == HOUSE_ROW || house->kind == HOUSE_COLUMN ||
           house->kind == HOUSE_DIAGONAL || house->kind == HOUSE_DISJOINT;
}

static inline unsigned first_region(const struct geometry *geometry)
{
    return 2 * geometry->size;
}

static inline bool cells_see(const struct geometry *geometry, unsigned cell, unsigned other)
{
    return bits_have(&geometry->around[cell].sees, other);
}

/* Houses of one kind, taken together. Bit k stands for the house `first` + k. */
struct area {
    unsigned first;
    members houses;
};

struct cell_bits cells_of_area(const struct geometry *geometry, struct area area);

// NOLINTBEGIN(bugprone-macro-parentheses): `seat` is declared here
#define EACH_SEAT(seat, geometry, cell)                            \
    for (const struct seat *seat = (geometry)->around[cell].seats; \
         seat < (geometry)->around[cell].seats + (geometry)->around[cell].seat_count; seat++)
// NOLINTEND(bugprone-macro-parentheses)
