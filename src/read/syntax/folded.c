#include "read/syntax/folded.h"

#include "read/notation/variant.h"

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

static enum verdict find_marks(size_t width, struct cursor *after)
{
    unsigned empty_cells = 0;
    for (size_t count = 0; count < MARKS; count += width) {
        struct span line;
        if (!cursor_line(after, &line))
            return VERDICT_NEEDS_MORE;
        if (line.length != width || !are_marks(line, &empty_cells))
            return VERDICT_NO;
        cursor_pass_line(after, span_end(line));
    }
    return VERDICT_YES;
}

/* A row of clues has no sum above 9, and no pointer but the dot. */
static bool may_start_killer(const char *row)
{
    bool found = false;
    for (int k = 0; k < SIZE; k++)
        found |= row[k] > '9' && row[k] != '_';
    return found;
}

/* It must have a straight pointer, which no grid of clues has. */
static enum verdict find_killer(struct cursor *after)
{
    char cells[CELLS];
    bool pointed = false;
    for (size_t count = 0; count < CELLS; count += SIZE) {
        struct span line;
        if (!cursor_line(after, &line))
            return VERDICT_NEEDS_MORE;
        if (line.length != SIZE)
            return VERDICT_NO;
        memcpy(cells + count, line.data, SIZE);
        pointed |= span_has(line, "<") || span_has(line, ">") || span_has(line, "^");
        cursor_pass_line(after, span_end(line));
    }
    return pointed && is_short_killer((struct span){cells, CELLS}) ? VERDICT_YES : VERDICT_NO;
}

enum verdict find_folded_line(const struct cursor *cursor, struct cursor *after)
{
    const size_t width = ends_line_at(cursor->rest, SIZE) ? SIZE : CELLS;
    if (!ends_line_at(cursor->rest, width))
        return VERDICT_NO;
    *after = *cursor;
    return width == SIZE && may_start_killer(cursor->rest.data) ? find_killer(after)
                                                                : find_marks(width, after);
}

void parse_folded_line(struct parser *parser, const struct passage *passage)
{
    char line[MARKS];
    size_t count = 0;
    for (size_t i = 0; i < passage->text.length && count < MARKS; i++)
        if (!char_is(passage->text.data[i], CHAR_LINE_END))
            line[count++] = passage->text.data[i];
    form_reader *read = count == CELLS ? read_short_killer : read_pencil_marks;
    read((struct span){line, count}, records_add(parser->entries.out, passage->line, FORM_GRID),
         parser->entries.out);
}
