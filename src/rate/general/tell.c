/* A move's reason in words. */
#include <stdarg.h>

#include "rate/general/move.h"

static void add_cell(const struct move *move, unsigned cell)
{
    const unsigned size = move->grid->geometry->size;
    text_format(move->reason, "r%uc%u", cell / size + 1, cell % size + 1);
}

/* Sums are of numbers, so a variant has 10 where a classic puzzle has A. */
static void add_digit(const struct move *move, unsigned digit)
{
    const struct puzzle *puzzle = &move->grid->geometry->puzzle;
    if (puzzle->rules)
        text_format(move->reason, "%u", digit + 1);
    else
        text_add_char(move->reason, symbol_for(puzzle->alphabet, digit + 1));
}

static void add_number(const struct move *move, unsigned index)
{
    text_format(move->reason, "%u", index + 1);
}

/* "a", "a and b", "a, b and c" */
static void add_list(const struct move *move, const struct cell_bits *items,
                     void (*add)(const struct move *move, unsigned item))
{
    EACH_CELL_IN (item, items) {
        const unsigned next = bits_next(items, item + 1);
        add(move, item);
        if (next != NO_CELL)
            text_add(move->reason, bits_next(items, next + 1) == NO_CELL ? " and " : ", ");
    }
}

/* Houses that have no evident order are called after their first cells. */
static const struct house_name {
    const char *one, *several;
    bool by_cell;
} house_names[] = {
    [HOUSE_ROW] = {"row ", "rows ", false},
    [HOUSE_COLUMN] = {"column ", "columns ", false},
    [HOUSE_BOX] = {"box ", "boxes ", false},
    [HOUSE_REGION] = {"the region at ", "the regions at ", true},
    [HOUSE_DIAGONAL] = {"the diagonal from ", "the diagonals from ", true},
    [HOUSE_DISJOINT] = {"the disjoint group of ", "the disjoint groups of ", true},
    [HOUSE_WINDOW] = {"the window at ", "the windows at ", true},
    [HOUSE_EXTRA] = {"the extra region at ", "the extra regions at ", true},
};

static void add_area(struct move *move, struct area area)
{
    const struct house *houses = &move->grid->geometry->houses[area.first];
    const struct house_name *name = &house_names[houses[first_of(area.houses)].kind];
    struct cell_bits items = {0};
    EACH_BIT (i, area.houses) {
        bits_add(&items, name->by_cell ? bits_next(&houses[i].all, 0) : houses[i].number);
        bits_add_all(&move->housed, &houses[i].all);
    }
    text_add(move->reason, is_one(area.houses) ? name->one : name->several);
    add_list(move, &items, name->by_cell ? add_cell : add_number);
}

static void add_cage(struct move *move, const struct rule *cage)
{
    struct cell_bits cells = {0};
    for (unsigned i = 0; i < cage->count; i++)
        bits_add(&cells, cage->cells[i]);
    bits_add_all(&move->named, &cells);
    text_format(move->reason, "the cage of %u at ", cage->value);
    add_cell(move, bits_next(&cells, 0));
}

static void name_cells(struct move *move, const struct cell_bits *cells)
{
    bits_add_all(&move->named, cells);
    add_list(move, cells, add_cell);
}

static void add_value(struct move *move, char letter, unsigned value)
{
    switch (letter) {
    case 'c':
        bits_add(&move->named, value);
        add_cell(move, value);
        break;
    case 'd':
        add_digit(move, value);
        break;
    case 'D':
        add_list(move, &(struct cell_bits){{value}}, add_digit);
        break;
    case 'h':
        add_area(move, (struct area){value, 1});
        break;
    default:
        text_format(move->reason, "%u", value);
    }
}

void tell(struct move *move, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; move->reason && *format; format++) {
        if (*format != '%')
            text_add_char(move->reason, *format);
        else if (*++format == 'C')
            name_cells(move, va_arg(arguments, const struct cell_bits *));
        else if (*format == 'A')
            add_area(move, *va_arg(arguments, const struct area *));
        else if (*format == 'K')
            add_cage(move, va_arg(arguments, const struct rule *));
        else if (*format == 's')
            text_add(move->reason, va_arg(arguments, const char *));
        else
            add_value(move, *format, va_arg(arguments, unsigned));
    }
    va_end(arguments);
}

/* Digits that go from the very same cells are told together. */
static void tell_removals(struct move *move)
{
    const struct geometry *geometry = move->grid->geometry;
    struct cell_bits losers[MAX_SIZE] = {0};
    members untold = 0;
    for (unsigned cell = 0; cell < geometry->cell_count; cell++) {
        untold |= move->removed[cell];
        EACH_BIT (digit, move->removed[cell])
            bits_add(&losers[digit], cell);
    }
    for (const char *format = ", so remove %D from %C"; untold; format = "; %D from %C") {
        const struct cell_bits *cells = &losers[first_of(untold)];
        members alike = 0;
        EACH_BIT (digit, untold)
            alike |= (members)(memcmp(&losers[digit], cells, sizeof *cells) == 0) << digit;
        tell(move, format, alike, cells);
        untold &= ~alike;
    }
}

void tell_outcome(struct move *move)
{
    if (!move->reason)
        return;
    const struct cell_bits causes = move->named;
    if (move->places)
        tell(move, ", so %c is %d", move->cell, move->digit);
    else
        tell_removals(move);
    tell(move, ".");
    move->named = causes;
}
