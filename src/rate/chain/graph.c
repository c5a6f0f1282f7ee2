#include "rate/chain/graph.h"

#include <string.h>

static void join_group(struct graph *graph, enum group_kind kind, unsigned group, unsigned option)
{
    struct candidate *candidate = &graph->candidates[graph->count];
    candidate->groups[kind] = (uint16_t)group;
    candidate->bits[kind] = (nine_set)(1U << option);
    graph->members[group][option] = (uint16_t)graph->count;
    set_add(&graph->in_group[group], graph->count);
}

static void add_candidate(struct graph *graph, unsigned cell, unsigned digit)
{
    static const enum group_kind kinds[] = {
        [ROW] = ROW_GROUP, [COLUMN] = COLUMN_GROUP, [BOX] = BOX_GROUP};
    graph->candidates[graph->count].cell = (uint8_t)cell;
    graph->candidates[graph->count].digit = (uint8_t)digit;
    join_group(graph, CELL_GROUP, cell, digit);
    UNROLLED (kind, UNIT_KINDS)
        join_group(graph, kinds[kind],
                   FIRST_UNIT_GROUP + 9 * unit_with((unsigned)kind, cell) + digit,
                   place_in((unsigned)kind, cell));
    set_add(&graph->whole.open, graph->count++);
}

static void list_rivals(struct graph *graph, unsigned number)
{
    struct candidate *candidate = &graph->candidates[number];
    const unsigned known[GROUP_KINDS] = {
        [CELL_GROUP] = candidate->bits[CELL_GROUP],
        [BOX_GROUP] = candidate->bits[BOX_GROUP],
        [ROW_GROUP] = 7U << candidate->cell % 9 / 3 * 3,
        [COLUMN_GROUP] = 7U << candidate->cell / 27 * 3,
    };
    candidate_set rivals = NO_CANDIDATES;
    unsigned count = 0;
    UNROLLED (kind, GROUP_KINDS) {
        const unsigned group = candidate->groups[kind];
        rivals = set_or(rivals, graph->in_group[group]);
        EACH_OF_NINE (option, graph->whole.options[group] & ~known[kind])
            candidate->rivals[count++] = graph->members[group][option];
        if (kind == CELL_GROUP)
            candidate->cell_rival_count = (uint8_t)count;
    }
    candidate->rival_count = (uint8_t)count;
    graph->rivals[number] = rivals;
    graph->rivals[number].words[number / 64] ^= 1ULL << number % 64;
}

bool graph_init(struct graph *graph, const struct board *board)
{
    graph->count = 0;
    graph->whole.open = NO_CANDIDATES;
    memset(graph->in_group, 0, sizeof graph->in_group);
    memcpy(graph->whole.options, board->digits, sizeof board->digits);
    memcpy(graph->whole.options + FIRST_UNIT_GROUP, board->places, sizeof board->places);
    EACH_CELL (cell, board->empty)
        EACH_OF_NINE (digit, board->digits[cell]) {
            if (graph->count == MAX_CANDIDATES)
                return false;
            add_candidate(graph, cell, digit);
        }
    for (unsigned number = 0; number < graph->count; number++)
        list_rivals(graph, number);
    for (unsigned unit = 0; unit < UNITS; unit++)
        graph->empty_cells[unit] = (uint8_t)count_cells(board->empty & unit_cells(unit));
    memset(graph->unplaced, 0, sizeof graph->unplaced);
    for (unsigned row = 0; row < 9; row++)
        for (unsigned digit = 0; digit < 9; digit++)
            if (board->places[row][digit])
                graph->unplaced[digit]++;
    return true;
}
