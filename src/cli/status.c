/* `status`: a snapshot of the spool, for people, as JSON, as metrics, or as a page. */
#include <inttypes.h>

#include "base/escape.h"
#include "base/log.h"
#include "cli/service.h"
#include "cli/status_page.h"

enum { FILES_SHOWN_IN_TEXT = 20, FAILURES_SHOWN_IN_TEXT = 10 };

static void show_jobs(const struct snapshot *spool, struct text *out)
{
    for (const struct running_job *job = spool->jobs; job < spool->jobs + spool->job_count; job++) {
        text_add(out, job == spool->jobs ? "Running:\n  " : "  ");
        escape_plain(out, job->path);
        text_format(out, ": %.0f%%, %" PRIu64 " puzzle%s in %.1f s", 100 * share_done(job),
                    job->progress.items, job->progress.items == 1 ? "" : "s",
                    seconds_of(job->time));
        if (job->progress.findings)
            text_format(out, ", %" PRIu64 " solutions so far", job->progress.findings);
        text_add_char(out, '\n');
    }
}

static void show_waiting_files(const struct snapshot *spool, struct text *out)
{
    const size_t shown = MIN(spool->listed_count, FILES_SHOWN_IN_TEXT);
    for (const struct waiting_file *file = spool->listed; file < spool->listed + shown; file++) {
        text_add(out, file == spool->listed ? "Not yet running:\n  " : "  ");
        escape_plain(out, span_of(file->path));
        text_format(out, ": %" PRIu64 " bytes, %s for %.0f s\n", file->size,
                    file->claimed ? "queued" : "in the inbox",
                    seconds_of(time_waited(spool, file)));
    }
    const uint64_t more = spool->listed_count - shown + spool->unlisted;
    if (more)
        text_format(out, "  and %" PRIu64 " more\n", more);
}

static void show_failures(const struct answered_list *failures, struct text *out)
{
    for (size_t i = 0; i < MIN(failures->count, FAILURES_SHOWN_IN_TEXT); i++) {
        text_add(out, i ? "  " : "Recent failures:\n  ");
        add_local_time(out, failures->items[i]->time);
        text_add(out, "  ");
        escape_plain(out, span_of(failures->items[i]->path));
        text_add(out, ": ");
        escape_plain(out, span_of(failures->items[i]->summary));
        text_add_char(out, '\n');
    }
}

static void show_text(const struct snapshot *spool, struct text *out)
{
    if (spool->running)
        text_format(out, "Daemon:      running, process %d\n", spool->pid);
    else
        text_add(out, "Daemon:      not running\n");
    text_format(out,
                "Waiting:     %" PRIu64 "\nIn progress: %" PRIu64 "\nDone:        %" PRIu64
                "\nFailed:      %" PRIu64 "\n",
                spool->waiting, spool->in_progress, spool->done, spool->failed);
    text_format(out, "Puzzles:     %" PRIu64 " since the start, %" PRIu64 " a second now\n",
                spool->items, spool->items_a_second);
    if (spool->trouble.length) {
        text_add(out, "Trouble:     ");
        escape_plain(out, text_span(&spool->trouble));
        text_add_char(out, '\n');
    }
    show_jobs(spool, out);
    show_waiting_files(spool, out);
    show_failures(&spool->recent.failed, out);
}

static void add_json_failures(const struct answered_list *failures, struct text *out)
{
    for (size_t i = 0; i < failures->count; i++) {
        text_add(out, i ? ",{\"file\":" : "{\"file\":");
        escape_json(out, span_of(failures->items[i]->path));
        text_format(out, ",\"time\":%" PRId64 ",\"cause\":", failures->items[i]->time / SECOND);
        escape_json(out, span_of(failures->items[i]->summary));
        text_add_char(out, '}');
    }
}

static void show_json(const struct snapshot *spool, struct text *out)
{
    text_format(out,
                "{\"running\":%s,\"pid\":%d,\"waiting\":%" PRIu64 ",\"in_progress\":%" PRIu64
                ",\"done\":%" PRIu64 ",\"failed\":%" PRIu64 ",\"puzzles\":%" PRIu64
                ",\"puzzles_per_second\":%" PRIu64 ",\"trouble\":",
                spool->running ? "true" : "false", spool->pid, spool->waiting, spool->in_progress,
                spool->done, spool->failed, spool->items, spool->items_a_second);
    if (spool->trouble.length)
        escape_json(out, text_span(&spool->trouble));
    text_add(out, spool->trouble.length ? ",\"jobs\":[" : "null,\"jobs\":[");
    for (size_t i = 0; i < spool->job_count; i++) {
        const struct running_job *job = &spool->jobs[i];
        text_add(out, i ? ",{\"file\":" : "{\"file\":");
        escape_json(out, job->path);
        text_format(out,
                    ",\"progress\":%.3f,\"bytes_done\":%" PRIu64 ",\"bytes\":%" PRIu64
                    ",\"puzzles\":%" PRIu64 ",\"solutions\":%" PRIu64 ",\"seconds\":%.3f}",
                    share_done(job), job->progress.bytes, job->size, job->progress.items,
                    job->progress.findings, seconds_of(job->time));
    }
    text_add(out, "],\"waiting_files\":[");
    for (size_t i = 0; i < spool->listed_count; i++) {
        const struct waiting_file *file = &spool->listed[i];
        text_add(out, i ? ",{\"file\":" : "{\"file\":");
        escape_json(out, span_of(file->path));
        text_format(out, ",\"bytes\":%" PRIu64 ",\"seconds\":%.3f,\"claimed\":%s}", file->size,
                    seconds_of(time_waited(spool, file)), file->claimed ? "true" : "false");
    }
    text_add(out, "],\"failures\":[");
    add_json_failures(&spool->recent.failed, out);
    text_add(out, "]}\n");
}

/* Prometheus's text exposition format. It has no label that holds a file's name, as those churn. */
static void show_metrics(const struct snapshot *spool, struct text *out)
{
    const struct {
        const char *name, *help;
        uint64_t value;
    } metrics[] = {
        {"up", "1 if a daemon is serving the spool", spool->running},
        {"trouble", "1 if a disk is full or failing, or a reload was rejected",
         spool->trouble.length != 0},
        {"files_waiting", "Files that no daemon has taken", spool->waiting},
        {"files_in_progress", "Files that have been taken and not yet answered",
         spool->in_progress},
        {"longest_wait_seconds", "How long the oldest file that is not running has waited",
         spool->listed_count ? (uint64_t)(time_waited(spool, spool->listed) / SECOND) : 0},
        {"long_jobs", "Jobs that have been running for a while", spool->job_count},
        {"files_done_total", "Files answered since the spool was made", spool->totals.done},
        {"files_failed_total", "Files sent to failed/ since the spool was made",
         spool->totals.failed},
        {"puzzles_total", "Puzzles worked on since the spool was made", spool->totals.items},
    };
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        const char *name = metrics[i].name;
        text_format(out, "# HELP sudokud_%s %s.\n# TYPE sudokud_%s %s\nsudokud_%s %" PRIu64 "\n",
                    name, metrics[i].help, name,
                    span_ends(span_of(name), "_total") ? "counter" : "gauge", name,
                    metrics[i].value);
    }
}

typedef void view(const struct snapshot *spool, struct text *out);

static view *choose_view(const struct invocation *invocation)
{
    const char *name = invocation->flags[FLAG_STATUS_FORMAT];
    if (invocation->flags[FLAG_JSON] || (name && strcmp(name, "json") == 0))
        return show_json;
    if (!name || strcmp(name, "text") == 0)
        return show_text;
    if (strcmp(name, "prometheus") == 0)
        return show_metrics;
    if (strcmp(name, "html") == 0)
        return show_page;
    say(LOG_ERR, "--format: expected %s, not '%s'", flags[FLAG_STATUS_FORMAT].choices, name);
    return NULL;
}

enum exit_status run_status(struct invocation *invocation)
{
    view *show = choose_view(invocation);
    if (!show)
        return EXIT_TROUBLE;
    const struct spool_options options = spool_options_of(invocation->settings);
    struct snapshot spool;
    enum exit_status status = EXIT_TROUBLE;
    const int error = snapshot_take(&spool, &options, SNAPSHOT_WHOLE);
    if (error) {
        say(LOG_ERR, "cannot read the spool %s: %s", options.root, strerror(error));
    } else {
        struct text text = {0};
        show(&spool, &text);
        status = print(&text);
    }
    const bool healthy = spool.running && spool.trouble.length == 0;
    snapshot_free(&spool);
    return status == EXIT_GOOD && invocation->flags[FLAG_CHECK] && !healthy ? EXIT_NO_SOLUTION
                                                                            : status;
}
