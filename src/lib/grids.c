#include "lib/grids.h"

#include <inttypes.h>

#include "read/cells.h"

const char *grids_fault(const struct sudokud_grids *grids, struct shape shape)
{
    if (grids->count == 0 || grids->strings)
        return NULL;
    if (!grids->cells)
        return "the grids have neither cells nor strings";
    if (!shape.size)
        return "an array needs the side of its grids";
    return grids->cell_bytes && grids->cell_bytes <= 8 && at_most_one(grids->cell_bytes)
               ? NULL
               : "a cell must have 1, 2, 4 or 8 bytes";
}

static int64_t number_at(const struct sudokud_grids *grids, size_t place)
{
    switch (grids->cell_bytes) {
    case 1:
        return ((const int8_t *)grids->cells)[place];
    case 2:
        return ((const int16_t *)grids->cells)[place];
    case 4:
        return ((const int32_t *)grids->cells)[place];
    default:
        return ((const int64_t *)grids->cells)[place];
    }
}

/* A grid has 16 cells or more, so its last vector may overlap the one before. */
static bool copy_bytes(const uint8_t *from, struct shape shape, uint8_t *cells)
{
    typedef uint8_t bytes __attribute__((vector_size(16), may_alias, aligned(1)));
    typedef uint64_t words __attribute__((vector_size(16)));
    const unsigned count = shape_cells(shape);
    words too_large = {0};
    for (unsigned cell = 0; cell < count; cell += sizeof(bytes)) {
        const size_t at = MIN(cell, count - sizeof(bytes));
        const bytes values = *(bytes *)(cells + at) = *(const bytes *)(from + at);
        too_large |= (words)(values > shape.size);
    }
    return !(too_large[0] | too_large[1]);
}

/* Returns the number of cells, or else the first whose number is no value of the grid. */
static unsigned copy_cells(const struct sudokud_grids *grids, size_t number, struct shape shape,
                           uint8_t *cells)
{
    const unsigned count = shape_cells(shape);
    if (grids->cell_bytes == 1 &&
        copy_bytes((const uint8_t *)grids->cells + number * count, shape, cells))
        return count;
    for (unsigned cell = 0; cell < count; cell++) {
        const uint64_t value = (uint64_t)number_at(grids, number * count + cell);
        if (value > shape.size)
            return cell;
        cells[cell] = (uint8_t)value;
    }
    return count;
}

static void read_array(const struct grids_reader *reader, size_t number, struct record *record,
                       struct records *records)
{
    const unsigned size = reader->shape.size, count = size * size;
    record->puzzle.shape = reader->shape;
    if (!(record->puzzle.cells = arena_take(&records->arena, count))) {
        records->failed = true;
        return;
    }
    const unsigned cell = copy_cells(reader->puzzles, number, reader->shape, record->puzzle.cells);
    if (cell < count)
        record_reject(record, 0, "r%uc%u is %" PRId64 ", expected 0 to %u", cell / size + 1,
                      cell % size + 1, number_at(reader->puzzles, number * count + cell), size);
}

static void read_string(const struct grids_reader *reader, const char *text, struct record *record,
                        struct records *records)
{
    const struct span cells =
        records_keep(records, span_trim(span_of(text ? text : ""), " \t\r\n"));
    if (cells.data)
        packed_to_puzzle((char *)cells.data, cells.length, reader->options->box, record, records);
    if (record->puzzle.cells && reader->shape.size &&
        record->puzzle.shape.size != reader->shape.size)
        record_reject(record, 0, "%zu cells, expected %u", cells.length,
                      shape_cells(reader->shape));
}

/* An answer is text, as it is in a file. A number that is no value becomes a blank. */
static struct span answer_of(const struct grids_reader *reader, size_t number,
                             const struct record *record, struct records *records)
{
    const struct sudokud_grids *answers = reader->answers;
    if (answers->strings)
        return records_keep(records,
                            span_of(answers->strings[number] ? answers->strings[number] : ""));
    const unsigned count = shape_cells(reader->shape);
    char text[MAX_CELLS];
    for (unsigned cell = 0; cell < count; cell++) {
        const uint64_t value = (uint64_t)number_at(answers, number * count + cell);
        text[cell] =
            symbol_for(record->puzzle.alphabet, value <= reader->shape.size ? (unsigned)value : 0);
    }
    return records_keep(records, (struct span){text, count});
}

void grids_load(void *context, size_t number, struct records *records)
{
    const struct grids_reader *reader = context;
    struct record *record = records_add(records, 0, FORM_LINE);
    if (reader->puzzles->strings)
        read_string(reader, reader->puzzles->strings[number], record, records);
    else
        read_array(reader, number, record, records);
    if (!record->puzzle.cells)
        return;
    if (reader->answers && reader->answers->count)
        record->origin.answer = answer_of(reader, number, record, records);
    const char *fault =
        reader->options->rules
            ? puzzle_add_rules(&record->puzzle, reader->options->rules, &records->arena)
            : NULL;
    if (fault)
        record_reject(record, 0, "%s", fault);
}
