#include "cli/status_page.h"

#include <inttypes.h>

#include "base/escape.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"refresh\" content=\"3\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; background: Canvas; --faint: #5c6370; --rule: #d9dce1;"
    " --good: #176c36; --bad: #b3261e }\n"
    "@media (prefers-color-scheme: dark) { :root { --faint: #a0a7b4; --rule: #363b44;"
    " --good: #6fd08c; --bad: #ff9088 } }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 70em; margin: 0 auto;"
    " padding: 1em; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.5em; margin: 0 } h2 { font-size: 1.1em; margin: 1.6em 0 .3em }\n"
    "p { margin: .3em 0 } .faint, dt, time { color: var(--faint) }\n"
    ".good { color: var(--good) } .bad { color: var(--bad) }\n"
    ".trouble { border: 2px solid var(--bad); border-radius: 6px; padding: .6em; margin: 1em 0 }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .5em min(2.5em, 4vw); margin: 1em 0 }\n"
    "dd { margin: 0; font-size: 1.5em }\n"
    "ul { list-style: none; margin: 0; padding: 0 }\n"
    "li { display: grid; grid-template-columns: 2fr 3fr 11em; gap: 0 1em; padding: .35em 0;"
    " border-top: 1px solid var(--rule) }\n"
    "li > :last-child { text-align: right } progress { width: 8em; margin-right: .6em }\n"
    "@media (max-width: 44em) { li { grid-template-columns: 1fr }"
    " li > :last-child { text-align: left } }\n"
    "</style>\n";

static void add_time_as(struct text *out, nanos time, bool with_zone)
{
    const time_t seconds = time / SECOND;
    struct tm parts;
    char words[64];
    if (localtime_r(&seconds, &parts) &&
        strftime(words, sizeof words, with_zone ? "%F %T %Z" : "%F %T", &parts))
        text_add(out, words);
}

void add_local_time(struct text *out, nanos time)
{
    add_time_as(out, time, false);
}

/* A path within a URL, in which no byte of a name can mean anything but itself. */
static void add_url_path(struct text *out, struct span path)
{
    for (size_t i = 0; i < path.length; i++) {
        const char c = path.data[i];
        if (is_letter(c) || is_digit(c) || is_one_of(c, "/.-_"))
            text_add_char(out, c);
        else
            text_format(out, "%%%02X", (unsigned char)c);
    }
}

/* <bdi> keeps a name that is written from right to left from turning its neighbours round. */
static void add_name(struct text *out, struct span name)
{
    text_add(out, "<bdi>");
    escape_markup(out, name);
    text_add(out, "</bdi>");
}

static void end_row_with_time(struct text *out, nanos time)
{
    text_add(out, "</div><time>");
    add_local_time(out, time);
    text_add(out, "</time></li>\n");
}

static void show_state(const struct snapshot *spool, struct text *out)
{
    const bool troubled = spool->trouble.length != 0;
    const char *state = !spool->running ? "not running" : troubled ? "in trouble" : "running";
    text_format(out,
                "<title>sudokud: %s</title>\n<h1>sudokud is <span class=\"%s\">%s</span></h1>\n",
                state, spool->running && !troubled ? "good" : "bad", state);
    text_add(out, "<p class=\"faint\">Last change: ");
    add_time_as(out, spool->taken, true);
    text_add(out, ". This page reloads itself.</p>\n");
    if (!spool->running)
        text_add(out, "<p>Files in the inbox will be answered when it is started.</p>\n");
    if (troubled) {
        text_add(out, "<p class=\"trouble\" role=\"alert\">");
        escape_markup(out, text_span(&spool->trouble));
        text_add(out, "</p>\n");
    }
    text_format(out,
                "<dl><div><dt>Waiting<dd>%" PRIu64 "%s</div><div><dt>In progress<dd>%" PRIu64
                "</div><div><dt>Answered<dd>%" PRIu64 "</div><div><dt>Failed<dd>%" PRIu64
                "</div></dl>\n",
                spool->waiting, spool->has_more ? "+" : "", spool->in_progress, spool->totals.done,
                spool->totals.failed);
}

static void show_jobs(const struct snapshot *spool, struct text *out)
{
    if (spool->job_count == 0)
        return;
    text_add(out, "<h2>Running</h2>\n<ul>\n");
    for (const struct running_job *job = spool->jobs; job < spool->jobs + spool->job_count; job++) {
        text_add(out, "<li>");
        add_name(out, job->path);
        text_format(out, "<div><progress value=\"%.3f\"></progress>%.0f%%, %" PRIu64 " puzzle%s",
                    share_done(job), 100 * share_done(job), job->progress.items,
                    job->progress.items == 1 ? "" : "s");
        if (job->progress.findings)
            text_format(out, ", %" PRIu64 " solutions so far", job->progress.findings);
        text_format(out, "</div><div class=\"faint\">for %.0f s</div></li>\n",
                    seconds_of(job->time));
    }
    text_add(out, "</ul>\n");
}

static void show_waiting_files(const struct snapshot *spool, struct text *out)
{
    enum { SHOWN = 10 }; /* so that a flood does not push the results out of sight */
    const size_t shown = MIN(spool->listed_count, SHOWN);
    if (shown == 0)
        return;
    text_add(out, "<h2>Waiting</h2>\n<ul>\n");
    for (const struct waiting_file *file = spool->listed; file < spool->listed + shown; file++) {
        text_add(out, "<li>");
        add_name(out, span_of(file->path));
        text_format(out, "<div>%s, %" PRIu64 " bytes", file->claimed ? "Queued" : "In the inbox",
                    file->size);
        end_row_with_time(out, file->since);
    }
    text_add(out, "</ul>\n");
    const uint64_t more = spool->listed_count - shown + spool->unlisted;
    if (more)
        text_format(out, "<p class=\"faint\">and %s%" PRIu64 " more</p>\n",
                    spool->has_more ? "over " : "", more);
}

static void show_answered(const struct snapshot *spool, const struct answered *file,
                          struct text *out)
{
    const struct span outbox = text_span(&spool->outbox);
    text_add(out, "<li><div>");
    if (*file->result) {
        text_format(out, "<a href=\"%s", span_starts(outbox, "/") ? "file://" : "");
        add_url_path(out, outbox);
        text_add_char(out, '/');
        add_url_path(out, span_of(file->result));
        text_add(out, "\">");
    }
    add_name(out, span_of(file->path));
    text_add(out, *file->result ? "</a>" : " <span class=\"faint\">(dropped again since)</span>");
    text_add(out, file->failed ? "</div><div class=\"bad\">" : "</div><div>");
    escape_markup(out, span_of(file->summary));
    end_row_with_time(out, file->time);
}

static void show_list(const struct snapshot *spool, const char *title,
                      const struct answered_list *list, struct text *out)
{
    text_format(out, "<h2>%s</h2>\n%s<ul>\n", title,
                list->count ? "" : "<p class=\"faint\">None yet.</p>\n");
    for (size_t i = 0; i < list->count; i++)
        show_answered(spool, list->items[i], out);
    text_add(out, "</ul>\n");
}

void show_page(const struct snapshot *spool, struct text *out)
{
    text_add(out, head);
    show_state(spool, out);
    show_jobs(spool, out);
    show_waiting_files(spool, out);
    if (spool->recent.failed.count)
        show_list(spool, "Latest failures", &spool->recent.failed, out);
    show_list(spool, "Latest results", &spool->recent.done, out);
    text_add(out, "</html>\n");
}
