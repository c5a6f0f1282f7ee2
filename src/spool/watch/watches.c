#include "spool/watch/watches.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"

static void warn(struct watches *watches, int error)
{
    if (!watches->warned)
        say(LOG_WARNING, "cannot watch every folder (%s); scans will find their files",
            strerror(error));
    watches->warned = true;
}

void watches_open(struct watches *watches)
{
    watches->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watches->fd < 0)
        warn(watches, errno);
}

void watches_close(struct watches *watches)
{
    while (watches->count)
        free(watches->items[--watches->count].prefix);
    close_quietly(&watches->fd);
}

/* Where that descriptor is, or would go. */
static size_t position_of(const struct watches *watches, int descriptor)
{
    size_t low = 0, high = watches->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (watches->items[middle].descriptor < descriptor)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void watches_add(struct watches *watches, int folder, const char *prefix)
{
    if (watches->fd < 0)
        return;
    char held[32]; /* by its descriptor, since its path may by now lead elsewhere */
    (void)snprintf(held, sizeof held, "/proc/self/fd/%d", folder);
    const int descriptor = inotify_add_watch(watches->fd, held,
                                             IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO |
                                                 IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK);
    char *copy = descriptor < 0 ? NULL : strdup(prefix);
    const size_t position = position_of(watches, descriptor);
    struct watch *watch = &watches->items[position];
    const bool known = position < watches->count && watch->descriptor == descriptor;
    if (!copy || (!known && watches->count == MAX_WATCHES)) {
        if (!copy) /* else its events will have no path, and only cause a scan */
            warn(watches, errno);
        free(copy);
        return;
    }
    if (known)
        free(watch->prefix);
    else
        memmove(watch + 1, watch, (watches->count++ - position) * sizeof *watch);
    *watch = (struct watch){descriptor, true, copy};
}

void watches_sweep(struct watches *watches)
{
    size_t kept = 0;
    for (size_t i = 0; i < watches->count; i++) {
        const struct watch watch = watches->items[i];
        if (watch.seen) {
            watches->items[kept++] = (struct watch){watch.descriptor, false, watch.prefix};
        } else {
            (void)inotify_rm_watch(watches->fd,
                                   watch.descriptor); /* it may have gone with its folder */
            free(watch.prefix);
        }
    }
    watches->count = kept;
}

const struct inotify_event *watches_next(struct watches *watches, struct text *path)
{
    if (watches->next == watches->end) {
        const ssize_t got =
            watches->fd < 0 ? -1 : read(watches->fd, watches->events, sizeof watches->events);
        if (got <= 0)
            return NULL;
        watches->next = 0;
        watches->end = (size_t)got;
    }
    const struct inotify_event *event = (const void *)(watches->events + watches->next);
    watches->next += sizeof *event + event->len;
    const size_t position = position_of(watches, event->wd);
    path->length = 0;
    if (event->len && position < watches->count &&
        watches->items[position].descriptor == event->wd) {
        text_add(path, watches->items[position].prefix);
        text_add(path, event->name);
    }
    return event;
}
