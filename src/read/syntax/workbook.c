/* A workbook's sheet. It has grids in its cells, down to a table's header if it has one. */
#include "grid/clash.h"
#include "read/cells.h"
#include "read/input/documents.h"
#include "read/notation/value.h"
#include "read/packed.h"
#include "read/sheet/survey.h"
#include "read/syntax/cell_text.h"
#include "read/syntax/table_cells.h"

struct workbook_state {
    bool begun;
    bool rows_are_puzzles; /* with a column for each cell, and no header */
    bool rows_are_lines;   /* with a puzzle in one cell, and no header */
    uint64_t last_row;
    uint64_t last_line;          /* the last row that was read as a line */
    size_t line_column;          /* of its puzzle */
    const struct header *header; /* NULL unless the sheet has turned out to be a table */
    struct records memory;       /* for that */
    struct survey survey;
};

static enum verdict recognises(const struct head *head MAYBE_UNUSED)
{
    return VERDICT_YES;
}

static void end_block(struct workbook_state *sheet, struct scanner *scanner)
{
    survey_end_block(&sheet->survey, &scanner->documents->part, &scanner->out->finished);
}

static void add_row(struct workbook_state *sheet, struct sheet_row *row, struct scanner *scanner)
{
    survey_add_row(&sheet->survey, row, SHEET_COLUMNS, &scanner->documents->part,
                   &scanner->out->finished);
}

static struct record *read_row_as_puzzle(struct cell_row row, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    struct symbols symbols;
    symbols_clear(&symbols);
    for (size_t i = 0; i < MAX(row.count, CLASSIC_CELLS); i++)
        symbols_add_word(&symbols, i < row.count ? row.cells[i] : span_of(""));
    struct record *record = records_add(out, row.number, FORM_LINE);
    symbols_to_puzzle(&symbols, &(struct drawing){.box = scanner->options->box}, record, out);
    record_place(record, part_of_cell(row, 0, scanner));
    return record;
}

/* Rows that run across grids side by side are as wide, but clash if they are read so. */
static bool are_puzzles(const struct cell_row *rows, size_t count, struct scanner *scanner)
{
    enum { ROWS_TRIED = 4, NARROWEST = 6 * 9 };
    struct records *out = &scanner->out->finished;
    for (size_t i = 0; i < MIN(count, ROWS_TRIED); i++) {
        if (rows[i].count < NARROWEST || rows[i].count > CLASSIC_CELLS)
            return false;
        const struct puzzle puzzle = read_row_as_puzzle(rows[i], scanner)->puzzle;
        if (out->failed)
            return false;
        records_drop_last(out);
        if (!puzzle.cells || find_clash(puzzle.shape, puzzle.cells, &(struct clash){0}))
            return false;
    }
    return true;
}

/* Whatever stands right under a listed puzzle was meant as one, and so gets a result. */
static bool goes_on_with_list(const struct workbook_state *sheet, struct cell_row cells)
{
    return sheet->rows_are_lines && cells.number == sheet->last_line + 1 &&
           sheet->line_column < cells.count && cells.cells[sheet->line_column].length;
}

static void take_cells(struct workbook_state *sheet, struct cell_row cells, struct scanner *scanner)
{
    enum { MOST_EMPTY_ROWS = MAX_SIZE + 1 }; /* more would part grids no better */
    if (sheet->rows_are_puzzles) {
        read_row_as_puzzle(cells, scanner);
        return;
    }
    struct window *window = &sheet->survey.placer.window;
    const uint64_t empty_rows = MIN(cells.number - sheet->last_row - 1, MOST_EMPTY_ROWS);
    for (uint64_t number = cells.number - empty_rows; number < cells.number; number++)
        add_row(sheet, window_next_row(window, number, number), scanner);
    sheet->last_row = cells.number;

    size_t first = 0;
    while (!cells.cells[first].length)
        first++;
    /* A row too short for a grid's is a line, and the cells before its puzzle are an id. */
    size_t puzzle = next_whole_puzzle(cells, first, scanner);
    if (puzzle == cells.count && goes_on_with_list(sheet, cells))
        puzzle = sheet->line_column;
    if (puzzle < cells.count && (sheet->rows_are_lines || cells.count - first <= MIN_SIZE)) {
        sheet->last_line = cells.number;
        sheet->line_column = puzzle;
        end_block(sheet, scanner);
        take_whole_puzzles(cells, first, puzzle, scanner);
        return;
    }
    take_whole_puzzles(cells, puzzle, puzzle, scanner);
    struct line_split pasted;
    const enum line_kind kind =
        first + 1 == cells.count ? split_pasted_line(cells.cells[first], &pasted) : LINE_OF_TEXT;
    if (kind == LINE_OF_BORDER)
        return;
    struct sheet_row *row = window_next_row(window, cells.number, cells.number);
    for (size_t i = 0; i < (kind == LINE_OF_CELLS ? first : cells.count); i++) {
        const struct shape named = shape_of_box_note(cells.cells[i]); /* our workbooks have it */
        if (named.size)
            sheet->survey.placer.box = named;
        row_add_text(row, cells.cells[i]);
    }
    for (size_t i = 0; kind == LINE_OF_CELLS && i < pasted.symbols.count; i++)
        row_add_symbol(row, pasted.symbols.items[i]);
    add_row(sheet, row, scanner);
}

static size_t bytes_in(struct cell_row row)
{
    size_t bytes = row.count * sizeof *row.cells;
    for (size_t i = 0; i < row.count; i++)
        bytes += row.cells[i].length;
    return bytes;
}

/* A workbook that we write ends with a sheet that sums up the others. */
static bool is_our_summary(const struct cell_row *rows, size_t count)
{
    return count > 1 && rows[1].number == 2 && span_is(rows[0].cells[0], "Summary") &&
           span_is(rows[1].cells[0], "Time (s)");
}

/* The first rows show whether the sheet is a table. */
static void take_head(struct workbook_state *sheet, struct scanner *scanner)
{
    enum { HEAD_ROWS = 64, MOST_HEAD_BYTES = 4 * MAX_RECORD_BYTES };
    struct documents *documents = scanner->documents;
    struct records *out = &scanner->out->finished;
    struct cell_row rows[HEAD_ROWS];
    size_t count = 0;
    for (size_t bytes = 0; count < HEAD_ROWS && bytes <= MOST_HEAD_BYTES &&
                           documents->next_row(documents, &rows[count]);
         count++) {
        bytes += bytes_in(rows[count]);
        rows[count] = cell_row_copy(rows[count], rows[count].count, out);
    }
    scanner->stopped = out->failed || is_our_summary(rows, count);
    if (scanner->stopped)
        return;
    struct header header;
    const size_t header_row = find_header_row(&header, rows, count, scanner);
    sheet->rows_are_puzzles = header_row == count && are_puzzles(rows, count, scanner);
    sheet->rows_are_lines = count > 1 && next_whole_puzzle(rows[0], 0, scanner) < rows[0].count &&
                            next_whole_puzzle(rows[1], 0, scanner) < rows[1].count;
    for (size_t i = 0; i < header_row; i++)
        take_cells(sheet, rows[i], scanner);
    if (header_row == count)
        return;
    end_block(sheet, scanner);
    sheet->header = header_copy(&header, &sheet->memory);
    out->failed |= sheet->memory.failed;
    scanner->has_columns = true;
    scanner->stopped = header_reject(&header, rows[header_row].number, scanner);
    const struct header *lent = header_copy(&header, out);
    for (size_t i = header_row + 1; i < count && lent && !scanner->stopped; i++)
        table_add_row(lent, rows[i], scanner);
}

static enum step step(struct scanner *scanner, void *state)
{
    enum { STEP_BYTES = 1 << 20 };
    struct workbook_state *sheet = state;
    if (!sheet->begun) {
        sheet->begun = true;
        sheet->survey.placer.box = scanner->options->box;
        take_head(sheet, scanner);
    }
    /* The reading is parsed when the sheet may be gone. */
    const struct header *header =
        sheet->header ? header_copy(sheet->header, &scanner->out->finished) : NULL;
    struct cell_row row;
    for (size_t bytes = 0; bytes < STEP_BYTES && reading_room(scanner->out) && !scanner->stopped;
         bytes += bytes_in(row)) {
        if (!scanner->documents->next_row(scanner->documents, &row))
            return STEP_ENDS;
        if (header)
            table_add_row(header, row, scanner);
        else
            take_cells(sheet, row, scanner);
    }
    return STEP_TAKEN;
}

static void finish(struct scanner *scanner, void *state)
{
    struct workbook_state *sheet = state;
    end_block(sheet, scanner);
    records_free(&sheet->memory);
}

const struct syntax workbook_syntax = {
    .name = "workbook",
    .media = 1 << MEDIUM_WORKBOOK,
    .state_bytes = sizeof(struct workbook_state),
    .recognises = recognises,
    .step = step,
    .finish = finish,
};
