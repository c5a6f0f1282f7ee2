/* Any cells, as a sheet in CSV. Every grid that is read must stand on the sheet, cell for cell. */
#include <assert.h>

#include "support/read_all.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct sheet {
    const uint8_t *cells;
    size_t width, height;
    unsigned values;
};

/* Half of the cells are empty, as in a puzzle. The rest are values, but for a few notes. */
static unsigned value_at(const struct sheet *sheet, size_t row, size_t column)
{
    const uint8_t byte = sheet->cells[row * sheet->width + column];
    return byte & 1 ? (byte >> 1) % (sheet->values + 1) : 0;
}

static void write_sheet(const struct sheet *sheet, struct text *csv)
{
    for (size_t row = 0; row < sheet->height; row++)
        for (size_t column = 0; column < sheet->width; column++) {
            const uint8_t byte = sheet->cells[row * sheet->width + column];
            if (byte & 1)
                text_format(csv, "%u", value_at(sheet, row, column));
            text_add(csv, byte == 254 ? "note" : "");
            text_add_char(csv, column + 1 < sheet->width ? ',' : '\n');
        }
}

static bool stands_at(const struct sheet *sheet, const struct puzzle *puzzle, size_t top,
                      size_t left)
{
    const size_t size = puzzle->shape.size;
    if (top + size > sheet->height || left + size > sheet->width)
        return false;
    for (size_t cell = 0; cell < size * size; cell++)
        if (puzzle->cells[cell] != value_at(sheet, top + cell / size, left + cell % size))
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct read_options options = {.max_file_size = 1 << 22};
    if (size < 2)
        return 0;
    const size_t width = 4 + data[0] % 77;
    const struct sheet sheet = {data + 2, width, (size - 2) / width, 4 + data[1] % 9U};
    struct text csv = {0};
    /* A title that is padded as the rows are marks the text as a sheet. */
    text_add(&csv, "Title,,,,\nBy,,,,\n,,,,\n\n");
    write_sheet(&sheet, &csv);
    struct records all = {0};
    read_all(text_span(&csv), 0, &options, &all);
    for (size_t i = 0; i < all.count; i++) {
        const struct record *record = &all.items[i];
        bool found = !record->puzzle.cells || record->origin.form != FORM_GRID;
        for (size_t left = 0; !found && left < width; left++)
            found = stands_at(&sheet, &record->puzzle, record->origin.line - 5, left);
        assert(found);
    }
    records_free(&all);
    text_free(&csv);
    return 0;
}
