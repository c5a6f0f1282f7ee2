/* Grids in the cells of a sheet that was saved as CSV. */
#include "read/input/documents.h"
#include "read/sheet/survey.h"
#include "read/syntax/csv.h"
#include "read/syntax/lines.h"
#include "read/syntax/sheet_head.h"
#include "read/words.h"

struct sheet_state {
    uint64_t rows; /* so far */
    char delimiter;
    int64_t gap_row;          /* the row that the last empty lines stand before */
    uint64_t gap, gap_before; /* how many they are, and how many a block may have within it */
    bool in_other_text;
    struct survey survey;
};

static void end_block(struct sheet_state *sheet, struct scanner *scanner)
{
    survey_end_block(&sheet->survey, &scanner->documents->part, &scanner->out->finished);
}

/* Empty lines part grids, unless as many come after each row, or after each band of boxes. */
static void take_empty_line(struct sheet_state *sheet, struct scanner *scanner)
{
    const struct window *window = &sheet->survey.placer.window;
    if (sheet->gap_row != window->end) {
        const int64_t rows = window->end - MAX(sheet->gap_row, window->first);
        sheet->gap_before = sheet->gap_row > window->first ? sheet->gap : UINT64_MAX;
        sheet->gap_before = rows * rows > window->width ? 0 : sheet->gap_before;
        sheet->gap_row = window->end;
        sheet->gap = 0;
    }
    if (++sheet->gap > sheet->gap_before)
        end_block(sheet, scanner);
}

/* A title or a comment, or else puzzles that are not written as the sheet's are. */
static void take_other_line(struct sheet_state *sheet, struct span line, struct scanner *scanner)
{
    const uint64_t number = scanner->cursor.line;
    end_block(sheet, scanner);
    if (is_comment(line))
        return;
    if (find_puzzle_word(line).data) {
        reading_add(scanner->out, (struct passage){parse_line, line, .line = number});
    } else if (holds_cells(line) && !sheet->in_other_text) {
        record_reject(records_add(&scanner->out->finished, number, FORM_GRID), number,
                      "these cells are not parted as the sheet's are; put them in another file");
        sheet->in_other_text = true;
    }
}

static bool is_row(struct sheet_state *sheet, struct span line)
{
    const size_t delimiters = span_count(line, sheet->delimiter);
    if (delimiters + 1 < MIN_SIZE || (sheet->delimiter == ',' && span_count(line, ';') >= MIN_SIZE))
        sheet->delimiter = delimiter_of_row(line);
    if (!sheet->delimiter || is_remark(line))
        return false;
    for (struct span rest = line; rest.data && line.length > 2 * delimiters + SMALLEST_PUZZLE;)
        if (find_puzzle_word(csv_cut(&rest, sheet->delimiter)).data)
            return false;
    return true;
}

static void take_line(struct sheet_state *sheet, struct span line, struct scanner *scanner)
{
    struct window *window = &sheet->survey.placer.window;
    struct sheet_row *row = window_next_row(window, ++sheet->rows, scanner->cursor.line);
    int width = 0;
    if (line.length && row_set_marks(row, line, sheet->delimiter)) {
        width = row->count;
    } else if (!is_row(sheet, line)) {
        if (span_trim(line, " \t\x1a").length)
            take_other_line(sheet, line, scanner);
        else
            take_empty_line(sheet, scanner);
        return;
    } else {
        for (; line.data; width++)
            row_add_text(row, span_trim(csv_cut(&line, sheet->delimiter), "\""));
    }
    /* A note that was typed after a row makes it longer than the others. */
    row->width = row->cells[row->count - 1] == SYMBOL_BAD ? 0 : width;
    sheet->in_other_text = false;
    survey_add_row(&sheet->survey, row, width, &scanner->documents->part, &scanner->out->finished);
}

/* A note in quotes may run over several lines. False if it takes more text to tell. */
static bool extend_over_quotes(const struct cursor *cursor, struct span *line)
{
    const struct span ahead = {line->data, MIN(cursor->rest.length, MAX_RECORD_BYTES)};
    const char *end, delimiter = delimiter_of_row(*line);
    const enum csv_quotes quotes =
        csv_measure_row(ahead, (char)(delimiter ? delimiter : ','), &end);
    if (end == span_end(ahead) && !cursor->final && ahead.length < MAX_RECORD_BYTES)
        return false;
    if (quotes == CSV_QUOTES_CLOSED)
        *line = span_between(line->data, end);
    return true;
}

static enum step step(struct scanner *scanner, void *state)
{
    struct sheet_state *sheet = state;
    struct cursor *cursor = &scanner->cursor;
    sheet->survey.placer.box = scanner->options->box;
    sheet->survey.placer.window.has_edges = true;
    for (struct span line; cursor->rest.length && reading_room(scanner->out);) {
        if (!cursor_line(cursor, &line))
            return STEP_NEEDS_MORE;
        if (line.length > MAX_RECORD_BYTES) {
            end_block(sheet, scanner);
            scanner_reject(scanner, cursor->line, FORM_GRID, TOO_LONG);
            cursor->skipping = true;
            break;
        }
        const bool quoted = memchr(line.data, '"', line.length);
        if (quoted && !extend_over_quotes(cursor, &line))
            return STEP_NEEDS_MORE;
        take_line(sheet, after_byte_order_mark(line), scanner);
        cursor->line += quoted ? count_line_ends(line) : 0;
        cursor_pass_line(cursor, span_end(line));
    }
    return STEP_TAKEN;
}

static void finish(struct scanner *scanner, void *state)
{
    end_block(state, scanner);
}

const struct syntax sheet_syntax = {
    .name = "sheet",
    .media = 1 << MEDIUM_TEXT,
    .state_bytes = sizeof(struct sheet_state),
    .recognises = looks_like_sheet,
    .step = step,
    .finish = finish,
};
