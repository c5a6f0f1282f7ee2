#include "vision/find/lattice.h"

#include <string.h>

#include "base/macros.h"

/* Fits a plane to the nodes by least squares, in which the nearest weigh by far the most. */
struct cell lattice_cell(const struct lattice *lattice, int x, int y)
{
    double total = 0, sx = 0, sy = 0, sxx = 0, sxy = 0, syy = 0;
    double complex sp = 0, sxp = 0, syp = 0;
    for (int i = 0; i < lattice->count; i++) {
        const struct node *node = &lattice->nodes[i];
        const double dx = node->x - x, dy = node->y - y, far = 1.5 + dx * dx + dy * dy;
        const double weight = 1 / (far * far * far);
        total += weight;
        sx += weight * dx;
        sy += weight * dy;
        sxx += weight * dx * dx;
        sxy += weight * dx * dy;
        syy += weight * dy * dy;
        sp += weight * node->centre;
        sxp += weight * dx * node->centre;
        syp += weight * dy * node->centre;
    }
    const double xx = sxx - sx * sx / total, xy = sxy - sx * sy / total, yy = syy - sy * sy / total;
    const double complex xp = sxp - sx * sp / total, yp = syp - sy * sp / total;
    const double determinant = xx * yy - xy * xy;
    const double complex across = (xp * yy - yp * xy) / determinant;
    const double complex down = (yp * xx - xp * xy) / determinant;
    return (struct cell){(point)((sp - sx * across - sy * down) / total), (point)across,
                         (point)down};
}

static void add_node(struct lattice *lattice, int x, int y, point centre)
{
    lattice->nodes[lattice->count++] = (struct node){x, y, centre};
    lattice->known[y][x] = true;
    lattice->box = box_union(lattice->box, (struct box){x, y, x + 1, y + 1});
}

/* Sets `taken` in the squares that fit the cell and have it otherwise. Returns how many there are,
 * and their mean centre. */
static int mark_squares(struct squares *squares, const struct cell *cell, bool taken, point *centre)
{
    const float side = cell_side(cell), reach = 0.22F * side;
    const size_t end = squares_from(squares, cimagf(cell->centre) + reach);
    int count = 0;
    point sum = 0;
    for (size_t i = squares_from(squares, cimagf(cell->centre) - reach); i < end; i++) {
        struct square *square = &squares->items[i];
        if (square->taken == taken || fabsf(crealf(square->inside.centre - cell->centre)) > reach)
            continue;
        const float share = cell_side(&square->inside) / side;
        if (share > 0.5F && share < 1.15F) {
            square->taken = taken;
            sum += square->inside.centre;
            count++;
        }
    }
    *centre = sum / (float)MAX(count, 1);
    return count;
}

/* The way to the nearest square of about the same size on the right; 0 if there is none. */
static point step_across(const struct squares *squares, const struct cell *from)
{
    const float side = cell_side(from), y = cimagf(from->centre + 1.4F * from->across);
    const size_t end = squares_from(squares, y + side);
    float nearest = 1.9F;
    point step = 0;
    for (size_t i = squares_from(squares, y - side); i < end; i++) {
        const struct cell *other = &squares->items[i].inside;
        const point place = cell_coordinates(from, other->centre);
        if (!squares->items[i].taken && crealf(place) > 0.9F && crealf(place) < nearest &&
            fabsf(cimagf(place)) < 0.25F && fabsf(cell_side(other) / side - 1) < 0.25F) {
            nearest = crealf(place);
            step = other->centre - from->centre;
        }
    }
    return step;
}

static bool plant(struct lattice *lattice, const struct squares *squares, struct cell seed,
                  enum seeding seeding)
{
    enum { MIDDLE = LATTICE_SIDE / 2 };
    static const int xs[] = {1, 0, -1, 0}, ys[] = {0, 1, 0, -1};
    const int sides = seeding == AMID_FOUR ? 4 : 2;
    point steps[4];
    for (int side = 0; side < sides; side++, seed = cell_turned(&seed))
        if ((steps[side] = step_across(squares, &seed)) == 0)
            return false;
    const float unevenness = seeding == AMID_FOUR
                                 ? cabsf(steps[0] + steps[2]) + cabsf(steps[1] + steps[3])
                                 : cabsf(I * steps[0] - steps[1]);
    if (unevenness > 0.3F * cell_side(&seed))
        return false;
    lattice->count = 0;
    lattice->box = (struct box){0};
    memset(lattice->known, 0, sizeof lattice->known);
    add_node(lattice, MIDDLE, MIDDLE, seed.centre);
    for (int side = 0; side < sides; side++)
        add_node(lattice, MIDDLE + xs[side], MIDDLE + ys[side], seed.centre + steps[side]);
    return true;
}

/* Tries the places within `reach` of a node that `tried` does not have yet. */
static void spread(struct lattice *lattice, struct squares *squares, struct node from, int reach,
                   bool tried[LATTICE_SIDE][LATTICE_SIDE])
{
    for (int y = MAX(from.y - reach, 0); y <= MIN(from.y + reach, LATTICE_SIDE - 1); y++)
        for (int x = MAX(from.x - reach, 0); x <= MIN(from.x + reach, LATTICE_SIDE - 1); x++) {
            if (lattice->known[y][x] || tried[y][x])
                continue;
            tried[y][x] = true;
            const struct cell expected = lattice_cell(lattice, x, y);
            point centre;
            if (mark_squares(squares, &expected, true, &centre))
                add_node(lattice, x, y, centre);
        }
}

bool lattice_grow(struct lattice *lattice, struct squares *squares, const struct square *seed,
                  enum seeding seeding)
{
    /* A broken line loses the cells on both its sides, so the way on may be three cells long. */
    static const int reaches[] = {1, 1, 2, 3, 1};
    if (seed->taken || !plant(lattice, squares, seed->inside, seeding))
        return false;
    for (int i = 0; i < lattice->count; i++) {
        struct node *node = &lattice->nodes[i];
        const struct cell cell = lattice_cell(lattice, node->x, node->y);
        point centre;
        if (mark_squares(squares, &cell, true, &centre))
            node->centre = centre;
    }
    for (size_t round = 0; round < COUNT_OF(reaches); round++) {
        bool tried[LATTICE_SIDE][LATTICE_SIDE] = {0};
        for (int i = 0; i < lattice->count; i++)
            spread(lattice, squares, lattice->nodes[i], reaches[round], tried);
    }
    return true;
}

static bool is_in(struct box box, const struct node *node)
{
    return node->x >= box.left && node->x < box.right && node->y >= box.top && node->y < box.bottom;
}

void lattice_trim(struct lattice *lattice, struct squares *squares, struct box box)
{
    const int count = lattice->count;
    for (int i = 0; i < count; i++) {
        const struct node *node = &lattice->nodes[i];
        if (is_in(box, node))
            continue;
        struct cell cell = lattice_cell(lattice, node->x, node->y);
        cell.centre = node->centre;
        point unused;
        mark_squares(squares, &cell, false, &unused);
        lattice->known[node->y][node->x] = false;
    }
    lattice->count = 0;
    lattice->box = (struct box){0};
    for (int i = 0; i < count; i++) {
        const struct node node = lattice->nodes[i];
        if (is_in(box, &node))
            add_node(lattice, node.x, node.y, node.centre);
    }
}
