#include "rate/any_size/sheet.h"

#include <stdarg.h>

static void strike(struct sheet *sheet, unsigned cell, unsigned digit)
{
    sheet->digits[cell] &= ~(1U << digit);
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++)
        sheet->places[sheet->in[cell][kind].unit][digit] &= ~(1U << sheet->in[cell][kind].place);
}

static void fill(struct sheet *sheet, unsigned cell, unsigned digit)
{
    EACH_BIT (other, sheet->digits[cell])
        strike(sheet, cell, (unsigned)other);
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++) {
        const unsigned unit = sheet->in[cell][kind].unit;
        EACH_BIT (place, sheet->places[unit][digit])
            strike(sheet, sheet->cell_at[unit][place], digit);
    }
    sheet->empty--;
}

void sheet_init(struct sheet *sheet, const struct puzzle *puzzle, struct text *reason)
{
    const struct shape shape = puzzle->shape;
    const unsigned size = shape.size;
    *sheet =
        (struct sheet){.puzzle = *puzzle, .size = size, .empty = size * size, .reason = reason};
    for (unsigned kind = 0, unit = 0; kind < UNIT_KINDS; kind++)
        for (unsigned number = 0; number < size; number++, unit++)
            for (unsigned k = 0; k < size; k++) {
                const unsigned cell = cell_in(shape, kind, number, k);
                sheet->cell_at[unit][k] = (uint16_t)cell;
                sheet->in[cell][kind].unit = (uint8_t)unit;
                sheet->in[cell][kind].place = (uint8_t)k;
                sheet->digits[cell] = sheet->places[unit][k] = every_value(shape);
            }
    for (unsigned cell = 0; cell < size * size; cell++)
        if (puzzle->cells[cell])
            fill(sheet, cell, puzzle->cells[cell] - 1U);
}

static void add_mark(struct sheet *sheet, unsigned cell, unsigned digit)
{
    sheet->marks[sheet->mark_count++] = (struct hint_mark){
        (uint8_t)(cell / sheet->size + 1), (uint8_t)(cell % sheet->size + 1), (uint8_t)(digit + 1)};
}

bool sheet_place(struct sheet *sheet, unsigned cell, unsigned digit)
{
    add_mark(sheet, cell, digit);
    return sheet->places_digit = true;
}

bool sheet_remove(struct sheet *sheet, unsigned cell, members digits)
{
    EACH_BIT (digit, sheet->digits[cell] & digits)
        add_mark(sheet, cell, (unsigned)digit);
    return sheet->digits[cell] & digits;
}

void sheet_take_step(struct sheet *sheet)
{
    for (unsigned i = 0; i < sheet->mark_count; i++) {
        const struct hint_mark mark = sheet->marks[i];
        const unsigned cell = (mark.row - 1U) * sheet->size + mark.column - 1U,
                       digit = mark.digit - 1U;
        if (sheet->places_digit) {
            sheet_explain(sheet, ", so %c is %D", cell, 1U << digit);
            fill(sheet, cell, digit);
        } else {
            sheet_explain(sheet, i ? "; %D from %c" : ", so remove %D from %c", 1U << digit, cell);
            strike(sheet, cell, digit);
        }
    }
    sheet_explain(sheet, ".");
}

static void add_cell(const struct sheet *sheet, unsigned cell)
{
    text_format(sheet->reason, "r%uc%u", cell / sheet->size + 1, cell % sheet->size + 1);
}

/* "a", "a and b", "a, b and c" */
static void add_list(const struct sheet *sheet, char letter, unsigned unit, members set)
{
    EACH_BIT (member, set) {
        if (letter == 'C')
            add_cell(sheet, sheet->cell_at[unit][member]);
        else if (letter == 'D')
            text_add_char(sheet->reason, symbol_for(sheet->puzzle.alphabet, (unsigned)member + 1));
        else
            text_format(sheet->reason, "%u", (unsigned)member + 1);
        const members rest = set >> member >> 1;
        text_add(sheet->reason, !rest ? "" : is_one(rest) ? " and " : ", ");
    }
}

void sheet_explain(struct sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; sheet->reason && *format; format++) {
        if (*format != '%') {
            text_add_char(sheet->reason, *format);
            continue;
        }
        const unsigned value = va_arg(arguments, unsigned);
        if (*++format == 'c')
            add_cell(sheet, value);
        else if (*format == 'u')
            text_format(sheet->reason, "%s %u", unit_kind_name(value / sheet->size),
                        value % sheet->size + 1);
        else if (*format == 'C')
            add_list(sheet, *format, value, va_arg(arguments, members));
        else
            add_list(sheet, *format, 0, value);
    }
    va_end(arguments);
}
