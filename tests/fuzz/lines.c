/* The stages that take a single line, each given a buffer with no slack, so that any overrun shows.
 */
#include <assert.h>

#include "read/array.h"
#include "read/line.h"
#include "read/sniff.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct span line = {(const char *)data, size};
    size_t unit, length = 0;
    sniff_wide_encoding(line, &unit);
    sniff_foreign_file(line);
    struct row row;
    row_split(line, &row);

    const struct span puzzle = line_find_puzzle(line);
    struct record record = {0};
    if (puzzle.data)
        line_take_neighbours(line, puzzle, &record);
    assert(!record.origin.answer.data || (record.origin.answer.data >= span_end(puzzle) &&
                                          span_end(record.origin.answer) <= span_end(line)));

    struct table table;
    table_read_header(line, &table);
    table_measure_row(&table, line, &length);
    assert(length <= size);

    /* A literal cut anywhere must lose nothing between its pieces. */
    struct records whole = {0}, pieced = {0};
    for (int cut = 0; cut < 2; cut++) {
        struct records *out = cut ? &pieced : &whole;
        struct array array = {0};
        struct block block;
        block_init(&block, (struct shape){0});
        const size_t used =
            cut ? array_scan(&array, (struct span){line.data, size / 2}, false, 1, &block, out) : 0;
        array_scan(&array, span_after(line, used), true, 1, &block, out);
        array_free(&array);
    }
    assert(whole.count == pieced.count);
    records_free(&whole);
    records_free(&pieced);
    return 0;
}
