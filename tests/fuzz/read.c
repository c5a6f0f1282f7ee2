/* Any bytes, through the reader, the checker and every writer. What is written must read back. */
#include <assert.h>

#include "support/read_all.h"
#include "task/check.h"
#include "write/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct read_options options = {.max_file_size = 1 << 22, .keep_columns = "all"};

static void assert_reads_back(const struct records *written, struct span text)
{
    struct records again = {0};
    read_all(text, 0, &options, &again);
    assert(again.count == written->count);
    for (size_t i = 0; i < again.count; i++) {
        const struct record *first = &written->items[i], *second = &again.items[i];
        if (!first->puzzle.cells)
            assert(!second->puzzle.cells);
        else if (first->puzzle.alphabet == ALPHABET_USUAL &&
                 second->puzzle.alphabet == ALPHABET_USUAL)
            assert(second->puzzle.cells && memcmp(first->puzzle.cells, second->puzzle.cells,
                                                  shape_cells(first->puzzle.shape)) == 0);
    }
    records_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The length picks the settings, so that the cases stay good seeds. */
    enum { SYNTAXES = 6, FORCED_ONE_IN = 4 };
    struct read_options chosen = options;
    chosen.grades = size % 3 == 1;
    chosen.carries_reference = size % 3 == 2;
    chosen.syntax = syntax_choices[size % FORCED_ONE_IN ? 0 : size / FORCED_ONE_IN % SYNTAXES];
    strcpy(chosen.keep_columns, "auto");
    if (size % 17 == 0)
        strcpy(chosen.column[size / 17 % ROLE_SOURCE], "doc.puzzle");
    struct records all = {0};
    read_all((struct span){(const char *)data, size}, 0, &chosen, &all);
    if (all.count == 0)
        reject_empty_file(size > 0, &all);
    for (struct record *record = all.items; record < all.items + all.count; record++) {
        assert(record->origin.line > 0 &&
               (record->result.status == STATUS_ERROR ? record->result.message != NULL
                                                      : record->puzzle.cells != NULL));
        for (unsigned cell = 0; record->puzzle.cells && cell < shape_cells(record->puzzle.shape);
             cell++)
            assert(record->puzzle.cells[cell] <= record->puzzle.shape.size);
        record->result.solution = arena_take(&all.arena, MAX_CELLS + CELLS_SLACK);
        check_record(record);
    }
    for (const struct format *const *format = formats; *format; format++) {
        struct text out = {0};
        const struct report report = {*format, &(struct write_options){0}, &(struct schema){0},
                                      .outline.several_records = true};
        if ((*format)->begin)
            (*format)->begin(&report, &out);
        if ((*format)->records)
            (*format)->records(&report, &(struct piece){.records = all}, 0, all.count, &out);
        if (*format == &format_csv)
            assert_reads_back(&all, text_span(&out));
        text_free(&out);
    }
    records_free(&all);
    return 0;
}
