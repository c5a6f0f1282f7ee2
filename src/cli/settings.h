/* Every setting of sudokud. One is added as a field of the options that use it, and a row. */
#pragma once

#include <limits.h>

#include "cli/setting_types.h"
#include "config/config.h"
#include "job/plan.h"

struct settings {
    char spool[PATH_MAX];
    char inbox[PATH_MAX], outbox[PATH_MAX]; /* "" for under the spool */
    char ignore[PATH_MAX];                  /* patterns, each on a line */
    nanos settle, rescan;
    bool durable, keep_inputs;
    uint64_t threads;
    const struct kernel *kernel; /* NULL for the fastest */
    struct seed seed;
    struct job_options job;
};

/* A command names the groups that act on it; those of GROUP_TASK it names one by one. */
enum setting_group {
    GROUP_TASK = 0,
    GROUP_DAEMON = 1 << 0,
    GROUP_POOL = 1 << 1,
    GROUP_READ = 1 << 2,
    GROUP_WRITE = 1 << 3,
};

extern const struct settings_table settings_table;

static inline const struct settings *settings_of(const struct profile *profile)
{
    return profile->values;
}

/* Where the setting of that name got its value. */
enum precedence precedence_of(const struct profile *profile, const char *name);
/* Whether the name is among these, which have spaces between them. */
bool is_named_in(const char *names, const char *name);
