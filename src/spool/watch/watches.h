/* inotify on the inbox's folders. An event is only a reason to look, so any may be lost. */
#pragma once

#include <sys/inotify.h>

#include "base/text.h"

/* Past this many folders, an event does not say where it is from. */
enum { MAX_WATCHES = 1 << 14 };

struct watches {
    int fd; /* -1 without inotify */
    bool warned;
    size_t count;
    struct watch {
        int descriptor;
        bool seen;
        char *prefix;     /* "" or "a/b/" */
    } items[MAX_WATCHES]; /* by descriptor */
    size_t next, end;
    _Alignas(struct inotify_event) char events[16 << 10];
};

void watches_open(struct watches *watches);
void watches_close(struct watches *watches);
void watches_add(struct watches *watches, int folder, const char *prefix);
/* Drops the watches that have not been added again since the last sweep. */
void watches_sweep(struct watches *watches);
/* The next event, or NULL. Sets `path` to what it concerns, or to "" if that is not known. */
const struct inotify_event *watches_next(struct watches *watches, struct text *path);
