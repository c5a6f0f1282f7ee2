/*
 * Aligned exclusion. Two or three cells cannot take digits that use up the candidates of a cell
 * that sees them all, an excluder. A candidate goes if every choice that has it does so.
 */
#include "rate/step.h"

struct alignment {
    const struct board *board;
    unsigned size, cells[3];
    cell_set peers[2], excluders, changed;
    nine_set possible[3];
};

/* What the last cell may take, if the cells before it take `taken`. */
static unsigned choices_of_last(const struct alignment *aligned, unsigned taken, unsigned seen)
{
    unsigned choices = aligned->board->digits[aligned->cells[aligned->size - 1]] & ~seen;
    EACH_CELL (excluder, aligned->excluders) {
        const unsigned left = aligned->board->digits[excluder] & ~taken;
        choices &= !left ? 0 : left & (left - 1) ? ALL_NINE : ~left;
    }
    return choices;
}

static unsigned if_sees(const struct alignment *aligned, unsigned a, unsigned b, unsigned digits)
{
    return aligned->peers[a] >> aligned->cells[b] & 1 ? digits : 0;
}

static void note_possible(struct alignment *aligned, unsigned first, unsigned second)
{
    const unsigned last = aligned->size - 1,
                   choices = choices_of_last(aligned, first | second,
                                             if_sees(aligned, 0, last, first) |
                                                 if_sees(aligned, 1, last, second));
    if (!choices)
        return;
    aligned->possible[0] |= (nine_set)first;
    aligned->possible[1] |= (nine_set)second;
    aligned->possible[last] |= (nine_set)choices;
}

static bool excludes(struct alignment *aligned, struct step *step)
{
    const nine_set *digits = aligned->board->digits, *possible = aligned->possible;
    const unsigned *cells = aligned->cells, last = aligned->size - 1;
    memset(aligned->possible, 0, sizeof aligned->possible);
    EACH_OF_NINE (first, digits[cells[0]]) {
        if (aligned->size == 2)
            note_possible(aligned, 1U << first, 0);
        else
            EACH_OF_NINE (second, digits[cells[1]] & ~if_sees(aligned, 0, 1, 1U << first))
                note_possible(aligned, 1U << first, 1U << second);
    }
    if (possible[0] == digits[cells[0]] && possible[1] == digits[cells[1]] &&
        possible[last] == digits[cells[last]])
        return false;
    cell_set all = 0;
    for (unsigned i = 0; i <= last; i++) {
        step_remove(step, aligned->board, only_cell(cells[i]), ALL_NINE & ~possible[i]);
        all |= only_cell(cells[i]);
    }
    explain(step, "%C all see %C, and must leave each of those a candidate", all,
            aligned->excluders);
    return true;
}

static bool is_several(cell_set cells)
{
    return cells & (cells - 1);
}

/* Of the aligned cells, only the first two count here. */
static bool has_changed(const struct alignment *aligned)
{
    return aligned->changed &
           (aligned->excluders | only_cell(aligned->cells[0]) | only_cell(aligned->cells[1]));
}

/* The Explainer wants two excluders, and a third cell that could be one for the first or second. */
static bool try_thirds(struct alignment *aligned, cell_set small, struct step *step)
{
    const cell_set common = aligned->excluders;
    cell_set thirds = small & ~only_cell(aligned->cells[0]) & ~only_cell(aligned->cells[1]);
    if (!has_changed(aligned))
        thirds &= aligned->changed;
    for (unsigned i = 0; i < 2; thirds &= ~aligned->peers[i++])
        EACH_CELL (third, thirds & aligned->peers[i]) {
            aligned->cells[2] = third;
            aligned->excluders = common & peers_of(third);
            if (is_several(aligned->excluders) && excludes(aligned, step))
                return true;
        }
    return false;
}

bool find_aligned_exclusion(const struct board *board, unsigned size, struct step *step)
{
    const cell_set small = cells_with_candidates(board, 2, size);
    struct alignment aligned = {
        .board = board, .size = size, .changed = changed_cells(step, board)};
    cell_set earlier = 0;
    EACH_CELL (second, board->empty) {
        aligned.cells[1] = second;
        aligned.peers[1] = peers_of(second);
        if (!is_several(aligned.peers[1] & small))
            continue;
        EACH_CELL (first, earlier) {
            aligned.cells[0] = first;
            aligned.peers[0] = peers_of(first);
            aligned.excluders = aligned.peers[0] & aligned.peers[1] & small;
            if (is_several(aligned.excluders) &&
                (size == 2 ? has_changed(&aligned) && excludes(&aligned, step)
                           : try_thirds(&aligned, small, step)))
                return true;
        }
        earlier |= only_cell(second);
    }
    return false;
}
