#include "spool/status/page.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/status/snapshot.h"

#define REST (1 * SECOND)

/* The page names the files of these folders, so it is closed to whoever may not list them all. */
static mode_t mode_for_page(const struct layout *layout, gid_t group)
{
    static const enum folder shown[] = {FOLDER_INBOX, FOLDER_OUTBOX, FOLDER_WORK};
    mode_t mode = 0644 & ~layout->umask;
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        struct stat folder;
        /* A folder that is missing or broken is trouble that the page must be able to show. */
        if (stat(layout->path[shown[i]].data, &folder) != 0 || !S_ISDIR(folder.st_mode))
            continue;
        if (!(folder.st_mode & S_IROTH))
            mode &= ~(mode_t)S_IROTH;
        if (!(folder.st_mode & (folder.st_gid == group ? S_IRGRP : S_IROTH)))
            mode &= ~(mode_t)S_IRGRP;
    }
    return mode;
}

static int fill_page(const struct page_writer *page, int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return errno;
    /* Where a file system refuses this, it has no modes to keep. */
    (void)fchmod(fd, mode_for_page(page->layout, status.st_gid));
    return page->written.failed ? ENOMEM : write_all(fd, text_span(&page->written));
}

static int replace_page(const struct page_writer *page, int root)
{
    static const char draft[] = ".status.html.new";
    (void)unlinkat(root, draft, 0); /* a kill may have left one */
    const int fd = openat(root, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return errno;
    int error = fill_page(page, fd);
    if (close(fd) != 0 && !error)
        error = errno;
    if (!error && renameat(root, draft, root, "status.html") != 0)
        error = errno;
    if (error)
        (void)unlinkat(root, draft, 0);
    return error;
}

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
    const int error = root < 0 ? errno : replace_page(page, root);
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

static void rest(struct background *self)
{
    const struct timespec end = timespec_of(clock_now() + REST);
    for (int error = 0; !self->stopping && error != ETIMEDOUT;)
        error = pthread_cond_clockwait(&self->woken, &self->mutex, CLOCK_MONOTONIC, &end);
}

static void *keep_page(void *argument)
{
    struct page_writer *page = argument;
    struct background *self = &page->background;
    lock(&self->mutex);
    while (!self->stopping) {
        if (!page->changed) {
            await(&self->woken, &self->mutex);
            continue;
        }
        page->changed = false;
        unlock(&self->mutex);
        const bool unsettled = refresh(page, SNAPSHOT_QUICK);
        lock(&self->mutex);
        page->changed |= unsettled;
        rest(self);
    }
    unlock(&self->mutex);
    return NULL;
}

int page_start(struct page_writer *page, const struct layout *layout,
               const struct spool_options *options, const struct service *service)
{
    /* The patterns to ignore change at a reload, so the snapshot reads them from .work. */
    *page = (struct page_writer){
        .folders = {options->root, options->inbox, options->outbox, .ignore = ""},
        .layout = layout,
        .service = service};
    return background_start(&page->background, keep_page, page);
}

void page_touch(struct page_writer *page)
{
    lock(&page->background.mutex);
    page->changed = true;
    wake(&page->background.woken);
    unlock(&page->background.mutex);
}

void page_stop(struct page_writer *page)
{
    if (background_stop(&page->background))
        (void)refresh(page, SNAPSHOT_PARTING);
    text_free(&page->written);
}
