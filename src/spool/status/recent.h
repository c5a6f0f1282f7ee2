/*
 * The last results and the last failures. They are kept apart, so that a flood of good files hides
 * no failure. .work/recent has four fields for each, the oldest first, and each ends in a NUL:
 * "NANOSECONDS FAILED", the input's path, the result's path, and the summary.
 */
#pragma once

#include "base/clock.h"
#include "base/text.h"

enum { MAX_RECENT = 50 };

struct answered {
    nanos time; /* by the wall's clock */
    bool failed;
    const char *path;    /* within the inbox */
    const char *result;  /* within the outbox; "" once a later result has taken its name */
    const char *summary; /* for a failure, its cause */
};

struct recent {
    struct answered_list {
        size_t count;
        struct answered *items[MAX_RECENT]; /* the newest first */
    } done, failed;
};

/* Copies the entry; or leaves it out, if memory has run out. */
void recent_add(struct recent *recent, const struct answered *entry);
void recent_free(struct recent *recent);

void recent_to_text(const struct recent *recent, struct text *file);
/* Adds what can be read of the file. */
void recent_read(struct recent *recent, int work);
