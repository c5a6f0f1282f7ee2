/* Backtracking with domains and forward checking: cells and values still go in order. */
#include "base/macros.h"
#include "solve/engines.h"
#include "solve/textbook/peers.h"

struct csp {
    struct search *search;
    struct peers peers;
    candidates domain[MAX_CELLS];
};

/* The peers from which an assignment has taken its value. */
struct pruning {
    unsigned count;
    uint16_t cells[MAX_PEERS];
};

/* Returns false if a peer is left with no value. */
static bool check_forward(struct csp *csp, unsigned cell, struct pruning *pruning)
{
    pruning->count = 0;
    for (unsigned i = 0; i < csp->peers.count; i++) {
        const uint16_t peer = csp->peers.of[cell][i];
        if (!(csp->domain[peer] & csp->domain[cell]))
            continue;
        csp->domain[peer] ^= csp->domain[cell];
        pruning->cells[pruning->count++] = peer;
        if (csp->domain[peer] == 0)
            return false;
    }
    return true;
}

/* Returns false to stop. */
static bool assign_from(struct csp *csp, unsigned cell)
{
    if (cell == shape_cells(csp->search->shape))
        return search_report(csp->search, csp->domain);

    const candidates domain = csp->domain[cell];
    EACH_BIT (value, domain) {
        if (!at_most_one(domain) && !may_guess(csp->search))
            return false;
        struct pruning pruning;
        csp->domain[cell] = 1U << value;
        if (check_forward(csp, cell, &pruning) && !assign_from(csp, cell + 1))
            return false;
        for (unsigned i = 0; i < pruning.count; i++)
            csp->domain[pruning.cells[i]] |= 1U << value;
    }
    csp->domain[cell] = domain;
    return true;
}

enum ending search_csp(struct search *search)
{
    struct csp csp = {.search = search};
    const unsigned cells = shape_cells(search->shape);
    peers_init(&csp.peers, search->shape);
    for (unsigned cell = 0; cell < cells; cell++)
        csp.domain[cell] = search->branch[cell];
    struct pruning for_good;
    for (unsigned cell = 0; cell < cells; cell++)
        if (at_most_one(search->branch[cell]) && !check_forward(&csp, cell, &for_good))
            return ENDING_EXHAUSTED;
    return assign_from(&csp, 0) ? ENDING_EXHAUSTED : ENDING_STOPPED;
}
