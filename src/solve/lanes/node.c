#include "solve/lanes/node.h"

#include "base/macros.h"

#define OTHER_BITS(k) (63 ^ 1 << (k) / 3 ^ 8 << (k) % 3)
#define OTHER_BYTES(k) (0x010101010101 ^ 1ULL << 8 * ((k) / 3) ^ 1ULL << 8 * (3 + (k) % 3))

/* By spot and clue: what it rules out in its box. Bytes 0 to 5 are `low`, and 6 is `nines`. */
#define RULED_OUT(k)            \
    [k] = {0,                   \
           OTHER_BYTES(k),      \
           OTHER_BYTES(k) << 1, \
           OTHER_BYTES(k) << 2, \
           OTHER_BYTES(k) << 3, \
           OTHER_BYTES(k) << 4, \
           OTHER_BYTES(k) << 5, \
           OTHER_BYTES(k) << 6, \
           OTHER_BYTES(k) << 7, \
           (uint64_t)OTHER_BITS(k) << 48}

void node_of_clues(struct node *node, const uint8_t *cells)
{
    static const uint64_t ruled_out[9][10] = {RULED_OUT(0), RULED_OUT(1), RULED_OUT(2),
                                              RULED_OUT(3), RULED_OUT(4), RULED_OUT(5),
                                              RULED_OUT(6), RULED_OUT(7), RULED_OUT(8)};
    uint64_t no_nine = 0;
    UNROLLED (box, 9) {
        uint64_t out = 0;
        UNROLLED (spot, 9)
            out |= ruled_out[spot][cells[cell_in_box((unsigned)box, (unsigned)spot)]];
        store_word((uint8_t *)node + 6 * box, ~out);
        no_nine |= out >> 48 << 6 * box;
    }
    store_word(node->nines, no_nine ^ EVERY_TRIAD);
    node->choice = node->doublings = 0;
}

void node_to_solution(const struct node *node, uint8_t *cells)
{
    static const uint8_t digit_of[256] = {
        [1] = 1, [2] = 2, [4] = 3, [8] = 4, [16] = 5, [32] = 6, [64] = 7, [128] = 8, [0] = 9};
    const struct node solved = *node; /* which the stores below cannot change */
    UNROLLED (box, 9) {
        const uint8_t *triad = &solved.low[6 * box];
        UNROLLED (spot, 9)
            cells[cell_in_box((unsigned)box, (unsigned)spot)] =
                digit_of[triad[spot / 3] & triad[3 + spot % 3]];
    }
}

bool split_candidates(const candidates allowed[81], uint8_t clues[81], struct marks *marks)
{
    bool marked = false;
    *marks = (struct marks){0};
    for (unsigned i = 0; i < 81; i++) {
        const unsigned cell = cell_in_box(i / 9, i % 9);
        const candidates digits = allowed[cell];
        const bool single = digits && !(digits & (digits - 1));
        clues[cell] = single ? (uint8_t)(__builtin_ctz(digits) + 1) : 0;
        marked |= !single && digits != 511;
        marks->low[i] = (uint8_t)digits;
        marks->nines[i / 8] |= (uint8_t)(digits >> 8 << i % 8);
    }
    return marked;
}

/* The digits that both triads of the cell allow. */
static candidates node_candidates(const struct node *node, unsigned box, unsigned spot)
{
    const unsigned row = 6 * box + spot / 3, column = 6 * box + 3 + spot % 3;
    const uint64_t nines = load_word(node->nines);
    return (candidates)((node->low[row] & node->low[column]) | (nines >> row & nines >> column & 1)
                                                                   << 8);
}

void node_narrow(const struct node *node, candidates allowed[81])
{
    allowed[cell_in_box(node->choice >> 4, node->choice & 15U)] &=
        options_in(without_lowest_option(load_word(node->nines)));
    for (unsigned box = 0; box < 9; box++) {
        candidates once = 0, twice = 0;
        for (unsigned spot = 0; spot < 9; spot++) {
            twice |= once & node_candidates(node, box, spot);
            once |= node_candidates(node, box, spot);
        }
        for (unsigned spot = 0; spot < 9; spot++) {
            const candidates placed = node_candidates(node, box, spot) & ~twice;
            if (placed)
                allowed[cell_in_box(box, spot)] &= placed;
        }
    }
}
