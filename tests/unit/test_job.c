#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/latch.h"
#include "support/oracle.h"
#include "support/pipeline.h"
#include "support/unit.h"

static void assert_result(const char *input, struct job_options options, const char *expected)
{
    char *result = run_job(span_of(input), options, 2);
    char *summary = strstr(result, "# Summary");
    assert_non_null(summary);
    *summary = '\0';
    assert_string_equal(result, expected);
    free(result);
}

TEST(results_keep_their_order_across_chunks_and_threads)
{
    enum { COUNT = 6000 };
    static struct oracle_grid puzzles[COUNT];
    const struct oracle_grid example = oracle_parse(EXAMPLE);
    struct text input = {0};
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        puzzles[i] = oracle_disguise(&seed, &example);
        for (int cell = 0; cell < (i % 97 ? 81 : 80); cell++)
            text_add_char(&input, (char)('0' + puzzles[i].cells[cell]));
        text_add(&input, "\n");
    }
    for (unsigned threads = 1; threads < 9; threads += 3) {
        char *result = run_job(text_span(&input), default_options("solve", "auto"), threads);
        const char *line = result;
        for (int i = 0; i < COUNT; i++, line = strchr(line, '\n') + 1)
            assert_true(i % 97 ? oracle_accepts(&puzzles[i], oracle_parse(line).cells)
                               : strtol(line + strlen("- error line "), NULL, 10) == i + 1);
        assert_contains(line, "# Summary: 6000 puzzles: 5938 unique, 62 error\n");
        free(result);
    }
    text_free(&input);
}

TEST(every_status_of_a_count)
{
    assert_result(EXAMPLE "\n" UNSOLVABLE "\n" CLASHING "\n", default_options("count", "line"),
                  SOLUTION
                  " unique 1\n- unsolvable 0\n- invalid 5 appears twice in row 1: r1c1 and r1c3\n");
}

TEST(checking_does_not_solve)
{
    assert_result(
        EMPTY
        "\n" UNSOLVABLE "\n" SOLUTION
        "\n555555555555555555555555555555555555555555555555555555555555555555555555555555555\n",
        default_options("check", "line"),
        "- valid\n- valid\n" SOLUTION
        " complete\n- invalid 5 appears twice in row 1: r1c1 and r1c2\n");
}

TEST(grading_names_the_first_fault)
{
    assert_result(
        "puzzle,answer\n"
        "1.3.............,1234341221434321\n"
        "1.3.............,1432321421434321\n"
        "1.3.............,2134342112434312\n"
        "1.3.............,1234341221434312\n"
        "1.3.............,12343412214343.1\n"
        "1.3.............,123434122143432\n"
        "1.3.............,1234341221434325\n"
        "1.3.............,I cannot solve it!\n"
        "1.3.............,\n"
        "1.3.............,\"[[1,2,3,4],\n[3,4,1,2],[2,1,4,3],[4,3,2,1]]\"\n",
        default_options("check", "line"),
        "1234341221434321 correct\n1432321421434321 correct\n- wrong r1c1 is 2, but the clue is 1\n"
        "- wrong 1 appears twice in column 3: r2c3 and r4c3\n- wrong r4c3 is blank\n- wrong the "
        "answer has 15 cells, expected 16\n"
        "- wrong the answer's r4c4 is not a value of a 4x4 grid\n- wrong the answer holds no whole "
        "4x4 grid\n"
        "- wrong the answer is empty\n1234341221434321 correct\n");
}

static int error_of(const char *input, int output, bool cancel)
{
    struct job_options options = default_options("count", "line");
    options.work.solve.timeout = FOREVER;
    const struct input source = {.name = "test", .fd = memory_file(span_of(input))};
    struct pool *pool = pool_create(2);
    struct latch done = CLOSED_LATCH;
    const struct job_plan plan =
        plan_for_files(&source, 1, &options, (struct destination){.fd = output}, NULL);
    struct job *job = job_start(pool, &plan, latch_open, &done);
    while (cancel && job_progress(job).solutions == 0)
        assert_false(latch_wait(&done, MILLISECOND));
    if (cancel)
        job_cancel(job);
    assert_true(latch_wait(&done, 60 * SECOND));
    const int error = job_outcome(job)->error;
    job_free(job);
    pool_destroy(pool);
    assert_int_equal(close(source.fd) | close(output), 0);
    return error;
}

TEST(an_endless_job_can_be_cancelled)
{
    assert_int_equal(error_of(EMPTY "\n" EMPTY "\n" EMPTY "\n", open("/dev/null", O_WRONLY), true),
                     ECANCELED);
}

TEST(a_failed_write_is_reported)
{
    assert_int_equal(error_of(EXAMPLE "\n", open("/dev/full", O_WRONLY), false), ENOSPC);
}

RUN(T(results_keep_their_order_across_chunks_and_threads), T(every_status_of_a_count),
    T(checking_does_not_solve), T(grading_names_the_first_fault),
    T(an_endless_job_can_be_cancelled), T(a_failed_write_is_reported))
