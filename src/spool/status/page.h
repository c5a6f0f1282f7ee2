/*
 * Keeps status.html up to date. It looks at the spool as `sudokud status` does, on a thread of its
 * own and at most once a second, so that the daemon's loop waits neither for that nor for the disk.
 */
#pragma once

#include "base/sync.h"
#include "spool/disk/layout.h"

struct page_writer {
    struct spool_options folders;
    const struct layout *layout;
    const struct service *service;
    struct background background;
    bool changed; /* under its mutex */

    /* For the thread. */
    struct text written;
    nanos written_at;
    bool failing;
};

/* Returns 0 or an errno value. The layout and the options' three paths must outlive it. */
int page_start(struct page_writer *page, const struct layout *layout,
               const struct spool_options *options, const struct service *service);
/* Says that the page may be out of date. */
void page_touch(struct page_writer *page);
/* Writes a last page, which says that the daemon has stopped. */
void page_stop(struct page_writer *page);
