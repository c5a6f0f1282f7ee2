#include "write/marks.h"

#include "grid/rules.h"

void write_marks_line(const struct puzzle *puzzle, const candidates *marks, struct text *out)
{
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        for (unsigned bit = 0; bit < puzzle->shape.size; bit++)
            text_add_char(out, symbol_for(puzzle->alphabet, marks[cell] >> bit & 1 ? bit + 1 : 0));
}

static void repeat(char character, unsigned count, struct text *out)
{
    while (count--)
        text_add_char(out, character);
}

/* A jigsaw's regions cannot be drawn in text, and boxes would mislead, so it has only a frame. */
static struct shape drawn_shape(const struct puzzle *puzzle)
{
    const uint8_t size = puzzle->shape.size;
    return puzzle->rules && puzzle->rules->regions ? (struct shape){size, 1, size} : puzzle->shape;
}

static void write_border(struct shape shape, const unsigned *widths, struct text *out)
{
    for (unsigned column = 0; column < shape.size; column++) {
        text_add(out, column % shape.box_columns ? "" : "+-");
        repeat('-', widths[column] + 1, out);
    }
    text_add(out, "+\n");
}

static void write_row(const struct puzzle *puzzle, const candidates *marks, const unsigned *widths,
                      struct text *out)
{
    for (unsigned column = 0; column < puzzle->shape.size; column++) {
        text_add(out, column % drawn_shape(puzzle).box_columns ? "" : "| ");
        EACH_BIT (bit, marks[column])
            text_add_char(out, symbol_for(puzzle->alphabet, (unsigned)bit + 1));
        repeat(' ', widths[column] + 1 - (unsigned)__builtin_popcount(marks[column]), out);
    }
    text_add(out, "|\n");
}

void write_marks_grid(const struct puzzle *puzzle, const candidates *marks, struct text *out)
{
    const struct shape shape = drawn_shape(puzzle);
    unsigned widths[MAX_SIZE] = {0};
    for (unsigned cell = 0; cell < shape_cells(shape); cell++) {
        unsigned *width = &widths[cell % shape.size];
        *width = MAX(*width, (unsigned)__builtin_popcount(marks[cell]));
    }
    for (unsigned row = 0; row < shape.size; row++, marks += shape.size) {
        if (row == 0 || (shape.box_rows > 1 && row % shape.box_rows == 0))
            write_border(shape, widths, out);
        write_row(puzzle, marks, widths, out);
    }
    write_border(shape, widths, out);
}
