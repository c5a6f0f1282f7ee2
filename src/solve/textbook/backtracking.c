/* Plain backtracking: the first empty cell, values in order, each checked against its peers. */
#include "solve/engines.h"
#include "solve/textbook/peers.h"

struct backtracking {
    struct search *search;
    struct peers peers;
    candidates value[MAX_CELLS]; /* one bit, or 0 for an empty cell */
};

static bool fits(const struct backtracking *b, unsigned cell, candidates value)
{
    for (unsigned i = 0; i < b->peers.count; i++)
        if (b->value[b->peers.of[cell][i]] == value)
            return false;
    return true;
}

/* Returns false to stop. */
static bool fill_from(struct backtracking *b, unsigned cell)
{
    const struct shape shape = b->search->shape;
    while (cell < shape_cells(shape) && b->value[cell])
        cell++;
    if (cell == shape_cells(shape))
        return search_report(b->search, b->value);

    for (candidates value = 1; value & every_value(shape); value <<= 1) {
        if (!(b->search->branch[cell] & value) || !fits(b, cell, value))
            continue;
        b->value[cell] = value;
        if (!may_guess(b->search) || !fill_from(b, cell + 1))
            return false;
    }
    b->value[cell] = 0;
    return true;
}

enum ending search_backtracking(struct search *search)
{
    struct backtracking b = {.search = search};
    peers_init(&b.peers, search->shape);
    for (unsigned cell = 0; cell < shape_cells(search->shape); cell++)
        b.value[cell] = at_most_one(search->branch[cell]) ? search->branch[cell] : 0;
    return fill_from(&b, 0) ? ENDING_EXHAUSTED : ENDING_STOPPED;
}
