#include "read/syntax/table_cells.h"

#include "read/input/documents.h"
#include "read/syntax/header.h"
#include "read/words.h"

struct table {
    struct header *header; /* NULL if its rows are not to be read */
    struct records memory;
    const struct header *lent; /* a copy for the present reading */
    uint64_t lent_to;          /* that reading's number */
};

struct lent_row {
    const struct header *header;
    const struct part *part;
    struct cell_row row;
    struct span cells[];
};

/* The last sheet of our own results only repeats the others. */
static bool is_status_sheet(struct cell_row names)
{
    return names.count > 1 && span_is(names.cells[0], "index") &&
           span_is(names.cells[1], "shown at");
}

/* A workbook leaves out the empty cells at the end of a row. */
static struct cell_row padded(struct cell_row row, size_t width, struct records *records)
{
    struct span *cells = records_take(records, width * sizeof *cells);
    for (size_t i = 0; cells && i < width; i++)
        cells[i] = i < row.count ? row.cells[i] : span_of("");
    return (struct cell_row){cells, cells ? width : 0, .number = row.number};
}

/* True if the first of the rows is a header. It is made as wide as the widest of them. */
static bool starts_table(struct header *header, const struct cell_row *rows, size_t count,
                         struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    for (size_t i = 0; i < rows->count; i++)
        if (has_any_puzzle(rows->cells[i]))
            return false;
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, rows[i].count);
    const struct cell_row names = padded(*rows, width, out);
    for (size_t i = 1; i < count && i <= MOST_BAD_ROWS + 1; i++) {
        const struct cell_row row = padded(rows[i], width, out);
        const bool found = header_open(header, names, row, scanner->options, out) && !out->failed;
        if (found && (header->roles.at[ROLE_PUZZLE] || i + 1 == count)) {
            header->width = width;
            /* Over a grid of cells, a title such as "Puzzle" has one cell under it. */
            return header->cells || !header->roles.at[ROLE_PUZZLE] ||
                   row.cells[column_of_puzzle(header)].length != 1;
        }
        if (!may_be_bad_row(header, names, row, scanner->options))
            break;
    }
    return false;
}

struct table *table_open(const struct cell_row *rows, size_t count, struct scanner *scanner,
                         size_t *header_rows)
{
    struct records *out = &scanner->out->finished;
    struct header header;
    for (size_t i = 0; i + 1 < count; i++) {
        const bool is_ours = is_status_sheet(rows[i]);
        if (!is_ours && !starts_table(&header, rows + i, count - i, scanner))
            continue;
        struct table *table = calloc(1, sizeof *table);
        header.form = FORM_TABLE;
        if (table && !is_ours && !header_reject(&header, rows[i].number, scanner))
            table->header = header_copy(&header, &table->memory);
        out->failed |= !table || table->memory.failed;
        scanner->has_columns = true;
        *header_rows = i + 1;
        return table;
    }
    return NULL;
}

static void parse_row(struct parser *parser, const struct passage *passage)
{
    const struct lent_row *lent = passage->context;
    parser->entries.in_workbook = true;
    record_place(read_row(lent->header, lent->row, parser), lent->part);
    parser->entries.in_workbook = false;
}

void table_add_row(struct table *table, const struct cell_row *row, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    if (!table->header)
        return;
    if (table->lent_to != scanner->readings)
        table->lent = header_copy(table->header, out);
    table->lent_to = scanner->readings;
    struct part part = scanner->documents->part;
    part.row = (uint32_t)row->number;
    part.column = (uint32_t)column_of_puzzle(table->header) + 1;
    const size_t count = MIN(row->count, table->header->width);
    struct lent_row *lent = records_take(out, sizeof *lent + count * sizeof *lent->cells);
    if (!lent)
        return;
    const bool *is_json =
        (const bool *)records_keep(out, (struct span){(const char *)row->is_json, count}).data;
    *lent = (struct lent_row){
        table->lent, records_keep_part(out, &part), {lent->cells, count, row->number, is_json}};
    for (size_t i = 0; i < count; i++)
        lent->cells[i] = records_keep(out, row->cells[i]);
    if (!out->failed)
        reading_add(scanner->out, (struct passage){parse_row, .context = lent});
}

void table_close(struct table *table)
{
    if (table)
        records_free(&table->memory);
    free(table);
}
