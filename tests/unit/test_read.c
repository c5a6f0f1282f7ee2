/* The reader by itself. tests/system/test_reading.py has the many forms of file. */
#include <fcntl.h>
#include <glob.h>

#include "read/chars.h"
#include "support/read_all.h"
#include "support/unit.h"

static char *described(struct span input, size_t step, bool with_origin)
{
    static const struct read_options options = {
        .max_file_size = UINT64_MAX, .grades = true, .keep_columns = "auto"};
    struct records records = {0};
    struct text out = {0};
    read_all(input, step, &options, &records);
    describe_all(&records, with_origin, &out);
    records_free(&records);
    return (char *)text_string(&out);
}

static void assert_reads(const char *input, const char *expected)
{
    char *got = described(span_of(input), 0, false);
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
        char *whole = described(text_span(&input), 0, true);
        for (size_t step = 1; step < 200; step += step + 1) {
            char *pieced = described(text_span(&input), step, true);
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
    const struct span text = span_of("# title of some length\n[/*/ '" EXAMPLE "' **/ '" EXAMPLE
                                     "', /**/ '" EXAMPLE "']");
    for (size_t step = 1; step < text.length; step++) {
        char *got = described(text, step, false);
        assert_string_equal(got, EXAMPLE "\n" EXAMPLE "\n");
        free(got);
    }
}

#define Q "\"" EXAMPLE "\""
#define S "\"534678912672195348198342567859761423426853791713924856961537284287419635345286179\""

TEST(each_shape_may_be_cut_anywhere)
{
    static const char *const shapes[] = {
        "Title\r\n\r\nid,puzzle,note\r\n1," Q ",\"a\r\nb\"\r\n2," EXAMPLE
        ",c\r\nid,note,puzzle\r\n",
        "puzzle,solution,said\n" Q "," S ",no\n" Q "," S "," S "\n",
        "{\"puzzle\":" Q ",\"solution\":" S "}\n{\"puzzle\":" Q ",\"reply\":" S "}\n" EXAMPLE "\n",
        "{\"id\":{\"0\":7,\"1\":8},\r\"puzzle\":{\"0\":" Q ",\r\"1\":" Q "}}",
        "{\"columns\":[\"puzzle\",\"id\"],\"index\":[0],\"data\":[[" Q ",1],[" Q "]]}",
        "{\"a\":" Q ",\"b\":" Q "}\n\n{\"a\":" Q "}",
        "[\r\n[" Q "," S "],\r\n[" Q "," S "], {\"rows\": [{\"puzzle\":" Q "},{\"puzzle\":\"53",
        "<set>\r\n<game data=" Q "/>\r\n</set><set>\r\n<a b=" Q "/>&\r\n<game data=" Q
        "/>\r\n<set>",
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        char *whole = described(span_of(shapes[i]), 0, true);
        assert_true(span_count(span_of(whole), '\n') >= 2);
        for (size_t step = 1; step < strlen(shapes[i]); step++) {
            char *pieced = described(span_of(shapes[i]), step, true);
            assert_string_equal(pieced, whole);
            free(pieced);
        }
        free(whole);
    }
}

TEST(one_byte_that_is_not_ascii_is_found_wherever_it_lies)
{
    char text[160];
    memset(text, '.', sizeof text);
    for (size_t odd = 0; odd < sizeof text; odd++) {
        text[odd] = (char)0x80;
        for (size_t length = 0; length <= sizeof text; length++)
            assert_int_equal(is_ascii((struct span){text, length}), length <= odd);
        text[odd] = '.';
    }
}

RUN(T(one_byte_that_is_not_ascii_is_found_wherever_it_lies), T(each_shape_may_be_cut_anywhere),
    T(each_case_reads_the_same_however_its_bytes_arrive), T(errors_name_the_line_and_the_cause),
    T(a_bad_grid_does_not_spoil_the_next), T(a_record_past_the_limit_is_one_error),
    T(a_comment_in_a_literal_may_be_cut_anywhere))
