/*
 * The file is a run of lines that each end in a NUL. The first is "PID ITEMS RATE TROUBLE"; then,
 * for each long job, "BYTES SIZE ITEMS FINDINGS MILLISECONDS PATH".
 */
#include "spool/status.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/io.h"
#include "base/log.h"
#include "spool/notify.h"

#define PERIOD (250 * MILLISECOND)

void status_touch(struct status_writer *writer)
{
    if (writer->due != FOREVER)
        return;
    writer->last_written = clock_now(); /* so that idle time does not dilute the rate */
    writer->due = writer->last_written + PERIOD;
}

void status_write(struct status_writer *writer, const struct runner *runner, const char *trouble)
{
    const nanos now = clock_now();
    if (now < writer->due)
        return;
    struct text jobs = {0}, file = {0};
    uint64_t items = runner->items;
    for (unsigned i = 0; i < runner->running_count; i++) {
        const struct claim *claim = runner->running[i];
        const struct progress progress = runner->service->progress(claim->work);
        items += progress.items;
        if (now - claim->started >= PERIOD / 2)
            text_format(&jobs, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64 " %s%c",
                        MIN(progress.bytes, claim->size), claim->size, progress.items,
                        progress.findings, (now - claim->started) / MILLISECOND, claim->path, '\0');
    }
    const bool moving = items > writer->last_items;
    const uint64_t rate = moving ? (uint64_t)((double)(items - writer->last_items) /
                                              seconds_of(now - writer->last_written))
                                 : 0;
    text_format(&file, "%d %" PRIu64 " %" PRIu64 " %s%c", getpid(), items, rate, trouble, '\0');
    text_add_span(&file, text_span(&jobs));

    /* On a full disk, the status is the least of anyone's worries. */
    const int work = runner->claims->layout->work;
    if (write_file(work, "status.new", &file, false) == 0)
        (void)renameat(work, "status.new", work, "status");
    notify("STATUS=%zu in progress, %" PRIu64 " answered%s%s", runner->claims->count,
           writer->answered, *trouble ? "; " : "", trouble);
    writer->due = moving || runner->running_count ? now + PERIOD : FOREVER;
    writer->last_written = now;
    writer->last_items = items;
    text_free(&jobs);
    text_free(&file);
}

static int count_file(const struct visit *entry, void *count)
{
    *(uint64_t *)count += entry->type == DT_REG && !name_is_temporary(entry->name);
    return 0;
}

static int count_files(const struct layout *layout, enum folder folder, const char *within,
                       uint64_t *count)
{
    int above = open(layout->path[folder].data, O_PATH | O_CLOEXEC);
    int fd = above < 0 ? -1 : open_subfolder(above, within);
    const int error = fd < 0 ? errno : tree_visit(fd, count_file, count);
    close_quietly(&fd);
    close_quietly(&above);
    return error == ENOENT && folder != FOLDER_WORK ? 0 : error;
}

static uint64_t take_number(struct span *line)
{
    return line->data ? strtoull(span_cut(line, ' ').data, NULL, 10) : 0;
}

static void show_job(struct span line, bool json, struct text *out)
{
    const uint64_t bytes = take_number(&line), size = take_number(&line),
                   items = take_number(&line), findings = take_number(&line);
    const double seconds = (double)take_number(&line) / 1000,
                 share = size ? (double)bytes / (double)size : 0;
    if (json) {
        text_add(out, "{\"file\":");
        escape_json(out, line);
        text_format(out,
                    ",\"progress\":%.3f,\"bytes_done\":%" PRIu64 ",\"bytes\":%" PRIu64
                    ",\"puzzles\":%" PRIu64 ",\"solutions\":%" PRIu64 ",\"seconds\":%.3f}",
                    share, bytes, size, items, findings, seconds);
        return;
    }
    text_add(out, "  ");
    escape_plain(out, line);
    text_format(out, ": %.0f%%, %" PRIu64 " puzzles in %.1f s", 100 * share, items, seconds);
    if (findings)
        text_format(out, ", %" PRIu64 " solutions so far", findings);
    text_add_char(out, '\n');
}

struct file_counts {
    bool running;
    uint64_t waiting, in_progress, done, failed;
};

static void show(const struct file_counts *counts, struct span file, bool json, struct text *out)
{
    struct span trouble = span_cut(&file, '\0');
    const uint64_t pid = take_number(&trouble), items = take_number(&trouble),
                   rate = take_number(&trouble);
    if (json) {
        text_format(out,
                    "{\"running\":%s,\"pid\":%" PRIu64 ",\"waiting\":%" PRIu64
                    ",\"in_progress\":%" PRIu64 ",\"done\":%" PRIu64 ",\"failed\":%" PRIu64
                    ",\"puzzles\":%" PRIu64 ",\"puzzles_per_second\":%" PRIu64 ",\"trouble\":",
                    counts->running ? "true" : "false", pid, counts->waiting, counts->in_progress,
                    counts->done, counts->failed, items, rate);
        if (trouble.length)
            escape_json(out, trouble);
        text_add(out, trouble.length ? ",\"jobs\":[" : "null,\"jobs\":[");
    } else {
        text_format(out,
                    counts->running ? "Daemon:      running, process %" PRIu64 "\n"
                                    : "Daemon:      not running\n",
                    pid);
        text_format(out,
                    "Waiting:     %" PRIu64 "\nIn progress: %" PRIu64 "\nDone:        %" PRIu64
                    "\nFailed:      %" PRIu64 "\n",
                    counts->waiting, counts->in_progress, counts->done, counts->failed);
        text_format(out, "Puzzles:     %" PRIu64 " since the start, %" PRIu64 " a second now\n",
                    items, rate);
        if (trouble.length)
            text_format(out, "Trouble:     %s\n", trouble.data);
    }
    for (bool first = true; file.length; first = false) {
        text_add(out, json && !first ? "," : "");
        show_job(span_cut(&file, '\0'), json, out);
    }
    text_add(out, json ? "]}\n" : "");
}

bool status_show(const struct spool_options *options, bool json, struct text *out)
{
    struct layout layout;
    struct file_counts counts = {0};
    int error = layout_init(&layout, options)
                    ? count_files(&layout, FOLDER_WORK, "claims", &counts.in_progress)
                    : ENOMEM;
    if (error == ENOENT && access(layout.path[FOLDER_INBOX].data, F_OK) == 0)
        error = 0; /* it has never been served */
    if (!error && !(error = count_files(&layout, FOLDER_INBOX, ".", &counts.waiting)) &&
        !(error = count_files(&layout, FOLDER_DONE, ".", &counts.done)))
        error = count_files(&layout, FOLDER_FAILED, ".", &counts.failed);
    struct text file = {0}, path = {0};
    if (error) {
        say(LOG_ERR, "cannot read the spool %s: %s", options->root, strerror(error));
    } else if ((counts.running = layout_is_locked(&layout))) {
        text_format(&path, "%s/status", layout.path[FOLDER_WORK].data);
        (void)read_file(AT_FDCWD, text_string(&path), 4 << 20,
                        &file); /* the counts stand without it */
    } else {
        counts.waiting += counts.in_progress;
        counts.in_progress = 0;
    }
    if (!error)
        show(&counts, (struct span){text_string(&file), file.length}, json, out);
    text_free(&file);
    text_free(&path);
    layout_close(&layout);
    return !error;
}
