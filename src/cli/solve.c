/* The commands that run one job and wait for it. */
#include "base/latch.h"
#include "base/log.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "config/quantity.h"

static bool read_flags(const struct invocation *invocation, struct job_options *options)
{
    const char *shard = invocation->flags[FLAG_SHARD];
    uint64_t part = 0, parts = 0;
    options->all_hints = invocation->flags[FLAG_ALL];
    options->list = invocation->flags[FLAG_LIST];
    if (shard && (!pair_parse(shard, '/', &part, &parts) || part < 1 || part > parts ||
                  parts > UINT32_MAX)) {
        say(LOG_ERR, "--shard: expected K/N with K from 1 to N, not '%s'", shard);
        return false;
    }
    options->shard = (struct shard){(uint32_t)part, (uint32_t)parts};
    if (options->list && (options->task > TASK_COUNT ||
                          (options->format != FORMAT_AUTO && options->format != FORMAT_LINE))) {
        say(LOG_ERR,
            "--list writes solutions in the line format, and takes no other format or task");
        return false;
    }
    return true;
}

static enum exit_status judge(const struct job_outcome *outcome, const struct files *files)
{
    const uint64_t *count = outcome->tally.by_status;
    if (outcome->error) {
        const char *file = outcome->in_writing ? files->output_name
                           : outcome->file     ? outcome->file
                                               : "cannot go on";
        say(LOG_ERR, "%s: %s", file, strerror(outcome->error));
        return EXIT_TROUBLE;
    }
    /* Formats that hold nothing but records leave the totals to be said here. */
    const bool graded = count[STATUS_CORRECT] || count[STATUS_WRONG] || count[STATUS_VALID] ||
                        count[STATUS_COMPLETE];
    if (count[STATUS_ERROR] || (graded && outcome->format > FORMAT_LINE)) {
        struct text totals = {0};
        write_tally(&outcome->tally, &totals);
        say(count[STATUS_ERROR] ? LOG_WARNING : LOG_INFO, "%s", text_string(&totals));
        text_free(&totals);
    }
    if (count[STATUS_ERROR])
        return EXIT_TROUBLE;
    return count[STATUS_UNSOLVABLE] || count[STATUS_INVALID] || count[STATUS_WRONG] ||
                   count[STATUS_TIMEOUT]
               ? EXIT_NO_SOLUTION
               : EXIT_GOOD;
}

static double share_done(const struct job_options *options, const struct files *files,
                         struct job_progress progress)
{
    if (files->bytes == 0)
        return -1;
    const double share = (double)progress.bytes / (double)files->bytes;
    const double own =
        options->shard.parts ? share * options->shard.parts - (options->shard.part - 1) : share;
    return MIN(MAX(own, 0), 1);
}

enum exit_status run_job(struct pool *pool, const struct job_options *options,
                         const struct files *files)
{
    struct latch done = CLOSED_LATCH;
    struct progress_bar bar;
    progress_init(&bar, files->output);
    struct job *job = pool ? job_start(pool, options, files->inputs, files->count, files->output,
                                       latch_open, &done)
                           : NULL;
    if (!job) {
        say(LOG_ERR, "cannot start: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    while (!latch_wait(&done, bar.enabled ? PROGRESS_PERIOD : FOREVER)) {
        const struct job_progress progress = job_progress(job);
        progress_show(&bar, share_done(options, files, progress), progress);
    }
    progress_clear(&bar);
    const enum exit_status status = judge(job_outcome(job), files);
    job_free(job);
    return status;
}

enum exit_status run_solve(struct invocation *invocation)
{
    const struct settings *settings = &invocation->config.settings;
    struct job_options options = settings_job_options(settings);
    if (!read_flags(invocation, &options))
        return EXIT_TROUBLE;
    struct files files;
    enum exit_status status = EXIT_TROUBLE;
    const bool opened = files_open(&files, invocation);
    if (opened && options.shard.parts && (files.count > 1 || !files.all_seekable)) {
        say(LOG_ERR, "--shard needs exactly one input, and a file rather than a pipe");
    } else if (opened) {
        struct pool *pool = pool_create((unsigned)settings->threads);
        status = run_job(pool, &options, &files);
        pool_destroy(pool);
    }
    return files_close(&files) ? status : EXIT_TROUBLE;
}
