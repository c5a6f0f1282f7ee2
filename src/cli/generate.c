/* `generate`: a job whose source makes puzzles. */
#include "base/log.h"
#include "cli/run.h"
#include "config/quantity.h"
#include "job/generate_source.h"

enum { MOST_PUZZLES = 1000000000 };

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

enum exit_status run_generate(struct invocation *invocation)
{
    struct job_options job;
    if (!read_job_options(invocation, &job))
        return EXIT_TROUBLE;
    struct generate_options options = {
        .kernel = job.work.solve.kernel, .count = 1, .seed = job.work.solve.seed};
    if (!read_flags(invocation, &options))
        return EXIT_TROUBLE;
    job.task = job.write.format->plain ? &task_bare : &task_rate;
    job.work.list = false;
    job.write.generated = true;
    struct files files;
    enum exit_status status = EXIT_TROUBLE;
    if (files_open(&files, invocation)) {
        const struct job_plan plan =
            plan_to_file(generate_source_create(&options), &job, files.output.destination, NULL);
        status = run_in_foreground(invocation, &job, &plan, &files, options.count);
    }
    files_close(&files);
    return status;
}
