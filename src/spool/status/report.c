#include "spool/status/report.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/io.h"
#include "spool/disk/durable.h"
#include "spool/status/notify.h"

#define PERIOD (250 * MILLISECOND)

uint64_t status_take_number(struct span *line)
{
    return line->data ? strtoull(span_cut(line, ' ').data, NULL, 10) : 0;
}

struct spool_totals totals_read(int work)
{
    struct text file = {0};
    (void)read_file(work, "totals", 4096, &file);
    struct span line = span_of(text_string(&file));
    struct spool_totals totals;
    totals.done = status_take_number(&line);
    totals.failed = status_take_number(&line);
    totals.items = status_take_number(&line);
    text_free(&file);
    return totals;
}

/* A full disk is just when the status matters, and then the old file's first block will do. */
static void store(int work, const char *name, const struct text *contents)
{
    if (replace_file(work, name, contents, false) == 0 || contents->failed)
        return;
    int fd = openat(work, name, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    const ssize_t written = fd < 0 ? -1 : pwrite(fd, contents->data, contents->length, 0);
    if (written > 0)
        (void)!ftruncate(fd, written);
    close_quietly(&fd);
}

static void store_totals(struct status_writer *writer, int work, struct spool_totals totals)
{
    struct text file = {0};
    text_format(&file, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", totals.done, totals.failed,
                totals.items);
    store(work, "totals", &file);
    text_free(&file);
    writer->stored = totals;
}

static void store_recent(const struct status_writer *writer, int work)
{
    struct text file = {0};
    recent_to_text(&writer->recent, &file);
    store(work, "recent", &file);
    text_free(&file);
}

void ignore_write(const struct layout *layout, const char *patterns)
{
    struct text file = {0};
    text_format(&file, "%s\n", patterns);
    if (replace_file(layout->work, "ignore", &file, false) != 0)
        (void)unlinkat(layout->work, "ignore", 0); /* none is better than an old one */
    text_free(&file);
}

const char *ignore_read(const struct layout *layout, struct text *file, const char *otherwise)
{
    pid_t pid;
    int work = open(layout->path[FOLDER_WORK].data, O_PATH | O_CLOEXEC);
    const bool known = work >= 0 && layout_lock_state(layout, &pid) == LOCK_HELD &&
                       read_file(work, "ignore", 2 * (size_t)PATH_MAX, file) == 0;
    close_quietly(&work);
    return known ? text_string(file) : otherwise;
}

void status_init(struct status_writer *writer, const struct layout *layout)
{
    *writer = (struct status_writer){.earlier = totals_read(layout->work)};
    store_totals(writer, layout->work, writer->earlier);
    recent_read(&writer->recent, layout->work);
}

void status_free(struct status_writer *writer)
{
    recent_free(&writer->recent);
}

void status_note_result(struct status_writer *writer, const struct answered *entry)
{
    ++*(entry->failed ? &writer->failed : &writer->done);
    recent_add(&writer->recent, entry);
}

void status_touch(struct status_writer *writer)
{
    if (writer->due != FOREVER)
        return;
    writer->last_written = clock_now(); /* so that idle time does not dilute the rate */
    writer->due = writer->last_written + PERIOD;
}

/* Returns the items done since the daemon's start. */
static uint64_t describe_jobs(const struct runner *runner, nanos now, struct text *jobs)
{
    uint64_t items = runner->items;
    for (unsigned i = 0; i < runner->running_count; i++) {
        const struct attempt *attempt = runner->running[i];
        const struct claim *claim = attempt->claim;
        const struct work_progress progress = attempt_progress(attempt);
        items += attempt_items(attempt);
        if (attempt->work && now - claim->started >= PERIOD / 2)
            text_format(jobs, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64 " %s%c",
                        MIN(progress.bytes, claim->input.size), claim->input.size, progress.items,
                        progress.findings, (now - claim->started) / MILLISECOND, claim->path, '\0');
    }
    return items;
}

void status_write(struct status_writer *writer, const struct runner *runner, const char *trouble)
{
    const nanos now = clock_now();
    const int work = runner->claims->layout->work;
    struct text jobs = {0}, file = {0};
    const uint64_t counted = describe_jobs(runner, now, &jobs);
    const uint64_t items = MAX(counted, writer->last_items);
    const bool moving = items > writer->last_items;
    const uint64_t rate = moving ? (uint64_t)((double)(items - writer->last_items) /
                                              seconds_of(now - writer->last_written))
                                 : 0;
    text_format(&file, "%d %" PRIu64 " %" PRIu64 " %s%c", getpid(), items, rate, trouble, '\0');
    text_add_span(&file, text_span(&jobs));
    store(work, "status", &file);

    const struct spool_totals totals = {writer->earlier.done + writer->done,
                                        writer->earlier.failed + writer->failed,
                                        writer->earlier.items + items};
    if (totals.done != writer->stored.done || totals.failed != writer->stored.failed)
        store_recent(writer, work);
    if (memcmp(&totals, &writer->stored, sizeof totals) != 0)
        store_totals(writer, work, totals);
    notify("STATUS=%zu in progress, %" PRIu64 " answered%s%s", runner->claims->count,
           writer->done + writer->failed, *trouble ? "; " : "", trouble);
    writer->due = moving || runner->running_count ? now + PERIOD : FOREVER;
    writer->last_written = now;
    writer->last_items = items;
    text_free(&jobs);
    text_free(&file);
}
