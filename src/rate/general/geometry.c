#include "rate/general/geometry.h"

static void make_differ(struct geometry *geometry, const uint16_t *cells, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        for (unsigned k = 0; k < count; k++)
            if (cells[k] != cells[i])
                bits_add(&geometry->around[cells[i]].sees, cells[k]);
}

static bool has_room_for(const struct geometry *geometry, const uint16_t *cells, unsigned count)
{
    for (unsigned place = 0; place < count; place++)
        if (geometry->around[cells[place]].seat_count == MAX_HOUSES_OF_CELL)
            return false;
    return geometry->house_count < MAX_HOUSES;
}

/* Cells that all differ are a house if there are enough of them. */
static void add_group(struct geometry *geometry, enum house_kind kind, const uint16_t *cells,
                      unsigned count)
{
    make_differ(geometry, cells, count);
    if (count != geometry->size || !has_room_for(geometry, cells, count))
        return;
    struct house *house = &geometry->houses[geometry->house_count];
    *house = (struct house){.kind = kind};
    for (const struct house *earlier = geometry->houses; earlier < house; earlier++)
        if (earlier->kind == kind)
            house->number++;
    for (unsigned place = 0; place < count; place++) {
        struct surroundings *around = &geometry->around[cells[place]];
        around->seats[around->seat_count++] =
            (struct seat){(uint8_t)geometry->house_count, (uint8_t)place};
        house->cells[place] = cells[place];
        bits_add(&house->all, cells[place]);
    }
    geometry->house_count++;
}

static void add_line(struct geometry *geometry, enum house_kind kind, unsigned first,
                     unsigned stride)
{
    uint16_t cells[MAX_SIZE];
    for (unsigned place = 0; place < geometry->size; place++)
        cells[place] = (uint16_t)(first + place * stride);
    add_group(geometry, kind, cells, geometry->size);
}

static void add_regions(struct geometry *geometry)
{
    const struct puzzle *puzzle = &geometry->puzzle;
    const bool jigsaw = puzzle->rules && puzzle->rules->regions;
    uint16_t cells[MAX_SIZE][MAX_SIZE];
    unsigned counts[MAX_SIZE] = {0};
    for (unsigned cell = 0; cell < geometry->cell_count; cell++) {
        const unsigned region = region_of(puzzle->rules, puzzle->shape, cell);
        if (region != NO_REGION)
            cells[region][counts[region]++] = (uint16_t)cell;
    }
    for (unsigned region = 0; region < geometry->size; region++)
        if (jigsaw || puzzle->shape.box_rows > 1)
            add_group(geometry, jigsaw ? HOUSE_REGION : HOUSE_BOX, cells[region], counts[region]);
    geometry->region_count = geometry->house_count - first_region(geometry);
}

static void add_diagonal(struct geometry *geometry, const struct rule *rule)
{
    const unsigned size = geometry->size;
    if (rule->kind == RULE_DIAGONAL_UP)
        add_line(geometry, HOUSE_DIAGONAL, size - 1, size - 1);
    else
        add_line(geometry, HOUSE_DIAGONAL, 0, size + 1);
}

static void add_disjoint(struct geometry *geometry, const struct rule *rule MAYBE_UNUSED)
{
    for (unsigned place = 0; place < geometry->size; place++) {
        uint16_t cells[MAX_SIZE];
        for (unsigned region = 0; region < geometry->region_count; region++)
            cells[region] = geometry->houses[first_region(geometry) + region].cells[place];
        add_group(geometry, HOUSE_DISJOINT, cells, geometry->region_count);
    }
}

static void add_chess_moves(struct geometry *geometry, const struct rule *rule)
{
    static const struct offset knight[] = {{1, -2}, {1, 2}, {2, -1}, {2, 1}},
                               king[] = {{0, 1}, {1, -1}, {1, 0}, {1, 1}};
    const struct offset *moves = rule->kind == RULE_ANTI_KNIGHT ? knight : king;
    for (unsigned cell = 0; cell < geometry->cell_count; cell++)
        for (unsigned i = 0; i < COUNT_OF(king); i++) {
            const int other = cell_at_offset(geometry->puzzle.shape, cell, moves[i]);
            if (other >= 0)
                make_differ(geometry, (uint16_t[]){(uint16_t)cell, (uint16_t)other}, 2);
        }
}

static void add_listed_cells(struct geometry *geometry, const struct rule *rule)
{
    uint16_t cells[MAX_SIZE];
    const unsigned count = MIN(rule->count, geometry->size);
    for (unsigned i = 0; i < count; i++)
        cells[i] = rule->cells[i];
    add_group(geometry, rule->kind == RULE_WINDOW ? HOUSE_WINDOW : HOUSE_EXTRA, cells, count);
}

static void add_cage(struct geometry *geometry, const struct rule *rule)
{
    add_listed_cells(geometry, rule);
    if (!rule->value || rule->count > geometry->size || geometry->cage_count == MAX_CAGES)
        return;
    bool overlaps = false;
    for (unsigned i = 0; i < rule->count; i++)
        overlaps |= geometry->around[rule->cells[i]].cage != NO_CAGE;
    for (unsigned i = 0; i < rule->count && !overlaps; i++)
        geometry->around[rule->cells[i]].cage = (uint16_t)geometry->cage_count;
    geometry->cages[geometry->cage_count++] = rule;
}

static void (*const adders[RULE_KINDS])(struct geometry *geometry, const struct rule *rule) = {
    [RULE_DIAGONAL_DOWN] = add_diagonal,  [RULE_DIAGONAL_UP] = add_diagonal,
    [RULE_ANTI_KNIGHT] = add_chess_moves, [RULE_ANTI_KING] = add_chess_moves,
    [RULE_DISJOINT] = add_disjoint,       [RULE_EXTRA_REGION] = add_listed_cells,
    [RULE_WINDOW] = add_listed_cells,     [RULE_KILLER] = add_cage,
};

bool geometry_knows(const struct rules *rules)
{
    for (unsigned i = 0; rules && i < rules->count; i++)
        if (!adders[rules->items[i].kind])
            return false;
    return true;
}

void geometry_init(struct geometry *geometry, const struct puzzle *puzzle)
{
    const unsigned size = puzzle->shape.size;
    geometry->puzzle = *puzzle;
    geometry->size = size;
    geometry->cell_count = size * size;
    geometry->house_count = geometry->cage_count = 0;
    for (unsigned cell = 0; cell < geometry->cell_count; cell++)
        geometry->around[cell] = (struct surroundings){.cage = NO_CAGE};
    for (unsigned row = 0; row < size; row++)
        add_line(geometry, HOUSE_ROW, row * size, 1);
    for (unsigned column = 0; column < size; column++)
        add_line(geometry, HOUSE_COLUMN, column, size);
    add_regions(geometry);
    for (unsigned i = 0; puzzle->rules && i < puzzle->rules->count; i++)
        adders[puzzle->rules->items[i].kind](geometry, &puzzle->rules->items[i]);
}

struct cell_bits cells_of_area(const struct geometry *geometry, struct area area)
{
    struct cell_bits cells = {0};
    EACH_BIT (house, area.houses)
        bits_add_all(&cells, &geometry->houses[area.first + house].all);
    return cells;
}
