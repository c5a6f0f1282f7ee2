#include "read/syntax/marks.h"

#include "read/variant/variant.h"

enum { SIZE = 9, CELLS = SIZE * SIZE, MARKS = SIZE * CELLS };

/* Grids of clues have digits out of these places, or else many of these cells empty. */
static bool are_marks(struct span line, unsigned *empty_cells)
{
    enum { MOST_EMPTY = 4 };
    for (const char *cell = line.data; cell < span_end(line); cell += SIZE) {
        bool any = false;
        for (int k = 0; k < SIZE; k++) {
            if (cell[k] != '1' + k && !is_one_of(cell[k], ".0*_"))
                return false;
            any |= cell[k] == '1' + k;
        }
        *empty_cells += !any;
    }
    return *empty_cells <= MOST_EMPTY;
}

static bool ends_line_at(struct span text, size_t length)
{
    return text.length > length && char_is(text.data[length], CHAR_LINE_END);
}

enum beginning find_folded_marks(const struct cursor *cursor, struct cursor *after)
{
    const size_t width = ends_line_at(cursor->rest, SIZE) ? SIZE : CELLS;
    if (!ends_line_at(cursor->rest, width))
        return BEGINS_NOT;
    *after = *cursor;
    unsigned empty_cells = 0;
    for (size_t count = 0; count < MARKS; count += width) {
        struct span line;
        if (!cursor_line(after, &line))
            return BEGINS_MAYBE;
        if (line.length != width || !are_marks(line, &empty_cells))
            return BEGINS_NOT;
        cursor_pass_line(after, span_end(line));
    }
    return BEGINS_HERE;
}

void parse_folded_marks(struct parser *parser, const struct passage *passage)
{
    char marks[MARKS];
    size_t count = 0;
    for (size_t i = 0; i < passage->text.length && count < MARKS; i++)
        if (!char_is(passage->text.data[i], CHAR_LINE_END))
            marks[count++] = passage->text.data[i];
    read_pencil_marks((struct span){marks, count},
                      records_add(parser->out, passage->line, FORM_GRID), parser->out);
}
