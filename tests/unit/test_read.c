/* The reader by itself. tests/system/test_reading.py has the many forms of file. */
#include <fcntl.h>
#include <glob.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "read/array.h"
#include "support/pipeline.h"
#include "support/unit.h"

static void describe(struct chunk *chunk, struct text *out)
{
    chunk_parse(chunk);
    for (size_t i = 0; i < chunk->piece.records.count; i++) {
        const struct record *record = &chunk->piece.records.items[i];
        if (record->result.status == STATUS_ERROR)
            text_format(out, "error %s\n", record->result.message);
        else
            write_bare_line(record, record->puzzle.cells, out);
    }
    records_clear(&chunk->piece.records);
}

/* A line for each record. With a `step`, the reader gets only so many bytes from each read. */
static char *read_all(struct span input, size_t step)
{
    int ends[2] = {step ? -1 : memory_file(input), -1};
    assert_true(!step || socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    struct reader *reader =
        reader_create(ends[0], &(struct read_options){.max_file_size = UINT64_MAX});
    struct chunk chunk = {0};
    struct text out = {0};
    while (!reader_at_end(reader)) {
        for (ssize_t sent = 1; step && input.length && sent > 0;)
            if ((sent = send(ends[1], input.data, MIN(step, input.length), MSG_DONTWAIT)) > 0)
                input = span_after(input, (size_t)sent);
        if (input.length == 0)
            close_quietly(&ends[1]);
        assert_int_equal(reader_read(reader, &chunk), 0);
        describe(&chunk, &out);
    }
    reader_destroy(reader);
    chunk_free(&chunk);
    records_free(&chunk.piece.records);
    close_quietly(&ends[0]);
    return (char *)text_string(&out);
}

static void assert_reads(const char *input, const char *expected)
{
    char *got = read_all(span_of(input), 0);
    assert_string_equal(got, expected);
    free(got);
}

TEST(each_case_reads_the_same_however_its_bytes_arrive)
{
    glob_t wants;
    assert_int_equal(glob("tests/cases/*.want", 0, NULL, &wants), 0);
    for (size_t i = 0; i < wants.gl_pathc; i++) {
        struct text input = {0};
        *strrchr(wants.gl_pathv[i], '.') = '\0';
        assert_int_equal(read_file(AT_FDCWD, wants.gl_pathv[i], 1 << 20, &input), 0);
        char *whole = read_all(text_span(&input), 0);
        for (size_t step = 1; step < 200; step += step + 1) {
            char *pieced = read_all(text_span(&input), step);
            assert_string_equal(pieced, whole);
            free(pieced);
        }
        free(whole);
        text_free(&input);
    }
    globfree(&wants);
}

#define FIRST_BAND "530070000\n600195000\n098000060\n"
#define SECOND_BAND "800060003\n400803001\n700020006\n"
#define EIGHT_ROWS FIRST_BAND SECOND_BAND "060000280\n000419005\n"
#define GRID EIGHT_ROWS "000080079\n"

TEST(errors_name_the_line_and_the_cause)
{
    assert_reads("# c\n\n" EXAMPLE "1\n", "error line 3: 82 cells, expected 81\n");
    assert_reads("\n5\n6\n",
                 "error line 2: 1 cell, expected 81\nerror line 3: 1 cell, expected 81\n");
    assert_reads("Title\n" EIGHT_ROWS, "error line 2: 8 rows of 9 cells, expected 9\n");
    assert_reads(GRID "000080079\n", "error line 1: 10 rows of 9 cells, expected 9\n");
    assert_reads(EIGHT_ROWS "00008007\n", "error line 9: 8 cells in the row, expected 9\n");
    assert_reads(EIGHT_ROWS "0 0 0 0 8 0 0 7 10\n",
                 "error line 9: value 10 at r9c9 is too large for a 9x9 grid\n");
    assert_reads(EIGHT_ROWS "0000?0079\n", "error line 9: '?' at r9c5 is not a cell\n");
    assert_reads("puzzle,id\n5.3007E+80,1\n,2\n", "error line 2: a spreadsheet has rounded the "
                                                  "puzzle to a number; format that column as text\n"
                                                  "error line 3: the puzzle column is empty\n");
}

TEST(a_bad_grid_does_not_spoil_the_next)
{
    assert_reads(EIGHT_ROWS "\n" GRID,
                 "error line 1: 8 rows of 9 cells, expected 9\n" EXAMPLE "\n");
    assert_reads(GRID "000080079\n\n" GRID,
                 "error line 1: 10 rows of 9 cells, expected 9\n" EXAMPLE "\n");
    assert_reads(FIRST_BAND "\n" GRID,
                 "error line 1: 3 rows of 9 cells, expected 9\n" EXAMPLE "\n");
    assert_reads(GRID GRID FIRST_BAND,
                 EXAMPLE "\n" EXAMPLE "\nerror line 19: 3 rows of 9 cells, expected 9\n");
}

TEST(a_record_past_the_limit_is_one_error)
{
    struct text input = {0};
    text_format(&input, "%s\n%0*d\r\n%s\n1", EXAMPLE, MAX_RECORD_BYTES + 1, 0, EXAMPLE);
    assert_reads(text_string(&input),
                 EXAMPLE "\nerror line 2: the record is longer than 1 MiB\n" EXAMPLE
                         "\nerror line 4: 1 cell, expected 81\n");
    text_free(&input);
}

TEST(a_comment_in_a_literal_may_be_cut_anywhere)
{
    const struct span text = span_of("[/*/ '" EXAMPLE "' **/ '" EXAMPLE "', /**/ '" EXAMPLE "']");
    for (size_t cut = 0; cut < text.length; cut++) {
        struct array array = {0};
        struct records out = {0};
        struct block block;
        block_init(&block, (struct shape){0});
        const size_t used =
            array_scan(&array, (struct span){text.data, cut}, false, 1, &block, &out);
        array_scan(&array, span_after(text, used), true, 1, &block, &out);
        assert_int_equal(out.count, 2);
        array_free(&array);
        records_free(&out);
    }
}

RUN(T(each_case_reads_the_same_however_its_bytes_arrive), T(errors_name_the_line_and_the_cause),
    T(a_bad_grid_does_not_spoil_the_next), T(a_record_past_the_limit_is_one_error),
    T(a_comment_in_a_literal_may_be_cut_anywhere))
