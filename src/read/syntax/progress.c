/* A saved game (.sdk) has the puzzle, and then sections with a player's progress: no new puzzle. */
#include "read/syntax/syntax.h"

enum { MOST_LINES = 1 + 9 };

static enum beginning begins(const struct scanner *scanner, const struct line *line)
{
    const bool after_puzzle = scanner->after_records || scanner->grids.count;
    return after_puzzle &&
                   (span_is(line->text, "[State]") || span_is(line->text, "[PencilMarks]") ||
                    span_is(line->text, "[Colours]"))
               ? BEGINS_HERE
               : BEGINS_NOT;
}

static enum step step(struct scanner *scanner, void *state)
{
    enum { LONGEST_ROW_OF_MARKS = 9 * 10 };
    unsigned *lines = state;
    struct span line;
    if (!cursor_line(&scanner->cursor, &line))
        return STEP_NEEDS_MORE;
    const size_t longest = memchr(line.data, ',', line.length) ? LONGEST_ROW_OF_MARKS : 2 * 9;
    if (*lines && (!line.length || line.length > longest || line.data[0] == '['))
        return STEP_ENDS;
    grids_end(&scanner->grids, &scanner->out->finished);
    cursor_pass_line(&scanner->cursor, span_end(line));
    return ++*lines == MOST_LINES ? STEP_ENDS : STEP_TAKEN;
}

const struct syntax progress_syntax = {sizeof(unsigned), begins, step, NULL, .has_columns = false};
