/* Lines and grids are written as they come. For the other formats, the puzzles go through a job
 * that rates them. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "config/quantity.h"
#include "job/generate.h"

enum { FLUSH_BYTES = 16 << 10, MOST_PUZZLES = 1000000000 };

struct sink {
    int fd;
    bool as_grids;
    uint64_t made, wanted;
    struct text text;
    struct progress_bar bar;
    nanos bar_due;
};

static bool refuse(const char *flag, const char *expected, const char *given)
{
    say(LOG_ERR, "--%s: expected %s, not '%s'", flag, expected, given);
    return false;
}

static bool read_flags(const struct invocation *invocation, struct generate_options *options)
{
    const char *count = invocation->flags[FLAG_HOW_MANY], *level = invocation->flags[FLAG_LEVEL],
               *symmetry = invocation->flags[FLAG_SYMMETRY];
    unsigned level_id = LEVEL_ANY, symmetry_id = SYMMETRY_NONE;
    if (count && (!quantity_parse(count, no_units, &options->count) || options->count < 1 ||
                  options->count > MOST_PUZZLES))
        return refuse("count", "a whole number from 1 to 1000000000", count);
    if (level && strcmp(level, "any") != 0 && !choice_parse(level_names, level, &level_id))
        return refuse("level", "easy, medium, hard or evil", level);
    if (symmetry && !choice_parse(symmetry_names, symmetry, &symmetry_id))
        return refuse("symmetry", "none, rotate180, rotate90, mirror, flip or diagonal", symmetry);
    options->level = level_id;
    options->symmetry = symmetry_id;
    return true;
}

static int take_puzzle(const struct record *puzzle, void *context)
{
    struct sink *sink = context;
    (sink->as_grids ? write_rows : write_bare_line)(puzzle, puzzle->puzzle.cells, &sink->text);
    if (++sink->made < sink->wanted && sink->text.length < FLUSH_BYTES)
        return 0;
    const int error = sink->text.failed ? ENOMEM : write_all(sink->fd, text_span(&sink->text));
    sink->text.length = 0;
    if (clock_now() >= sink->bar_due) {
        progress_show(&sink->bar, (double)sink->made / (double)sink->wanted,
                      (struct job_progress){.records = sink->made});
        sink->bar_due = clock_now() + PROGRESS_PERIOD;
    }
    return error;
}

static bool write_puzzles(struct pool *pool, const struct generate_options *options, int fd,
                          bool as_grids)
{
    struct sink sink = {.fd = fd,
                        .as_grids = as_grids,
                        .wanted = options->count,
                        .bar_due = clock_now() + PROGRESS_PERIOD};
    progress_init(&sink.bar, fd);
    const int error = pool && fd >= 0 ? generate(pool, options, take_puzzle, &sink) : errno;
    progress_clear(&sink.bar);
    text_free(&sink.text);
    if (error)
        say(LOG_ERR, "cannot make or write the puzzles: %s", strerror(error));
    return !error;
}

static enum exit_status write_rated(struct pool *pool, const struct generate_options *options,
                                    struct job_options job, struct files files)
{
    FILE *lines = tmpfile();
    struct job_input input = {.name = "the puzzles made", .fd = lines ? fileno(lines) : -1};
    files.inputs = &input;
    files.count = 1;
    files.bytes = options->count * 82;
    job.task = TASK_RATE;
    job.conceal = job.format == FORMAT_SVG;
    job.read.max_file_size = UINT64_MAX;
    const bool made =
        write_puzzles(pool, options, input.fd, false) && lseek(input.fd, 0, SEEK_SET) == 0;
    const enum exit_status status = made ? run_job(pool, &job, &files) : EXIT_TROUBLE;
    if (lines)
        (void)fclose(lines); /* it has been read to its end */
    return status;
}

enum exit_status run_generate(struct invocation *invocation)
{
    const struct settings *settings = &invocation->config.settings;
    const struct job_options job = settings_job_options(settings);
    struct generate_options options = {
        .kernel = job.solve.kernel, .count = 1, .seed = settings->seed};
    if (!read_flags(invocation, &options))
        return EXIT_TROUBLE;
    struct files files;
    enum exit_status status = EXIT_TROUBLE;
    if (files_open(&files, invocation)) {
        struct pool *pool = pool_create((unsigned)settings->threads);
        if (job.format > FORMAT_LINE)
            status = write_rated(pool, &options, job, files);
        else if (write_puzzles(pool, &options, files.output, job.format == FORMAT_GRID))
            status = EXIT_GOOD;
        pool_destroy(pool);
    }
    return files_close(&files) ? status : EXIT_TROUBLE;
}
