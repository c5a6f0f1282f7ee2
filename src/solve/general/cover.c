#include "solve/general/cover.h"

#include <string.h>

#include "base/macros.h"

/* A box has two kinds of segment: the first is filed under BOX. */
enum { BOX_ROW = BOX, BOX_COLUMN };

static void index_unit(struct cover *cover, enum unit_kind kind, unsigned index)
{
    const unsigned size = cover->shape.size, unit = kind * size + index;
    const unsigned first = cover->cells + unit * size;
    for (unsigned k = 0; k < size; k++) {
        const unsigned cell = cell_in(cover->shape, kind, index, k);
        cover->unit_cell[unit][k] = (uint16_t)cell;
        cover->place[cell][kind] = (struct position){(uint16_t)first, (uint16_t)k};
        cover->subject[first + k].unit = (uint8_t)unit;
        cover->subject[first + k].value = (uint8_t)k;
    }
}

void cover_init(struct cover *cover, struct shape shape)
{
    const unsigned size = shape.size;
    cover->shape = shape;
    cover->cells = shape_cells(shape);
    cover->constraints = CONSTRAINT_KINDS * cover->cells;
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++)
        for (unsigned index = 0; index < size; index++)
            index_unit(cover, kind, index);
    const uint32_t wide = (1U << shape.box_columns) - 1, tall = (1U << shape.box_rows) - 1;
    uint32_t first_column = 0;
    for (unsigned k = 0; k < size; k += shape.box_columns)
        first_column |= 1U << k;
    for (unsigned k = 0; k < size; k++) {
        cover->segment[ROW][k] = cover->segment[BOX_ROW][k] = wide << (k - k % shape.box_columns);
        cover->segment[COLUMN][k] = tall << (k - k % shape.box_rows);
        cover->segment[BOX_COLUMN][k] = first_column << k % shape.box_columns;
    }
}

void cover_load(struct cover *restrict cover, uint32_t *restrict state, const candidates *branch)
{
    memcpy(state, branch, cover->cells * sizeof *state);
    memset(state + cover->cells, 0, (cover->constraints - cover->cells) * sizeof *state);
    for (unsigned cell = 0; cell < cover->cells; cell++)
        EACH_BIT (value, branch[cell])
            UNROLLED (kind, UNIT_KINDS)
                state[cover->place[cell][kind].constraint + value] |=
                    1U << cover->place[cell][kind].bit;
    cover->single_count = cover->touched_count = 0;
    for (unsigned constraint = 0; constraint < cover->constraints; constraint++) {
        if (at_most_one(state[constraint]))
            cover->singles[cover->single_count++] = (uint16_t)constraint;
        if (constraint >= cover->cells)
            cover->touched[cover->touched_count++] = (uint16_t)constraint;
    }
}

/* The candidate must still be there. Lists grow without branches, which would be mispredicted. */
ALWAYS_INLINE void remove_candidate(struct cover *restrict cover, uint32_t *restrict state,
                                    unsigned cell, unsigned value)
{
    unsigned singles = cover->single_count, touched = cover->touched_count;
    cover->singles[singles] = (uint16_t)cell;
    singles += at_most_one(state[cell] ^= 1U << value);
    UNROLLED (kind, UNIT_KINDS) {
        const struct position place = cover->place[cell][kind];
        const uint16_t constraint = (uint16_t)(place.constraint + value);
        const bool single = at_most_one(state[constraint] ^= 1U << place.bit);
        cover->singles[singles] = cover->touched[touched] = constraint;
        singles += single;
        touched += !single;
    }
    cover->single_count = singles;
    cover->touched_count = touched;
}

void cover_remove(struct cover *restrict cover, uint32_t *restrict state, struct choice choice)
{
    remove_candidate(cover, state, choice.cell, choice.value);
}

/* Removes the choice's value from its unit of that kind, but for the places in `kept`. */
ALWAYS_INLINE void clear_unit(struct cover *restrict cover, uint32_t *restrict state,
                              struct choice choice, unsigned kind, uint32_t kept)
{
    const unsigned constraint = (unsigned)cover->place[choice.cell][kind].constraint + choice.value;
    const uint16_t *cells = cover->unit_cell[cover->subject[constraint].unit];
    EACH_BIT (k, state[constraint] & ~kept)
        remove_candidate(cover, state, cells[k], choice.value);
}

void cover_place(struct cover *restrict cover, uint32_t *restrict state, struct choice choice)
{
    EACH_BIT (other, state[choice.cell] & ~(1U << choice.value))
        remove_candidate(cover, state, choice.cell, (unsigned)other);
    UNROLLED (kind, UNIT_KINDS)
        clear_unit(cover, state, choice, (unsigned)kind, 1U << cover->place[choice.cell][kind].bit);
}

/* If a value's places in one unit all lie in another, it leaves the rest of that other. */
static void apply_locked_candidates(struct cover *restrict cover, uint32_t *restrict state,
                                    unsigned constraint)
{
    const uint32_t places = state[constraint];
    if (at_most_one(places))
        return;
    const unsigned first = lowest_bit(places);
    const unsigned kind =
        (unsigned)(constraint >= 2 * cover->cells) + (constraint >= 3 * cover->cells);
    for (unsigned way = kind; way <= (kind == BOX ? BOX_COLUMN : kind); way++) {
        if (places & ~cover->segment[way][first])
            continue;
        const struct choice choice = cover_choice(cover, constraint, first);
        const unsigned other_way = way ^ 2,
                       other_kind = MIN(other_way, BOX); /* ROW and BOX_ROW pair up */
        clear_unit(cover, state, choice, other_kind,
                   cover->segment[other_way][cover->place[choice.cell][other_kind].bit]);
    }
}

static bool has_rivals(const struct cover *cover, const uint32_t *state, struct choice choice)
{
    bool rivals = !at_most_one(state[choice.cell]);
    UNROLLED (kind, UNIT_KINDS)
        rivals |= !at_most_one(state[cover->place[choice.cell][kind].constraint + choice.value]);
    return rivals;
}

int cover_propagate(struct cover *restrict cover, uint32_t *restrict state)
{
    for (unsigned next_single = 0;;) {
        if (next_single < cover->single_count) {
            const unsigned constraint = cover->singles[next_single++];
            if (state[constraint] == 0) {
                cover->single_count = cover->touched_count = 0;
                return (int)constraint;
            }
            const struct choice choice =
                cover_choice(cover, constraint, lowest_bit(state[constraint]));
            if (has_rivals(cover, state, choice)) /* each placing is listed up to four times */
                cover_place(cover, state, choice);
        } else if (cover->touched_count) {
            apply_locked_candidates(cover, state, cover->touched[--cover->touched_count]);
        } else {
            cover->single_count = 0;
            return NO_CONFLICT;
        }
    }
}
