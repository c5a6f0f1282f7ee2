/*
 * Simulated annealing, after Rhyd Lewis (2007). Every box holds each value once; a move swaps two
 * free cells of a box; the cost is the number of values missing from rows and columns. It can find
 * a solution, but can prove nothing.
 */
#include <math.h>

#include "base/random.h"
#include "solve/engines.h"
#include "solve/textbook/peers.h"

#define FIRST_TEMPERATURE 0.5
#define LAST_TEMPERATURE 0.15
#define COOLING 0.99

struct annealing {
    struct search *search;
    struct random random;
    unsigned size, cost, free_cells;
    uint8_t value[MAX_CELLS];               /* from 0 */
    uint8_t in_line[2][MAX_SIZE][MAX_SIZE]; /* [ROW or COLUMN][line][value]: how many times */
    struct free_cells {
        unsigned count;
        uint16_t cells[MAX_SIZE];
    } box[MAX_SIZE];
};

static void put(struct annealing *a, unsigned cell, uint8_t value)
{
    a->value[cell] = value;
    a->cost -= a->in_line[ROW][cell / a->size][value]++ == 0;
    a->cost -= a->in_line[COLUMN][cell % a->size][value]++ == 0;
}

static uint8_t lift(struct annealing *a, unsigned cell)
{
    const uint8_t value = a->value[cell];
    a->cost += --a->in_line[ROW][cell / a->size][value] == 0;
    a->cost += --a->in_line[COLUMN][cell % a->size][value] == 0;
    return value;
}

static void swap(struct annealing *a, unsigned first, unsigned second)
{
    const uint8_t was_first = lift(a, first), was_second = lift(a, second);
    put(a, first, was_second);
    put(a, second, was_first);
}

static void fill_at_random(struct annealing *a)
{
    const struct shape shape = a->search->shape;
    memset(a->in_line, 0, sizeof a->in_line);
    a->cost = 2 * shape_cells(shape);
    a->free_cells = 0;
    for (unsigned box = 0; box < a->size; box++) {
        struct free_cells *free = &a->box[box];
        candidates missing = every_value(shape);
        free->count = 0;
        for (unsigned k = 0; k < a->size; k++) {
            const unsigned cell = cell_in(shape, BOX, box, k);
            const candidates clue = a->search->branch[cell];
            if (at_most_one(clue)) {
                put(a, cell, (uint8_t)lowest_bit(clue));
                missing ^= clue;
            } else {
                free->cells[free->count++] = (uint16_t)cell;
            }
        }
        uint8_t values[MAX_SIZE];
        for (unsigned i = 0; i < free->count; i++, missing &= missing - 1)
            values[i] = (uint8_t)lowest_bit(missing);
        random_shuffle(&a->random, values, free->count);
        for (unsigned i = 0; i < free->count; i++)
            put(a, free->cells[i], values[i]);
        a->free_cells += free->count;
    }
}

static void try_move(struct annealing *a, double temperature)
{
    enum { CHANCES = 1 << 30 };
    const struct free_cells *free = &a->box[random_below(&a->random, a->size)];
    if (free->count < 2)
        return;
    const unsigned i = random_below(&a->random, free->count);
    const unsigned k = (i + 1 + random_below(&a->random, free->count - 1)) % free->count;
    const unsigned before = a->cost;
    swap(a, free->cells[i], free->cells[k]);
    if (a->cost > before && random_below(&a->random, CHANCES) >=
                                (double)CHANCES * exp(-(double)(a->cost - before) / temperature))
        swap(a, free->cells[i], free->cells[k]);
}

/* One cooling. Returns false to stop. */
static bool anneal(struct annealing *a)
{
    double temperature = FIRST_TEMPERATURE;
    while (temperature > LAST_TEMPERATURE) {
        for (unsigned move = 0; move <= a->free_cells * a->free_cells && a->cost; move++) {
            if (!may_guess(a->search))
                return false;
            try_move(a, temperature);
        }
        temperature *= COOLING;
    }
    return true;
}

enum ending search_local(struct search *search)
{
    struct annealing a = {.search = search, .random = {search->seed}, .size = search->shape.size};
    do {
        fill_at_random(&a);
        if (!anneal(&a))
            return ENDING_STOPPED;
    } while (a.cost);

    for (unsigned cell = 0; cell < shape_cells(search->shape); cell++)
        a.value[cell]++;
    search->found(search, a.value, 1);
    return ENDING_STOPPED;
}
