/* From each checkpoint, every task in every format of text must give the unbroken result. */
#include <unistd.h>
#include <zlib.h>

#include "support/pipeline.h"
#include "support/unit.h"

enum { MOST_CHECKPOINTS = 64, PADDING = 48 << 10 };

static const char *const puzzles[] = {EXAMPLE,  HAS_847, ("53..7" EXAMPLE "9"),
                                      CLASHING, EXAMPLE, UNSOLVABLE,
                                      SOLUTION, HAS_847, EXAMPLE};

static struct {
    void (*begin)(struct sink *sink, const struct outline *outline, const void *task_state);
    int (*write)(struct sink *sink, struct delivery *delivery, const struct checkpoint *after);
    struct checkpoint reached[MOST_CHECKPOINTS];
    size_t count;
} spy;

static int write_and_note(struct sink *sink, struct delivery *delivery,
                          const struct checkpoint *after)
{
    const int error = spy.write(sink, delivery, after);
    const uint64_t noted = spy.count ? spy.reached[spy.count - 1].records : 0;
    if (sink->reached.records > noted && spy.count < MOST_CHECKPOINTS)
        spy.reached[spy.count++] = sink->reached;
    return error;
}

/* A sink chooses how to write only when it begins. */
static void begin_and_watch(struct sink *sink, const struct outline *outline,
                            const void *task_state)
{
    spy.begin(sink, outline, task_state);
    spy.write = sink->write;
    sink->write = write_and_note;
}

/* Returns the result. Without `from`, it notes each checkpoint. */
static char *run_from(struct span input, const struct job_options *options, const char *begun,
                      const struct checkpoint *from)
{
    const struct input file = {.name = "test", .fd = memory_file(input)};
    const int output = memory_file((struct span){begun, from ? from->output_bytes : 0});
    assert_true(lseek(output, 0, SEEK_END) >= 0);
    const struct job_plan plan =
        plan_for_files(&file, 1, options, (struct destination){.fd = output}, from);
    if (!from) {
        spy.begin = plan.sink->begin;
        spy.count = 0;
        plan.sink->begin = begin_and_watch;
    }
    char *result = run_plan(plan, output, 1);
    assert_int_equal(close(file.fd), 0);
    return result;
}

/* A time has a point and six digits or more; in these results so has only a line of clues. */
static char *without_times(char *result)
{
    char *to = result;
    for (const char *from = result; *from;) {
        const size_t digits = *from == '.' ? strspn(from + 1, "0123456789") : 0;
        if (digits < 6 || strchr(".", from[digits + 1])) {
            *to++ = *from++;
            continue;
        }
        from += digits + 1;
        while (to > result && is_digit(to[-1])) /* the whole seconds */
            to--;
    }
    *to = '\0';
    return result;
}

static void assert_same_lines(const char *got, const char *wanted)
{
    size_t line = 0, at = 0;
    for (; got[at] && got[at] == wanted[at]; at++)
        line = got[at] == '\n' ? at + 1 : line;
    if (got[at] != wanted[at])
        fail_msg("'%.400s' is not '%.400s'", got + line, wanted + line);
}

static void assert_resumes(struct span input, struct job_options *options)
{
    /* The guesses of the lanes depend on which puzzles are in them together. */
    options->work.solve.method = options->work.list ? METHOD_AUTO : METHOD_CSP_HEURISTICS;
    char *unbroken = run_from(input, options, "", NULL);
    char *expected = without_times(strdup(unbroken));
    assert_true(spy.count >= 2);
    for (size_t i = 0; i < spy.count; i++) {
        char *resumed = run_from(input, options, unbroken, &spy.reached[i]);
        assert_same_lines(without_times(resumed), expected);
        free(resumed);
    }
    free(expected);
    free(unbroken);
}

/* What stands after each puzzle is long, so that these few take several pieces. */
static struct text padded(const char *head, const char *separator)
{
    struct text input = {0};
    text_add(&input, head);
    for (size_t i = 0; i < COUNT_OF(puzzles); i++)
        text_format(&input, "%s%s%*s\n", puzzles[i], separator, PADDING, "note");
    return input;
}

TEST(every_task_without_a_memory_resumes_in_every_format)
{
    struct text input = padded("", "\n#");
    for (const struct task *const *task = tasks; *task; task++)
        for (const struct format *const *format = formats; *format; format++) {
            if ((*task)->state_bytes || (*format)->draw || (*format)->assembler)
                continue;
            struct job_options options = default_options((*task)->name, (*format)->name);
            options.work.all = true;
            options.work.copies = 3;
            assert_resumes(text_span(&input), &options);
        }
    text_free(&input);
}

TEST(a_list_of_solutions_resumes)
{
    struct text input = padded("", "\n#");
    struct job_options options = default_options("count", "auto");
    options.work.list = true;
    assert_resumes(text_span(&input), &options);
    text_free(&input);
}

TEST(a_compressed_table_resumes_with_one_header_and_its_kept_columns)
{
    struct text table = padded("puzzle,origin,note\n", ",book,");
    const int packed = memory_file(span_of(""));
    gzFile stream = gzdopen(dup(packed), "w");
    assert_int_equal(gzwrite(stream, table.data, (unsigned)table.length), table.length);
    assert_int_equal(gzclose(stream), Z_OK);
    char bytes[PADDING];
    const ssize_t length = pread(packed, bytes, sizeof bytes, 0);
    assert_in_range(length, 1, sizeof bytes - 1);

    struct job_options options = default_options("solve", "auto");
    stpcpy(options.read.keep_columns, "origin");
    assert_resumes((struct span){bytes, (size_t)length}, &options);
    assert_int_equal(close(packed), 0);
    text_free(&table);
}

RUN(T(every_task_without_a_memory_resumes_in_every_format), T(a_list_of_solutions_resumes),
    T(a_compressed_table_resumes_with_one_header_and_its_kept_columns))
