#include "solve/variant/propagators.h"

bool propagate_pair(struct board *board, const struct constraint *constraint)
{
    const unsigned first = constraint->cells[0], second = constraint->cells[1];
    const values differ = cellset_has(&board->model->peers[first], second) ? UINT16_MAX : 0;
    octet bits = {1, 2, 4, 8, 16, 32, 64, 128}, firsts = {0}, seconds = {0};
    UNROLLED (half, VALUE_OCTETS) {
        const octet partners = constraint->relation->partners[half] & board->state.cell[second] &
                               ~(bits & differ) & (octet)((bits & board->state.cell[first]) != 0);
        firsts |= bits & (octet)(partners != 0);
        seconds |= partners;
        bits <<= OCTET;
    }
    return board_narrow(board, first, octet_union(firsts)) &&
           board_narrow(board, second, octet_union(seconds));
}

/* All the pairs of one cell at once: a neighbour loses what lies within 1 of each of its values. */
bool propagate_nonconsecutive(struct board *board, const struct constraint *constraint)
{
    const unsigned cell = constraint->cells[0], left = board->state.cell[cell];
    const int low = lowest_value(left), high = highest_value(left);
    if (high - low > 2)
        return true;
    const unsigned keep = values_up_to(high - 2) | ~values_up_to(low + 1);
    UNROLLED (w, CELLSET_WORDS)
        EACH_BIT (place, board->model->nonconsecutive[cell].word[w]) {
            const unsigned other = 64 * (unsigned)w + (unsigned)place;
            if (other != cell && !board_narrow(board, other, keep))
                return false;
        }
    return true;
}
