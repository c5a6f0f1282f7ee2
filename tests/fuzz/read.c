/* Any bytes, through the reader, the checker and every writer. What is written must read back. */
#include <assert.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/io.h"
#include "read/reader.h"
#include "task/check.h"
#include "write/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_all(struct span input, struct records *all)
{
    int fd = memfd_create("input", 0);
    if (write_all(fd, input) != 0 || lseek(fd, 0, SEEK_SET) != 0)
        abort();
    struct reader *reader = reader_create(fd, &(struct read_options){.max_file_size = 1 << 22});
    struct chunk chunk = {0};
    while (!reader_at_end(reader)) {
        if (reader_read(reader, &chunk) != 0)
            abort();
        chunk_parse(&chunk);
        for (size_t i = 0; i < chunk.piece.records.count; i++)
            records_adopt(all, &chunk.piece.records.items[i]);
        records_clear(&chunk.piece.records);
    }
    chunk_free(&chunk);
    records_free(&chunk.piece.records);
    reader_destroy(reader);
    close_quietly(&fd);
}

static void assert_reads_back(const struct records *written, struct span text)
{
    struct records again = {0};
    read_all(text, &again);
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
    struct records all = {0};
    read_all((struct span){(const char *)data, size}, &all);
    assert(all.count > 0);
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
