#include "read/drawn/assemble.h"

#include "read/cells.h"
#include "read/notation/builder.h"

static struct shape drawn_box(const struct view *view, unsigned size, struct shape otherwise)
{
    const unsigned band = (unsigned)view_band(view);
    for (size_t i = 0; i < size; i++) {
        const unsigned columns = view->row[i]->box_columns;
        if (columns > 1 && columns < size && size % columns == 0)
            return shape_of_box(size / columns, columns);
    }
    return band > 1 && side_of(size) == 0 ? shape_of_box(band, size / band) : otherwise;
}

static void add_cells(struct symbols *symbols, const struct held_row *row)
{
    enum { SHORT_ROW = 16 }; /* a copy of fixed length is far quicker */
    if (row->bad[0] && !symbols->bad[0])
        memcpy(symbols->bad, row->bad, sizeof row->bad);
    if (row->count <= SHORT_ROW)
        memcpy(symbols->items + symbols->count, row->cells, SHORT_ROW);
    else
        memcpy(symbols->items + symbols->count, row->cells, row->count);
    symbols->count += row->count;
}

/* False if the nine rows are not pencil marks. */
static bool take_pencil_marks(const struct view *view, struct record *record, struct records *out)
{
    candidates marks[9 * 9];
    size_t open_cells = 0; /* a lone 12 is more likely a slip */
    for (size_t cell = 0; cell < COUNT_OF(marks); cell++) {
        const struct held_row *row = view->row[cell / 9];
        const unsigned several = row->marks.cells[0] ? row->marks.cells[cell % 9] : 0;
        if (row->count != 9 || (!several && row->cells[cell % 9] - 1U >= 9))
            return false;
        marks[cell] = several ? several : 1U << (row->cells[cell % 9] - 1);
        open_cells += (marks[cell] & (marks[cell] - 1)) != 0;
    }
    if (open_cells < 2)
        return false;
    struct builder builder = {.record = record, .records = out};
    bool built = builder_begin(&builder, CLASSIC_SHAPE);
    for (unsigned cell = 0; built && cell < COUNT_OF(marks); cell++)
        built = builder_set_marks(&builder, cell, marks[cell]);
    if (built)
        builder_finish(&builder);
    return true;
}

/* True if the rows cannot make a grid; the record then says why. */
static bool reject_rows(const struct view *view, size_t rows, struct record *record)
{
    const size_t size = view->size;
    blanks used = 0;
    for (size_t i = 0; i < rows; i++)
        used |= view->row[i]->used;
    for (size_t i = 0; i < rows; i++) {
        const struct held_row *row = view->row[i];
        if (row->bad[0] && strlen(row->bad) > 2 &&
            !span_trim(span_of(row->bad), "123456789").length)
            record_reject(record, row->line,
                          "'%s' looks like pencil marks, which need nine rows of nine groups of "
                          "rising digits",
                          row->bad);
        else if (row->count != size)
            record_reject(record, row->line, "%u cell%s in the row, expected %zu", row->count,
                          row->count == 1 ? "" : "s", size);
        else if (row->style == STYLE_APART && row->used == BLANK_EMPTY &&
                 used & ~(BLANK_EMPTY | (size == 16 ? BLANK_ZERO : 0)))
            record_reject(record, row->line, "a cell is missing from the row");
        if (record->result.status == STATUS_ERROR)
            return true;
    }
    if (rows == 1 && (size > 9 || size < MIN_SIZE) && view->row[0]->style == STYLE_PACKED)
        record_reject(record, record->origin.line, "%zu cell%s, expected 81", size,
                      size == 1 ? "" : "s");
    else if (size > MAX_SIZE)
        record_reject(record, record->origin.line,
                      "rows of %zu cells, and the largest grid is 25x25", size);
    else if (rows != size)
        record_reject(record, record->origin.line, "%zu row%s of %zu cells, expected %zu", rows,
                      rows == 1 ? "" : "s", size, size);
    if (rows < size)
        record->origin.flaw = FLAW_CUT_SHORT;
    return record->result.status == STATUS_ERROR;
}

void assemble_grid(const struct view *view, size_t rows, struct shape box, struct record *record,
                   struct records *out)
{
    bool marked = false;
    for (size_t i = 0; i < rows; i++)
        marked |= view->row[i]->marks.cells[0] != 0;
    if ((marked && rows == 9 && take_pencil_marks(view, record, out)) ||
        reject_rows(view, rows, record))
        return;
    struct symbols symbols;
    symbols_clear(&symbols);
    uint64_t lines[MAX_SIZE];
    for (size_t i = 0; i < rows; i++) {
        add_cells(&symbols, view->row[i]);
        lines[i] = view->row[i]->line;
    }
    const struct drawing drawing = {rows == 9 ? box : drawn_box(view, (unsigned)rows, box), lines};
    symbols_to_puzzle(&symbols, &drawing, record, out);
}

void assemble_line(const struct held_row *row, struct shape box, struct records *out)
{
    struct symbols symbols;
    symbols_clear(&symbols);
    add_cells(&symbols, row);
    symbols_to_puzzle(&symbols, &(struct drawing){.box = box},
                      records_add(out, row->line, FORM_LINE), out);
}
