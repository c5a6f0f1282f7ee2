#include "read/syntax/table_cells.h"

#include "read/syntax/columns.h"

struct table {
    struct text header, row;
    struct columns columns;
};

static struct span join(const struct cell_row *row, struct text *out)
{
    out->length = 0;
    for (size_t i = 0; i < row->count; i++) {
        text_add(out, i ? ",\"" : "\"");
        for (struct span rest = row->cells[i]; rest.data;) {
            text_add_span(out, span_cut(&rest, '"'));
            text_add(out, rest.data ? "\"\"" : "");
        }
        text_add_char(out, '"');
    }
    return text_span(out);
}

struct table *table_open(const struct cell_row *rows, size_t count, struct scanner *scanner,
                         size_t *header_rows)
{
    struct table *table = calloc(1, sizeof *table);
    scanner->out->finished.failed |= !table;
    for (size_t i = 0; table && i + 1 < count; i++) {
        table->columns = columns_parted_by(join(&rows[i], &table->header), ',', scanner->options);
        table->columns.form = FORM_TABLE;
        *header_rows = i + 1;
        const int column = table->columns.of[ROLE_PUZZLE];
        if (table->columns.cells || (column != NO_COLUMN && (size_t)column < rows[i + 1].count &&
                                     rows[i + 1].cells[column].length > 2))
            return table;
    }
    table_close(table);
    return NULL;
}

void table_add_row(struct table *table, const struct cell_row *row, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    struct columns *columns = records_take(out, sizeof *columns);
    const struct span text = records_keep(out, join(row, &table->row));
    out->failed |= table->row.failed || table->header.failed;
    if (out->failed)
        return;
    *columns = table->columns;
    columns->header = records_keep(out, columns->header);
    reading_add(scanner->out, (struct passage){parse_row, text, row->number, .context = columns});
}

void table_close(struct table *table)
{
    if (!table)
        return;
    text_free(&table->header);
    text_free(&table->row);
    free(table);
}
