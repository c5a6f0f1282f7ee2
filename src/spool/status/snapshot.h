/* The state of a spool as another process can see it, whether or not a daemon is serving. */
#pragma once

#include "spool/status/report.h"

enum { MAX_LISTED = 100 };

struct running_job {
    struct span path;
    struct work_progress progress;
    uint64_t size;
    nanos time;
};

struct waiting_file {
    char *path;
    uint64_t size;
    nanos time;
    bool claimed; /* it has left the inbox */
};

struct snapshot {
    bool running;
    pid_t pid;                                   /* 0 unless it is running */
    uint64_t waiting, in_progress, done, failed; /* files in the folders now */
    uint64_t items, items_a_second;              /* since the daemon's start; now */
    struct spool_totals totals;
    struct text trouble; /* empty if all is well */

    size_t job_count, listed_count;
    struct running_job jobs[MAX_RUNNING];
    struct waiting_file listed[MAX_LISTED]; /* those that have waited longest, in that order */
    uint64_t unlisted;
    struct text status_file; /* the jobs' paths lie in it */
};

/* False, having said why, if there is no spool to be read. Free it in either case. */
bool snapshot_take(struct snapshot *snapshot, const struct spool_options *options);
void snapshot_free(struct snapshot *snapshot);
