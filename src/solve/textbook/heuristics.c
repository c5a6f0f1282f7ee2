/*
 * Backtracking that maintains arc consistency. It takes the cell with the fewest values, breaks
 * ties by degree, and tries the least constraining value first.
 */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/engines.h"
#include "solve/textbook/peers.h"

struct heuristics {
    struct search *search;
    unsigned cells;
    struct peers peers;
    candidates domains[]; /* a copy for each level of the search */
};

/*
 * AC-3. Under "differs from", a value loses its support only when a peer has that value alone, so
 * the queue need hold just the cells that have come down to one. Returns false on an empty domain.
 */
static bool make_consistent(const struct heuristics *h, candidates *domain, unsigned decided)
{
    uint16_t queue[MAX_CELLS] = {(uint16_t)decided};
    for (unsigned head = 0, tail = 1; head < tail; head++) {
        const unsigned cell = queue[head];
        for (unsigned i = 0; i < h->peers.count; i++) {
            const uint16_t peer = h->peers.of[cell][i];
            if (!(domain[peer] & domain[cell]))
                continue;
            domain[peer] ^= domain[cell];
            if (domain[peer] == 0)
                return false;
            if (at_most_one(domain[peer]))
                queue[tail++] = peer;
        }
    }
    return true;
}

/* How many undecided peers have any of these values. */
static unsigned peers_affected(const struct heuristics *h, const candidates *domain, unsigned cell,
                               candidates values)
{
    unsigned count = 0;
    for (unsigned i = 0; i < h->peers.count; i++) {
        const candidates other = domain[h->peers.of[cell][i]];
        count += !at_most_one(other) && other & values;
    }
    return count;
}

/* Returns h->cells if every cell is decided. */
static unsigned most_constrained_cell(const struct heuristics *h, const candidates *domain)
{
    unsigned best = h->cells, highest_degree = 0;
    int fewest = INT_MAX;
    for (unsigned cell = 0; cell < h->cells; cell++) {
        const int values = __builtin_popcount(domain[cell]);
        if (values < 2 || values > fewest)
            continue;
        const unsigned degree = peers_affected(h, domain, cell, every_value(h->search->shape));
        if (values < fewest || degree > highest_degree) {
            best = cell;
            fewest = values;
            highest_degree = degree;
        }
    }
    return best;
}

static candidates least_constraining_value(const struct heuristics *h, const candidates *domain,
                                           unsigned cell, candidates untried)
{
    candidates best = 0;
    unsigned fewest = UINT_MAX;
    EACH_BIT (value, untried) {
        const unsigned ruled_out = peers_affected(h, domain, cell, 1U << value);
        if (ruled_out < fewest) {
            best = 1U << value;
            fewest = ruled_out;
        }
    }
    return best;
}

/* Returns false to stop. */
static bool explore(struct heuristics *h, candidates *domain)
{
    const unsigned cell = most_constrained_cell(h, domain);
    if (cell == h->cells)
        return search_report(h->search, domain);

    for (candidates untried = domain[cell]; untried;) {
        candidates *next = memcpy(domain + h->cells, domain, h->cells * sizeof *domain);
        next[cell] = least_constraining_value(h, domain, cell, untried);
        untried ^= next[cell];
        if (!may_guess(h->search) || (make_consistent(h, next, cell) && !explore(h, next)))
            return false;
    }
    return true;
}

enum ending search_csp_heuristics(struct search *search)
{
    const unsigned cells = shape_cells(search->shape);
    struct heuristics *h = malloc(sizeof *h + (cells + 1) * (cells * sizeof *h->domains));
    if (!h)
        return ENDING_NO_MEMORY;
    h->search = search;
    h->cells = cells;
    peers_init(&h->peers, search->shape);
    memcpy(h->domains, search->branch, cells * sizeof *h->domains);
    bool consistent = true;
    for (unsigned cell = 0; cell < cells && consistent; cell++)
        consistent = !at_most_one(search->branch[cell]) || make_consistent(h, h->domains, cell);
    const bool exhausted = !consistent || explore(h, h->domains);
    free(h);
    return exhausted ? ENDING_EXHAUSTED : ENDING_STOPPED;
}
