#include "read/syntax/table_cells.h"

#include "read/sheet/window.h"
#include "read/syntax/cell_text.h"
#include "read/words.h"

/* A row on its way to the thread that parses it. */
struct lent_row {
    const struct header *header;
    const struct part *part;
    struct cell_row row;
};

struct cell_row cell_row_copy(struct cell_row row, size_t width, struct records *records)
{
    struct span *cells = records_take(records, width * (sizeof *cells + sizeof(bool)));
    if (!cells)
        return (struct cell_row){0};
    bool *typed = (bool *)(cells + width);
    for (size_t i = 0; i < width; i++) {
        cells[i] = i < row.count ? records_keep(records, row.cells[i]) : span_of("");
        typed[i] = i < row.count && row.typed[i];
    }
    return (struct cell_row){cells, records->failed ? 0 : width, row.number, typed};
}

static bool holds_no_puzzle(struct cell_row row)
{
    for (size_t i = 0; i < row.count; i++)
        if (has_any_puzzle(row.cells[i]))
            return false;
    return true;
}

/* The names of 81 columns count past any value, and pandas' 0 and 1 are too few for a grid. */
static bool may_be_row_of_grid(struct cell_row row)
{
    for (size_t i = 0; i < row.count; i++)
        if (symbol_of_cell(row.cells[i]) == SYMBOL_BAD)
            return false;
    return row.count >= MIN_SIZE;
}

/* True if the first of the rows is a header. It is made as wide as the widest of them, since a
 * workbook leaves out the empty cells at the end of a row. */
static bool starts_table(struct header *header, const struct cell_row *rows, size_t count,
                         const struct read_options *options, struct records *memory)
{
    if (!holds_no_puzzle(*rows) || may_be_row_of_grid(*rows))
        return false;
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, rows[i].count);
    const struct cell_row names = cell_row_copy(*rows, width, memory);
    for (size_t i = 1; i < count && i <= MOST_BAD_ROWS + 1; i++) {
        const struct cell_row row = cell_row_copy(rows[i], width, memory);
        if (!row.cells)
            return false;
        const bool found = header_open(header, names, row, options, memory) && !memory->failed;
        if (found && (header->roles.at[ROLE_PUZZLE] || i + 1 == count)) {
            header->width = width;
            header->form = FORM_TABLE;
            /* Over a grid of cells, a title such as "Puzzle" has one cell under it. */
            return header->cells || !header->roles.at[ROLE_PUZZLE] ||
                   row.cells[column_of_puzzle(header)].length != 1;
        }
        /* Under names that mean nothing to us, a bad row must not pass for the header. */
        const bool goes_on = header->width > 1 && rows[i].number == rows->number + i &&
                             rows[i].count <= rows->count && !count_roles(row, options);
        if (!goes_on && !may_be_bad_row(header, names, row, options))
            break;
    }
    return false;
}

size_t find_header_row(struct header *header, const struct cell_row *rows, size_t count,
                       struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    for (size_t i = 0; i + 1 < count; i++) {
        struct records memory = {0};
        const bool found = starts_table(header, rows + i, count - i, scanner->options, &memory);
        const struct header *kept = found ? header_copy(header, out) : NULL;
        out->failed |= memory.failed;
        records_free(&memory);
        if (kept) {
            *header = *kept;
            return i;
        }
    }
    return count;
}

static void parse_row(struct parser *parser, const struct passage *passage)
{
    const struct lent_row *lent = passage->context;
    parser->entries.in_workbook = true;
    record_place(read_row(lent->header, lent->row, parser), lent->part);
    parser->entries.in_workbook = false;
}

static bool repeats_header(const struct header *header, struct cell_row row)
{
    for (size_t i = 0; i < row.count; i++)
        if (!names_match(row.cells[i], header->names[i]))
            return false;
    return true;
}

void table_add_row(const struct header *header, struct cell_row row, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    const struct part *part = part_of_cell(row, column_of_puzzle(header), scanner);
    struct lent_row *lent = records_take(out, sizeof *lent);
    row = cell_row_copy(row, MIN(row.count, header->width), out);
    if (out->failed || repeats_header(header, row))
        return;
    if (holds_no_puzzle(row) && is_second_header(header, row, scanner->options, out)) {
        record_place(scanner_reject(scanner, row.number, FORM_TABLE, SECOND_HEADER), part);
        scanner->stopped = true;
        return;
    }
    *lent = (struct lent_row){header, part, row};
    reading_add(scanner->out, (struct passage){parse_row, .context = lent});
}
