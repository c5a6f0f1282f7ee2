#include "spool/status/page.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"
#include "base/log.h"
#include "base/sync.h"
#include "spool/disk/durable.h"
#include "spool/status/snapshot.h"

#define REST (1 * SECOND)

/* A page that is drawn with the time of the last one is the same, unless something has changed. */
static int write_if_changed(struct page_writer *page, struct snapshot *snapshot)
{
    const nanos now = snapshot->taken;
    struct text text = {0};
    snapshot->taken = page->written_at;
    page->service->draw_page(snapshot, &text);
    const bool same = span_equals(text_span(&text), text_span(&page->written));
    text_free(&text);
    if (same && !page->failing)
        return 0;
    text_free(&page->written);
    snapshot->taken = page->written_at = now;
    page->service->draw_page(snapshot, &page->written);
    int root = open(page->folders.root, O_PATH | O_DIRECTORY | O_CLOEXEC);
    const int error = root < 0 ? errno : replace_file(root, "status.html", &page->written, false);
    close_quietly(&root);
    return error;
}

/* Returns true if it should look again unasked, as when a waiting file may be taken away. */
static bool refresh(struct page_writer *page, enum snapshot_kind kind)
{
    struct snapshot snapshot;
    int error = snapshot_take(&snapshot, &page->folders, kind);
    if (!error)
        error = write_if_changed(page, &snapshot);
    if (error && !page->failing)
        say(LOG_WARNING, "cannot write %s/status.html: %s", page->folders.root, strerror(error));
    page->failing = error != 0;
    const bool unsettled = error || snapshot.waiting || snapshot.in_progress;
    snapshot_free(&snapshot);
    return unsettled;
}

static void rest(struct page_writer *page)
{
    const struct timespec end = timespec_of(clock_now() + REST);
    for (int error = 0; !page->stopping && error != ETIMEDOUT;)
        error = pthread_cond_clockwait(&page->woken, &page->mutex, CLOCK_MONOTONIC, &end);
}

static void *keep_page(void *argument)
{
    struct page_writer *page = argument;
    lock(&page->mutex);
    while (!page->stopping) {
        if (!page->changed) {
            await(&page->woken, &page->mutex);
            continue;
        }
        page->changed = false;
        unlock(&page->mutex);
        const bool unsettled = refresh(page, SNAPSHOT_QUICK);
        lock(&page->mutex);
        page->changed |= unsettled;
        rest(page);
    }
    unlock(&page->mutex);
    return NULL;
}

int page_start(struct page_writer *page, const struct spool_options *options,
               const struct service *service)
{
    /* The patterns to ignore change at a reload, so the snapshot reads them from .work. */
    *page = (struct page_writer){
        .folders = {options->root, options->inbox, options->outbox, .ignore = ""},
        .service = service,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .woken = PTHREAD_COND_INITIALIZER};
    const int error = thread_start(&page->thread, keep_page, page);
    page->started = !error;
    return error;
}

void page_touch(struct page_writer *page)
{
    lock(&page->mutex);
    page->changed = true;
    wake(&page->woken);
    unlock(&page->mutex);
}

void page_stop(struct page_writer *page)
{
    if (!page->started)
        return;
    lock(&page->mutex);
    page->stopping = true;
    wake(&page->woken);
    unlock(&page->mutex);
    must(pthread_join(page->thread, NULL));
    (void)refresh(page, SNAPSHOT_PARTING);
    text_free(&page->written);
}
