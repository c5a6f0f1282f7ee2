#include "lib/grids.h"

#include "read/fold.h"
#include "read/single.h"
#include "write/put.h"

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

static uint64_t number_at(const struct sudokud_grids *grids, size_t place)
{
    switch (grids->cell_bytes) {
    case 1:
        return ((const uint8_t *)grids->cells)[place];
    case 2:
        return ((const uint16_t *)grids->cells)[place];
    case 4:
        return ((const uint32_t *)grids->cells)[place];
    default:
        return ((const uint64_t *)grids->cells)[place];
    }
}

/*
 * Copies a grid with cells of that width, and is false if some number is no value. The runs have a
 * fixed length, so that they become vector instructions. A grid has at least one, and its last may
 * overlap the one before.
 */
ALWAYS_INLINE bool copy_runs(struct sudokud_grids grids, uint32_t cell_bytes, size_t number,
                             struct shape shape, uint8_t *restrict cells)
{
    enum { RUN = 16 };
    typedef uint8_t bytes __attribute__((vector_size(RUN), may_alias, aligned(1)));
    typedef uint64_t words __attribute__((vector_size(RUN)));
    const unsigned count = shape_cells(shape);
    words too_large = {0};
    uint64_t bits = 0;
    grids.cell_bytes = cell_bytes;
    for (unsigned cell = 0; cell < count; cell += RUN) {
        const size_t at = MIN(cell, count - RUN);
        if (cell_bytes == 1) /* GCC would copy those one by one */
            memcpy(cells + at, (const uint8_t *)grids.cells + number * count + at, RUN);
        for (size_t i = 0; cell_bytes > 1 && i < RUN; i++) {
            const uint64_t value = number_at(&grids, number * count + at + i);
            cells[at + i] = (uint8_t)value;
            bits |= value >> 8;
        }
        too_large |= (words)(*(const bytes *)(cells + at) > shape.size);
    }
    return !(bits | too_large[0] | too_large[1]);
}

static bool copy_cells(const struct sudokud_grids *grids, size_t number, struct shape shape,
                       uint8_t *cells)
{
    switch (grids->cell_bytes) {
    case 1:
        return copy_runs(*grids, 1, number, shape, cells);
    case 2:
        return copy_runs(*grids, 2, number, shape, cells);
    case 4:
        return copy_runs(*grids, 4, number, shape, cells);
    default:
        return copy_runs(*grids, 8, number, shape, cells);
    }
}

static void read_array(const struct grids_reader *reader, size_t number, struct records *records)
{
    const unsigned size = reader->shape.size, count = size * size;
    struct record *record = records_add(records, 0, FORM_LINE);
    record->puzzle.shape = reader->shape;
    if (!(record->puzzle.cells = arena_take(&records->arena, count))) {
        records->failed = true;
        return;
    }
    if (copy_cells(reader->puzzles, number, reader->shape, record->puzzle.cells))
        return;
    unsigned cell = 0;
    while (cell + 1 < count && number_at(reader->puzzles, number * count + cell) <= size)
        cell++;
    /* The number is not named, since its array does not say whether it has a sign. */
    record_reject(record, 0, "r%uc%u is not a number from 0 to %u", cell / size + 1,
                  cell % size + 1, size);
}

static struct span string_at(const struct sudokud_grids *grids, size_t number)
{
    return span_of(grids->strings[number] ? grids->strings[number] : "");
}

/* An answer is text, as it is in a file. A number that is no value becomes a blank. */
static struct span answer_of(const struct grids_reader *reader, size_t number,
                             const struct record *record, struct records *records)
{
    const struct sudokud_grids *answers = reader->answers;
    if (answers->strings)
        return records_keep(records, string_at(answers, number));
    const unsigned count = shape_cells(reader->shape);
    uint8_t cells[MAX_CELLS + CELLS_SLACK] = {0};
    if (!copy_cells(answers, number, reader->shape, cells))
        for (unsigned cell = 0; cell < count; cell++)
            if (number_at(answers, number * count + cell) > reader->shape.size)
                cells[cell] = 0;
    char text[MAX_CELLS + TEXT_SLACK];
    return records_keep(records, span_between(text, put_cells(text, record, cells)));
}

/* A task that does not grade it carries it on, as it does a file's reference solution. */
static void give_answer(const struct grids_reader *reader, struct span answer,
                        struct record *record)
{
    record->origin.answer = fold_to_ascii((char *)answer.data, answer.length);
    if (!reader->options->grades)
        record->origin.reference = record->origin.answer;
}

void grids_load(void *context, size_t number, struct records *records)
{
    const struct grids_reader *reader = context;
    if (reader->puzzles->strings)
        read_one_puzzle(string_at(reader->puzzles, number), reader->options, records);
    else
        read_array(reader, number, records);
    struct record *record = records->failed ? NULL : &records->items[records->count - 1];
    if (!record || !record->puzzle.cells)
        return;
    const unsigned size = record->puzzle.shape.size, side = reader->shape.size;
    if (side && size != side)
        record_reject(record, 0, "this is %ux%u, and the arrays are for %ux%u", size, size, side,
                      side);
    else if (reader->answers && reader->answers->count)
        give_answer(reader, answer_of(reader, number, record, records), record);
}
