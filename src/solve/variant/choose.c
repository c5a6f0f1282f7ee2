#include "solve/variant/choose.h"

#include <math.h>

/* Sixteen costs must add up within a lane. */
enum { LEAST_COST = 150, MOST_COST = 4000 };

void chooser_init(struct chooser *chooser, const struct model *model)
{
    for (unsigned cell = 0; cell < model->cells; cell++)
        UNROLLED (half, VALUE_OCTETS)
            chooser->cost[cell][half] = (octet){0} + MOST_COST / 2;
}

static unsigned octet_sum(octet lanes)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    return (unsigned)((((halves)lanes)[0] + ((halves)lanes)[1]) * 0x0001000100010001 >> 48);
}

unsigned count_candidates(const struct board *board)
{
    octet counts = {0};
    for (unsigned cell = 0; cell < board->model->cells; cell += OCTET) {
        octet sets;
        memcpy(&sets, board->state.cell + cell, sizeof sets);
        sets -= sets >> 1 & 0x5555;
        sets = (sets & 0x3333) + (sets >> 2 & 0x3333);
        sets = (sets + (sets >> 4)) & 0x0f0f;
        counts += (sets + (sets >> 8)) & 0x1f;
    }
    return octet_sum(counts);
}

static unsigned cost_of(const struct chooser *chooser, unsigned cell, uint64_t bit)
{
    return chooser->cost[cell][bit / OCTET][bit % OCTET];
}

void chooser_learn(struct chooser *chooser, const struct model *model, struct choice choice,
                   unsigned before, unsigned after, float share)
{
    const float steepness = 2.3F;
    const unsigned bit = lowest_bit(choice.value);
    const float left = after ? expf(-steepness * (float)(before - after) / (float)model->cells) : 0;
    const float shown = (float)LEAST_COST + left * (float)(MOST_COST - LEAST_COST);
    const float cost = (float)cost_of(chooser, choice.cell, bit);
    chooser->cost[choice.cell][bit / OCTET][bit % OCTET] = (values)(cost + share * (shown - cost));
}

/* Of a set of trials the dearest goes first, since it is the likeliest to hold a solution. */
static struct choice dearest(const struct chooser *chooser, const uint8_t *cells, unsigned count,
                             unsigned tried)
{
    struct choice choice = {0};
    unsigned most = 0;
    for (unsigned i = 0; i < count; i++)
        EACH_BIT (bit, tried)
            if (cost_of(chooser, cells[i], bit) > most) {
                most = cost_of(chooser, cells[i], bit);
                choice = (struct choice){cells[i], (values)(1U << bit)};
            }
    return choice;
}

/* Finds the cheapest open cell, and adds up each value's costs in each house. */
static int cheapest_cell(const struct chooser *chooser, const struct board *board,
                         octet (*in_house)[VALUE_OCTETS], unsigned *least)
{
    const octet bits = {1, 2, 4, 8, 16, 32, 64, 128};
    uint8_t open[MAX_VARIANT_CELLS + 1];
    unsigned count = 0;
    for (unsigned cell = 0; cell < board->model->cells; cell++) {
        open[count] = (uint8_t)cell;
        count += !at_most_one(board->state.cell[cell]);
    }
    unsigned best = UINT32_MAX; /* the cost above the cell's number */
    for (unsigned i = 0; i < count; i++) {
        const unsigned cell = open[i];
        const values left = board->state.cell[cell];
        const octet low = chooser->cost[cell][0] & (octet)((bits & left) != 0);
        const octet high = chooser->cost[cell][1] & (octet)((bits << OCTET & left) != 0);
        EACH_BIT (house, board->model->houses_of[cell]) {
            in_house[house][0] += low;
            in_house[house][1] += high;
        }
        best = MIN(best, octet_sum(low + high) << 8 | cell);
    }
    *least = best >> 8;
    return count ? (int)(best & UINT8_MAX) : -1;
}

struct choice choose(const struct chooser *chooser, const struct board *board)
{
    const struct model *model = board->model;
    octet in_house[MAX_HOUSES][VALUE_OCTETS];
    memset(in_house, 0, model->house_count * sizeof *in_house);
    unsigned least;
    const int cell = cheapest_cell(chooser, board, in_house, &least);
    if (cell < 0)
        return (struct choice){0};
    unsigned best_house = MAX_HOUSES, best_bit = 0;
    for (unsigned house = 0; house < model->house_count; house++) {
        /* A settled value has no cost, and taking 1 from that makes it the dearest. */
        const octet *costs = in_house[house];
        const values bound = (values)(least - 1);
        if (!octet_union((octet)((costs[0] - 1 < bound) | (costs[1] - 1 < bound))))
            continue;
        for (unsigned bit = 0; bit < model->shape.size; bit++) {
            const unsigned cost = costs[bit / OCTET][bit % OCTET];
            if (cost && cost < least) {
                least = cost;
                best_house = house;
                best_bit = bit;
            }
        }
    }
    if (best_house == MAX_HOUSES)
        return dearest(chooser, &(uint8_t){(uint8_t)cell}, 1, board->state.cell[cell]);
    uint8_t places[MAX_VARIANT_SIZE];
    const unsigned count = cellset_list(
        cellset_both(model->houses[best_house], board->state.value[best_bit].places), places);
    return dearest(chooser, places, count, 1U << best_bit);
}
