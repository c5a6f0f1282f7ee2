/* Naked sets, hidden sets and fish are one idea: n things that have only n options among them. */
#include "rate/general/move.h"
#include "rate/step.h"

struct subset {
    members options[MAX_SIZE]; /* of each item */
    unsigned size;
    unsigned house, digit; /* where it is sought */
    bool direct;
    bool (*use)(const struct subset *subset, members items, members options, struct move *move);
};

static bool grow(const struct subset *subset, unsigned from, members items, members options,
                 struct move *move)
{
    if (count_of(items) == subset->size)
        return subset->use(subset, items, options, move);
    for (unsigned item = from; item < move->grid->geometry->size; item++) {
        const members more = options | subset->options[item];
        if (subset->options[item] && count_of(more) <= subset->size &&
            grow(subset, item + 1, items | 1U << item, more, move))
            return true;
    }
    return false;
}

static bool use_naked(const struct subset *subset, members places, members digits,
                      struct move *move)
{
    const struct geometry *geometry = move->grid->geometry;
    const struct house *house = &geometry->houses[subset->house];
    EACH_BIT (place, every_value(geometry->puzzle.shape) & ~places)
        move_remove(move, house->cells[place], digits);
    if (!move->removes)
        return false;
    const struct cell_bits cells = cells_at_places(house, places);
    tell(move, "in %h, %C can hold only %D", subset->house, &cells, digits);
    return true;
}

bool seek_naked_set(const struct pencil_grid *grid, unsigned size, struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    struct subset subset = {.size = size, .use = use_naked};
    for (subset.house = geometry->house_count; subset.house--;) {
        for (unsigned place = 0; place < geometry->size; place++)
            subset.options[place] = grid->digits[geometry->houses[subset.house].cells[place]];
        if (grow(&subset, 0, 0, 0, move))
            return true;
    }
    return false;
}

static bool use_hidden(const struct subset *subset, members digits, members places,
                       struct move *move)
{
    const struct geometry *geometry = move->grid->geometry;
    const struct house *house = &geometry->houses[subset->house];
    EACH_BIT (place, subset->direct ? 0 : places)
        move_remove(move, house->cells[place], ~digits);
    for (unsigned digit = 0; subset->direct && !move->places && digit < geometry->size; digit++)
        if (is_one(subset->options[digit] & ~places))
            move_place(move, house->cells[first_of(subset->options[digit] & ~places)], digit);
    if (!move->places && !move->removes)
        return false;
    const struct cell_bits cells = cells_at_places(house, places);
    tell(move, "in %h, %D can only be in %C", subset->house, digits, &cells);
    if (move->places)
        tell(move, ", which leaves %d one place there", move->digit);
    return true;
}

bool seek_hidden_set(const struct pencil_grid *grid, unsigned variant, struct move *move)
{
    struct subset subset = {
        .size = variant & ~(unsigned)DIRECT, .direct = variant & DIRECT, .use = use_hidden};
    for (subset.house = grid->geometry->house_count; subset.house--;) {
        memcpy(subset.options, grid->places[subset.house], sizeof subset.options);
        if (grow(&subset, 0, 0, 0, move))
            return true;
    }
    return false;
}

/* `subset->house` is the first row or the first column. */
static bool use_fish(const struct subset *subset, members lines, members crossings,
                     struct move *move)
{
    const struct geometry *geometry = move->grid->geometry;
    EACH_BIT (line, every_value(geometry->puzzle.shape) & ~lines)
        EACH_BIT (crossing, crossings)
            move_remove(move, geometry->houses[subset->house + line].cells[crossing],
                        1U << subset->digit);
    if (!move->removes)
        return false;
    const struct area base = {subset->house, lines},
                      cover = {geometry->size - subset->house, crossings};
    const struct cell_bits in_base = cells_of_area(geometry, base),
                           cells = bits_in_both(&in_base, &move->grid->cells[subset->digit]);
    tell(move, "in %A, %d can only be in %A (%C)", &base, subset->digit, &cover, &cells);
    return true;
}

bool seek_fish(const struct pencil_grid *grid, unsigned size, struct move *move)
{
    const unsigned lines = grid->geometry->size;
    struct subset subset = {.size = size, .use = use_fish};
    for (; subset.house < 2 * lines; subset.house += lines)
        for (subset.digit = 0; subset.digit < lines; subset.digit++) {
            for (unsigned line = 0; line < lines; line++)
                subset.options[line] = grid->places[subset.house + line][subset.digit];
            if (grow(&subset, 0, 0, 0, move))
                return true;
        }
    return false;
}
