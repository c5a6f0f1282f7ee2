#include "support/property.h"
#include "support/unit.h"
#include "write/format.h"

extern const struct format format_jsonl;

/* A solved record with an id, a stopped count and an error. */
static void assert_report(const struct format *format, bool counted, const char *expected)
{
    struct oracle_grid puzzle = {2, 2, {1, 0, 3}},
                       solution = {2, 2, {1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1}};
    struct record records[] = {
        record_of(&puzzle, solution.cells),
        {.origin.line = 7, .result.status = STATUS_ERROR, .result.message = "line 7: \"x\""}};
    records[0].origin.index = 1;
    records[1].origin.index = 2;
    records[0].origin.line = 2;
    records[0].origin.id = span_of("=a");
    records[0].result.status = STATUS_MULTIPLE;
    records[0].result.solutions = 5;
    records[0].result.guesses = 12;
    records[0].result.time = 1500 * MILLISECOND + 1;
    const struct report report = {.format = format,
                                  .schema = &(struct schema){0},
                                  .options = &(struct write_options){0},
                                  .counted = counted,
                                  .outline.several_records = true};
    const struct tally tally = {
        2, {[STATUS_MULTIPLE] = 1, [STATUS_ERROR] = 1}, .time = 74 * MICROSECOND};
    struct text out = {0};
    if (format->begin)
        format->begin(&report, &out);
    format->records(&report, &(struct piece){.records.items = records}, 0, 2, &out);
    if (format->end)
        format->end(&report, &tally, &out);
    assert_string_equal(text_string(&out), expected);
    text_free(&out);
}

TEST(grid)
{
    assert_report(&format_grid, true,
                  "Puzzle 1 (line 2)\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n\nStatus: "
                  "multiple\nSolutions: 5+\n\n"
                  "Puzzle 2 (line 7)\nStatus: error (line 7: \"x\")\n\nSummary: 2 puzzles: 1 "
                  "multiple, 1 error\nTime: 0.000074 s\n");
}

TEST(line)
{
#define REST \
    "- error line 7: \"x\"\n# Summary: 2 puzzles: 1 multiple, 1 error\n# Time: 0.000074 s\n"
    assert_report(&format_line, false, "1234341221434321 multiple\n" REST);
    assert_report(&format_line, true, "1234341221434321 multiple 5+\n" REST);
}

TEST(csv)
{
    assert_report(
        &format_csv, false,
        "index,line,id,puzzle,solution,status,message,solutions,complete,guesses,seconds,rules,"
        "source\r\n"
        "1,2,\"'=a\",1.3.............,1234341221434321,multiple,,5,false,12,1.500001,,\r\n"
        "2,7,,,,error,\"line 7: \"\"x\"\"\",0,false,0,0.000000,,\r\n");
}

TEST(jsonl)
{
    assert_report(
        &format_jsonl, false,
        "{\"index\":1,\"line\":2,\"id\":\"=a\",\"puzzle\":\"1.3.............\",\"solution\":"
        "\"1234341221434321\","
        "\"status\":\"multiple\",\"message\":null,\"solutions\":5,\"complete\":false,\"guesses\":"
        "12,\"seconds\":1.500001,\"rules\":null,\"source\":null}\n"
        "{\"index\":2,\"line\":7,\"id\":null,\"puzzle\":null,\"solution\":null,\"status\":"
        "\"error\","
        "\"message\":\"line 7: "
        "\\\"x\\\"\",\"solutions\":0,\"complete\":false,\"guesses\":0,\"seconds\":0.000000,"
        "\"rules\":null,\"source\":null}\n");
}

RUN(T(grid), T(line), T(csv), T(jsonl))
