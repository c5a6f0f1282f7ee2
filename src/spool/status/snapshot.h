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
    nanos since;  /* by the wall's clock */
    bool claimed; /* it has left the inbox */
};

struct snapshot {
    nanos taken; /* by the wall's clock */
    bool running;
    pid_t pid;                                   /* 0 unless it is running */
    uint64_t waiting, in_progress, done, failed; /* files in the folders now */
    bool has_more;                               /* than a quick snapshot has counted */
    uint64_t items, items_a_second;              /* since the daemon's start; now */
    struct spool_totals totals;
    struct recent recent;
    struct text outbox;  /* from the spool's own folder, if it lies in that; else from the root */
    struct text trouble; /* empty if all is well */

    size_t job_count, listed_count;
    struct running_job jobs[MAX_RUNNING];
    struct waiting_file listed[MAX_LISTED]; /* those that have waited longest, in that order */
    uint64_t unlisted;
    struct text status_file; /* the jobs' paths lie in it */
};

enum snapshot_kind {
    SNAPSHOT_WHOLE,
    SNAPSHOT_QUICK,   /* looks at only so many waiting files, and at none in done/ and failed/ */
    SNAPSHOT_PARTING, /* the same, by a daemon that is stopping and so does not count itself */
};

/* Returns 0 or an errno value. Free it in either case. */
int snapshot_take(struct snapshot *snapshot, const struct spool_options *options,
                  enum snapshot_kind kind);

/* How long the file had waited when the snapshot was taken. */
static inline nanos time_waited(const struct snapshot *snapshot, const struct waiting_file *file)
{
    return MAX(snapshot->taken - file->since, 0);
}

static inline double share_done(const struct running_job *job)
{
    return job->size ? (double)job->progress.bytes / (double)job->size : 0;
}

void snapshot_free(struct snapshot *snapshot);
