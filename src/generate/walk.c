#include "generate/walk.h"

#include "generate/probes.h"
#include "rate/board.h"

/* A walk to 17 clues makes one or two thousand stops. After this many it is given up. */
enum { MOST_STOPS = 1 << 14, SLOTS = 2 * MOST_STOPS, EXPLORED = UINT16_MAX };

struct walk {
    struct draft *draft;
    const struct thinning *thinning;
    struct turn *turn;
    struct probes *probes;
    bool arrived, out_of_memory;

    /* The unique puzzles that it has met. It goes on from the one of the lowest rank. */
    size_t count;
    uint8_t stops[MOST_STOPS][81];
    uint16_t ranks[MOST_STOPS];
    uint64_t hashes[SLOTS]; /* of the same, in an open table */
};

static bool goes_on(const struct walk *walk)
{
    return !walk->arrived && !walk->out_of_memory && walk->count < MOST_STOPS;
}

static bool is_new(struct walk *walk, struct span cells)
{
    const uint64_t hash = hash_of(cells) | 1;
    size_t slot = (hash >> 32) % SLOTS;
    for (; walk->hashes[slot]; slot = (slot + 1) % SLOTS)
        if (walk->hashes[slot] == hash)
            return false;
    walk->hashes[slot] = hash;
    return true;
}

/* Of puzzles with as many clues, those whose clues rule out most are likeliest to spare one. */
static uint16_t rank_of(const uint8_t *cells, unsigned clues)
{
    struct board board;
    board_init(&board, cells, NULL);
    unsigned rank = 729 * clues;
    for (unsigned digit = 0; digit < 9; digit++)
        rank += count_cells(board.cells[digit]);
    return (uint16_t)rank;
}

static void stop_at(struct walk *walk, const uint8_t *cells, const uint8_t *solution)
{
    struct draft *draft = walk->draft;
    const struct span all = {(const char *)cells, 81};
    const unsigned clues = 81 - (unsigned)span_count(all, 0);
    if (clues < draft->fewest || !is_new(walk, all))
        return;
    memcpy(walk->stops[walk->count], cells, 81);
    walk->ranks[walk->count++] = rank_of(cells, clues);
    memcpy(draft->puzzle.cells, cells, 81);
    memcpy(draft->solution, solution, 81);
    draft->clues = clues;
    walk->arrived = walk->thinning->approves(walk->thinning->context, draft, walk->turn);
}

static void settle_probes(struct walk *walk)
{
    struct probes *probes = walk->probes;
    walk->out_of_memory |= goes_on(walk) && !probes_solve(probes, walk->turn);
    for (size_t i = 0; i < probes->count && goes_on(walk); i++)
        if (probe_is_unique(probes, i))
            stop_at(walk, probes->cells[i], probes->solutions[i]);
    probes->count = 0;
}

static uint8_t *probe(struct walk *walk, const uint8_t *cells)
{
    if (walk->probes->count == MAX_PROBES)
        settle_probes(walk);
    return probes_add(walk->probes, cells);
}

static void exchange_each_clue(struct walk *walk, const uint8_t *from)
{
    for (unsigned clue = 0; clue < 81; clue++) {
        if (!from[clue])
            continue;
        uint8_t rest[81];
        struct board board;
        memcpy(rest, from, sizeof rest);
        rest[clue] = 0;
        board_init(&board, rest, NULL);
        EACH_CELL (cell, board.empty)
            EACH_OF_NINE (digit, board.digits[cell])
                probe(walk, rest)[cell] = (uint8_t)(digit + 1);
    }
    settle_probes(walk);
}

/* Takes each clue out of the stops from `first` on, and out of any stops that this adds. */
static void drop_each_clue(struct walk *walk, size_t first)
{
    while (first < walk->count) {
        for (; first < walk->count; first++)
            for (unsigned clue = 0; clue < 81; clue++)
                if (walk->stops[first][clue])
                    probe(walk, walk->stops[first])[clue] = 0;
        settle_probes(walk);
    }
}

static void explore(struct walk *walk)
{
    probe(walk, walk->draft->puzzle.cells);
    settle_probes(walk);
    while (walk->count && goes_on(walk) && turn_goes_on(walk->turn)) {
        const size_t known = walk->count;
        size_t best = 0;
        for (size_t i = 1; i < known; i++)
            best = walk->ranks[i] < walk->ranks[best] ? i : best;
        if (walk->ranks[best] == EXPLORED)
            return;
        walk->ranks[best] = EXPLORED;
        exchange_each_clue(walk, walk->stops[best]);
        drop_each_clue(walk, known);
    }
}

bool walk_down(struct draft *draft, const struct thinning *thinning, struct turn *turn)
{
    struct walk *walk = calloc(1, sizeof *walk);
    if (!walk)
        return false;
    walk->draft = draft;
    walk->thinning = thinning;
    walk->turn = turn;
    walk->probes = probes_create(thinning->kernel);
    walk->out_of_memory = !walk->probes;
    if (walk->probes)
        explore(walk);
    draft->abandoned = !walk->arrived;
    const bool has_memory = !walk->out_of_memory;
    free(walk->probes);
    free(walk);
    return has_memory;
}
