#include "cli/run.h"

#include <errno.h>
#include <inttypes.h>

#include "base/latch.h"
#include "base/log.h"
#include "cli/endings.h"
#include "cli/progress.h"
#include "config/quantity.h"

static bool read_shard(const char *text, struct shard *shard)
{
    uint64_t part = 0, parts = 0;
    if (text &&
        (!pair_parse(text, '/', &part, &parts) || part < 1 || part > parts || parts > UINT32_MAX)) {
        say(LOG_ERR, "--shard: expected K/N with K from 1 to N, not '%s'", text);
        return false;
    }
    *shard = (struct shard){.part = (uint32_t)part, .parts = (uint32_t)parts};
    return true;
}

/* Under `auto`, a file holds what its name says, or is not written. */
static bool follow_ending(const char *path, struct job_options *options)
{
    const struct endings endings = endings_of(path);
    if (options->write.format != &format_auto || !(endings.format || endings.is_foreign))
        return true;
    if (endings.is_foreign || options->work.list) {
        say(LOG_ERR, "%s: %s cannot be written as .%.*s; end the name in %s", path,
            options->work.list ? "a list of solutions" : "results", (int)endings.kind.length,
            endings.kind.data, options->work.list ? ".txt" : "another way, such as .csv or .txt");
        return false;
    }
    options->write.format = endings.format;
    return true;
}

bool read_job_options(const struct invocation *invocation, struct job_options *options)
{
    *options = invocation->settings->job;
    return follow_ending(invocation->flags[FLAG_OUTPUT], options) &&
           read_shard(invocation->flags[FLAG_SHARD], &options->shard);
}

void tell_seed(const struct invocation *invocation)
{
    if (invocation->settings->seed.drawn)
        say(LOG_NOTICE, "the seed is %" PRIu64, invocation->settings->seed.value);
}

/* Says whatever the user would miss, because the results have no totals or are out of sight. */
static void report(const struct job_outcome *outcome, const struct job_options *options,
                   const struct files *files)
{
    const struct tally *tally = &outcome->tally;
    const uint64_t *count = tally->by_status;
    const bool in_file = files->output.path, bare = options->task->schema.bare_grid;
    const bool graded = !bare && (count[STATUS_CORRECT] || count[STATUS_WRONG] ||
                                  count[STATUS_VALID] || count[STATUS_COMPLETE]);
    struct text totals = {0};
    tally_describe(tally, &totals);
    if (count[STATUS_ERROR] && (in_file || bare || options->task->plain_format))
        say(LOG_WARNING, "%s; %s%s", text_string(&totals),
            count[STATUS_ERROR] > 1 ? "first at " : "", tally->first_error);
    else if (count[STATUS_ERROR] || ((in_file || bare) && tally->failures))
        say(LOG_WARNING, "%s", text_string(&totals));
    else if (graded && !outcome->format->plain)
        say(LOG_INFO, "%s", text_string(&totals));
    text_free(&totals);
    if (*outcome->summary)
        say(LOG_INFO, "%s", outcome->summary);
    if (tally->cut_short)
        say(LOG_WARNING, "the timeout cut %" PRIu64 " search%s short", tally->cut_short,
            tally->cut_short == 1 ? "" : "es");
    for (size_t i = 0; i < outcome->warnings.count; i++)
        say(LOG_WARNING, "%s", outcome->warnings.sentences[i]);
    if (takes_first_only(options) && outcome->outline.several_records)
        say(LOG_NOTICE, "there are several puzzles; only the first is taken without --all");
}

enum exit_status exit_status_of(const struct tally *tally)
{
    if (tally->by_status[STATUS_ERROR])
        return EXIT_TROUBLE;
    return tally->failures || tally->cut_short ? EXIT_NO_SOLUTION : EXIT_GOOD;
}

static enum exit_status judge(const struct job_outcome *outcome, const struct files *files)
{
    if (outcome->error) {
        const char *culprit = outcome->in_writing ? files->output.name
                              : outcome->file     ? outcome->file
                                                  : "cannot go on";
        say(LOG_ERR, "%s: %s", culprit, outcome->failure);
        return EXIT_TROUBLE;
    }
    return exit_status_of(&outcome->tally);
}

static void wait_for(struct job *job, struct latch *done, struct shard shard,
                     struct progress_bar *bar, uint64_t extent)
{
    while (!latch_wait(done, bar->enabled ? PROGRESS_PERIOD : FOREVER)) {
        const struct job_progress progress = job_progress(job);
        const double read = (double)progress.bytes / (double)MAX(extent, 1),
                     own = shard.parts ? read * shard.parts - (shard.part - 1) : read;
        progress_show(bar, extent ? MIN(MAX(own, 0), 1) : -1, progress);
    }
    progress_clear(bar);
}

enum exit_status run_in_foreground(const struct invocation *invocation,
                                   const struct job_options *options, const struct job_plan *plan,
                                   struct files *files, uint64_t extent)
{
    struct latch done = CLOSED_LATCH;
    struct progress_bar bar;
    progress_init(&bar, files->output.destination.fd);
    /* This thread joins in the work, unless it has a bar to draw. */
    const unsigned threads = (unsigned)invocation->settings->threads;
    struct pool *pool = bar.enabled ? pool_create(threads) : pool_create_with_caller(threads);
    struct job *job = job_start(pool, plan, latch_open, &done);
    if (!job) {
        say(LOG_ERR, "cannot start%s: %s", pool || !bar.enabled ? "" : " a thread",
            strerror(errno));
        pool_destroy(pool);
        return EXIT_TROUBLE;
    }
    pool_work_here(pool);
    wait_for(job, &done, options->shard, &bar, extent);
    const struct job_outcome *outcome = job_outcome(job);
    enum exit_status status = judge(outcome, files);
    if (!outcome->error && !output_commit(&files->output)) {
        status = EXIT_TROUBLE;
    } else if (!outcome->error) {
        report(outcome, options, files);
    }
    job_free(job);
    pool_destroy(pool);
    return status;
}

enum exit_status run_task(struct invocation *invocation)
{
    struct job_options options;
    struct files files;
    if (!read_job_options(invocation, &options))
        return EXIT_TROUBLE;
    enum exit_status status = EXIT_TROUBLE;
    if (files_open(&files, invocation)) {
        if (job_uses_seed(&options))
            tell_seed(invocation);
        const struct job_plan plan =
            plan_for_files(files.inputs, files.count, &options, files.output.destination, NULL);
        status = run_in_foreground(invocation, &options, &plan, &files, files.bytes);
    }
    files_close(&files);
    return status;
}
