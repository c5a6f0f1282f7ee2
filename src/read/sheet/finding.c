#include "read/sheet/finding.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/escape.h"
#include "read/cells.h"
#include "read/packed.h"

/* A finding on its way to a record. */
struct draft_record {
    const struct window *window;
    struct area area;
    const struct part *part;
    struct record *record;
};

/* The message starts with the cell's address. CSV has lines as well, and a workbook has none. */
PRINTF_LIKE(4, 5)
static void reject_at(const struct draft_record *draft, int64_t row, int column, const char *format,
                      ...)
{
    char cause[160];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    const struct window *window = draft->window;
    const struct sheet_row *held = window_row(window, MIN(row, window->end - 1));
    struct part cell = window->has_edges ? (struct part){0} : *draft->part;
    cell.row = (uint32_t)(held->number + (uint64_t)MAX(row - window->end + 1, 0));
    cell.column = (uint32_t)column + 1;
    struct text address = {0}, shown = {0};
    part_describe(&cell, &address);
    escape_plain(&shown, text_span(&address));
    record_reject(draft->record, window->has_edges ? held->line : 0, "%s%s: %s",
                  window->has_edges ? "cell " : "", text_string(&shown), cause);
    draft->record->result.lost_message |= address.failed || shown.failed;
    text_free(&address);
    text_free(&shown);
}

/* Where a row has lost or gained a delimiter, its cells have moved. */
static bool reject_uneven_row(const struct draft_record *draft)
{
    const struct area area = draft->area;
    int usual = 0, lead = 0; /* the width that most rows have, by Boyer and Moore's vote */
    for (int64_t row = area.top; row < MIN(area.bottom, draft->window->end); row++) {
        const int width = window_row(draft->window, row)->width;
        usual = lead || !width ? usual : width;
        lead += !width ? 0 : width == usual ? 1 : -1;
    }
    for (int64_t row = area.top; row < MIN(area.bottom, draft->window->end); row++) {
        const int width = window_row(draft->window, row)->width;
        if (width && width != usual) {
            reject_at(draft, row, area.left, "%d cells in the row, expected %d", width, usual);
            return true;
        }
    }
    return false;
}

static bool reject_cell(const struct draft_record *draft, int64_t row, int column, int size)
{
    const symbol s = window_cell(draft->window, row, column);
    const char *word = s == SYMBOL_BAD ? row_word(window_row(draft->window, row), column) : NULL;
    if (word && word[0] == '=')
        reject_at(draft, row, column,
                  "the formula '%s' has no result; open the file in a spreadsheet, and save it",
                  word);
    else if (word)
        reject_at(draft, row, column, "'%s' is no value and no blank", word);
    else if (size && s > size && s < SYMBOL_LETTER)
        reject_at(draft, row, column, "value %d is too large for a %dx%d grid", s, size, size);
    return !is_pending(draft->record);
}

/* `size` is 0 if the area is no square. */
static bool reject_bad_cell(const struct draft_record *draft, int size)
{
    const struct area area = draft->area;
    for (int64_t row = area.top; row < area.bottom; row++)
        for (int column = area.left; column < area.right; column++)
            if (reject_cell(draft, row, column, size))
                return true;
    return false;
}

/* Where blanks are written out, an empty cell at a row's end is one that the row lacks. */
static bool reject_missing_cell(const struct draft_record *draft, const struct symbols *symbols,
                                int size)
{
    const symbol *gap = NULL;
    for (int row = size; row > 0; row--)
        if (symbols->items[row * size - 1] == SYMBOL_EMPTY)
            gap = &symbols->items[row * size - 1];
    int written = 0, empty = 0;
    for (size_t i = 0; gap && i < symbols->count; i++) {
        empty += symbols->items[i] == SYMBOL_EMPTY;
        written += blank_of(symbols->items[i]) != 0;
    }
    if (written - empty <= MAX(empty, size))
        return false;
    reject_at(draft, draft->area.top + (gap - symbols->items) / size, draft->area.right - 1,
              "the cell is empty, but the grid's other blanks are written out");
    return true;
}

/* And empty cells. A grid has 16 cells or more. */
static bool has_only_clues(const struct symbols *symbols, int size)
{
    chars16 others = {0};
    for (size_t i = 0; i < symbols->count; i += 16) {
        const chars16 s = *(const chars16 *)(symbols->items + MIN(i, symbols->count - 16));
        others |= (chars16)((chars16)(s - 1) >= (symbol)size) & (chars16)(s != SYMBOL_EMPTY);
    }
    return !any_set(others);
}

static void make_grid(const struct draft_record *draft, struct shape box, struct records *out)
{
    const struct area area = draft->area;
    const int size = area.right - area.left;
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols.count = (size_t)size * (size_t)size;
    copy_area(draft->window, area, symbols.items);
    if (has_only_clues(&symbols, size) ||
        (!reject_bad_cell(draft, size) && !reject_missing_cell(draft, &symbols, size)))
        symbols_to_puzzle(&symbols, &(struct drawing){.box = box}, draft->record, out);
}

/* A 9x9 whose blanks are all written out may have empty rows and columns between its boxes, or its
 * cells in one column. */
static bool gather_cells(const struct draft_record *draft, struct symbols *symbols)
{
    const struct area area = draft->area;
    size_t width = 0;
    symbols_clear(symbols);
    for (int64_t row = area.top; row < area.bottom; row++) {
        const size_t before = symbols->count;
        for (int column = area.left; column < area.right; column++) {
            const symbol s = window_cell(draft->window, row, column);
            if (s == SYMBOL_EMPTY)
                continue;
            if (s == SYMBOL_BAD || symbols->count == CLASSIC_CELLS ||
                window_cell(draft->window, area.top, column) == SYMBOL_EMPTY)
                return false;
            symbols->items[symbols->count++] = s;
        }
        width = width ? width : symbols->count;
        if (symbols->count != before && symbols->count != before + width)
            return false;
    }
    return symbols->count == CLASSIC_CELLS && (width == 9 || width == 1);
}

static void reject_marks(const struct draft_record *draft)
{
    const struct area area = draft->area;
    const int rows = (int)(area.bottom - area.top), columns = area.right - area.left;
    const int size = MAX(rows, columns);
    if (reject_bad_cell(draft, is_usual_size(size) && MIN(rows, columns) >= size - 1 ? size : 0))
        return;
    if (rows == columns && rows > MIN_SIZE && !shape_of_size((unsigned)rows).size)
        reject_at(draft, area.top, area.left, "a %dx%d grid %s", rows, rows,
                  rows > MAX_SIZE ? "is larger than 25x25" : "cannot be divided into boxes");
    else
        reject_at(draft, area.top, area.left,
                  "the values from here on, in %d row%s and %d column%s, make no grid", rows,
                  rows == 1 ? "" : "s", columns, columns == 1 ? "" : "s");
    if (draft->window->has_edges && draft->window->ended && rows < columns &&
        area.bottom == draft->window->end)
        draft->record->origin.flaw = FLAW_CUT_SHORT;
}

void finding_to_record(const struct window *window, const struct sheet_finding *finding,
                       struct shape box, const struct part *part, struct records *out)
{
    const struct area area = finding->area;
    const struct sheet_row *top = window_row(window, area.top);
    const struct draft_record draft = {window, area, part, records_add(out, top->line, FORM_GRID)};
    if (!window->has_edges) {
        struct part corner = *part;
        corner.row = (uint32_t)top->number;
        corner.column = (uint32_t)area.left + 1;
        draft.record->origin.part = records_keep_part(out, &corner);
    }
    if (reject_uneven_row(&draft))
        return;
    struct symbols symbols;
    if (finding->kind == FOUND_GRID)
        make_grid(&draft, box, out);
    else if (gather_cells(&draft, &symbols))
        symbols_to_puzzle(&symbols, &(struct drawing){.box = box}, draft.record, out);
    else if (finding->kind == FOUND_MARKS)
        reject_marks(&draft);
    else
        reject_at(&draft, area.top, area.left,
                  "the grid's edge cannot be told from the empty cells around it, or it lacks a "
                  "row; write 0 for each blank");
}
