#include "write/xlsx/grids.h"

#include <inttypes.h>
#include <stdio.h>

#include "grid/clash.h"
#include "grid/rules.h"
#include "write/put.h"

/* So many may come out of the order of their rows, and still keep their places. */
enum { MOST_WAITING = 64 };
#define SQUARE_WIDTH 4.0   /* characters */
#define SQUARE_HEIGHT 24.0 /* points */

struct placed_grid {
    uint32_t row, column, size;
    uint64_t heading;   /* its index, to be written in the row above; or 0 */
    struct shape named; /* its boxes, to be written beside it; or all zero */
    enum alphabet alphabet;
    uint8_t values[MAX_CELLS];
    xlsx_style styles[MAX_CELLS];
};

static struct placed_grid *first_waiting(const struct grid_sheet *sheet)
{
    return (struct placed_grid *)sheet->waiting.data;
}

static size_t count_waiting(const struct grid_sheet *sheet)
{
    return sheet->waiting.length / sizeof(struct placed_grid);
}

static xlsx_style walls_of(const struct puzzle *puzzle, unsigned cell)
{
    static const struct {
        struct offset towards;
        xlsx_style style;
    } sides[] = {{{-1, 0}, STYLE_WALL_ABOVE},
                 {{1, 0}, STYLE_WALL_BELOW},
                 {{0, -1}, STYLE_WALL_LEFT},
                 {{0, 1}, STYLE_WALL_RIGHT}};
    const unsigned region = region_of(puzzle->rules, puzzle->shape, cell);
    xlsx_style walls = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const int beside = cell_at_offset(puzzle->shape, cell, sides[i].towards);
        if (beside < 0 || region_of(puzzle->rules, puzzle->shape, (unsigned)beside) != region)
            walls |= sides[i].style;
    }
    return walls;
}

static void fill_in(struct placed_grid *grid, const struct report *report,
                    const struct record *record)
{
    struct puzzle puzzle = record->puzzle;
    const uint8_t *bare = report->schema->bare_grid ? report->schema->bare_grid(record) : NULL;
    const uint8_t *clues = bare ? bare : puzzle.cells;
    const uint8_t *values =
        !bare && shows_solution(report, record) ? record->result.solution : clues;
    puzzle.cells = (uint8_t *)clues;
    grid->alphabet = puzzle.alphabet;
    for (unsigned cell = 0; cell < shape_cells(puzzle.shape); cell++) {
        const bool clashes = record->result.status == STATUS_INVALID && clue_clashes(&puzzle, cell);
        grid->values[cell] = values[cell];
        grid->styles[cell] = STYLE_SQUARE | walls_of(&puzzle, cell) |
                             (clues[cell] ? STYLE_BOLD : STYLE_FILLED_IN) |
                             (clashes ? STYLE_CLASHING : 0);
    }
}

static void write_heading(const struct placed_grid *grid, struct xlsx_file *file)
{
    char heading[32];
    (void)snprintf(heading, sizeof heading, "Puzzle %" PRIu64, grid->heading);
    xlsx_put(file, grid->row - 1, grid->column,
             (struct xlsx_cell){XLSX_TEXT, STYLE_BOLD, .text = span_of(heading)});
}

static void write_boxes(const struct placed_grid *grid, struct xlsx_file *file)
{
    char note[16];
    (void)snprintf(note, sizeof note, "box %ux%u", grid->named.box_rows, grid->named.box_columns);
    xlsx_put(file, grid->row, grid->column + grid->size,
             (struct xlsx_cell){XLSX_TEXT, .text = span_of(note)});
}

/* Whatever part of the grid lies in that row of the sheet. */
static void write_row(const struct placed_grid *grid, uint32_t row, struct xlsx_file *file)
{
    if (grid->heading && row + 1 == grid->row)
        write_heading(grid, file);
    if (row < grid->row || row >= grid->row + grid->size)
        return;
    for (uint32_t column = 0; column < grid->size; column++) {
        const uint32_t cell = (row - grid->row) * grid->size + column;
        const char symbol = symbol_for(grid->alphabet, grid->values[cell]);
        struct xlsx_cell square = {
            XLSX_BLANK, grid->styles[cell], grid->values[cell], {&symbol, 1}};
        if (grid->values[cell])
            square.type = grid->alphabet == ALPHABET_USUAL ? XLSX_NUMBER : XLSX_TEXT;
        xlsx_put(file, row, grid->column + column, square);
    }
    if (grid->named.size && row == grid->row)
        write_boxes(grid, file);
}

static void write_rows_before(struct grid_sheet *sheet, uint32_t end, struct xlsx_file *file)
{
    struct placed_grid *grids = first_waiting(sheet);
    const size_t count = count_waiting(sheet);
    for (; sheet->rows_written < end; sheet->rows_written++)
        for (size_t i = 0; i < count; i++)
            write_row(&grids[i], sheet->rows_written, file);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (grids[i].row + grids[i].size > end)
            memmove(&grids[kept++], &grids[i], sizeof *grids);
    sheet->waiting.length = kept * sizeof *grids;
}

static bool is_free(const struct grid_sheet *sheet, const struct placed_grid *grid)
{
    for (size_t i = 0; i < count_waiting(sheet); i++) {
        const struct placed_grid *other = &first_waiting(sheet)[i];
        if (grid->row < other->row + other->size &&
            other->row - (other->heading != 0) < grid->row + grid->size &&
            grid->column < other->column + other->size && other->column < grid->column + grid->size)
            return false;
    }
    return grid->row >= sheet->rows_written && grid->column + grid->size < XLSX_COLUMNS;
}

static void choose_place(const struct grid_sheet *sheet, const struct origin *origin,
                         struct placed_grid *grid)
{
    const struct part *part = origin->part;
    if (part && part->row && part->column) {
        grid->row = part->row - 1;
        grid->column = part->column - 1;
        if (grid->row <= XLSX_ROWS - grid->size && is_free(sheet, grid))
            return;
    }
    grid->heading = origin->index;
    grid->row = sheet->rows ? sheet->rows + 2 : 1;
    grid->column = 0;
}

/*
 * Borders are not read back, so a note names unusual boxes. It holds for all the sheet's grids of
 * that size, and so this is false for a grid that the note would misdescribe.
 */
static bool admit_boxes(struct grid_sheet *sheet, struct shape shape, struct placed_grid *grid)
{
    if (!has_unusual_boxes(shape)) {
        sheet->usual_sizes |= 1U << shape.size;
        return sheet->named.size != shape.size;
    }
    if (!sheet->named.size && !(sheet->usual_sizes >> shape.size & 1))
        grid->named = sheet->named = shape;
    return sheet->named.size == shape.size && sheet->named.box_rows == shape.box_rows;
}

bool grid_sheet_add(struct grid_sheet *sheet, const struct report *report,
                    const struct record *record, struct xlsx_file *file, struct part *place)
{
    struct placed_grid grid = {.size = record->puzzle.shape.size};
    choose_place(sheet, &record->origin, &grid);
    if (grid.row + grid.size > XLSX_ROWS || !admit_boxes(sheet, record->puzzle.shape, &grid))
        return false;
    if (!sheet->rows)
        xlsx_set_height(file, SQUARE_HEIGHT);
    fill_in(&grid, report, record);
    if (count_waiting(sheet) >= MOST_WAITING)
        write_rows_before(sheet, grid.row - (grid.heading != 0), file);
    text_add_span(&sheet->waiting, (struct span){(const char *)&grid, sizeof grid});
    sheet->rows = MAX(sheet->rows, grid.row + grid.size);
    sheet->columns = MAX(sheet->columns, grid.column + grid.size);
    place->row = grid.row + 1;
    place->column = grid.column + 1;
    return true;
}

bool grid_sheet_end(struct grid_sheet *sheet, struct xlsx_file *file)
{
    write_rows_before(sheet, sheet->rows, file);
    if (sheet->columns) {
        xlsx_set_width(file, 0, sheet->columns - 1, SQUARE_WIDTH);
        xlsx_fit_to_paper(file);
    }
    const bool good = !sheet->waiting.failed;
    text_free(&sheet->waiting);
    *sheet = (struct grid_sheet){0};
    return good;
}
