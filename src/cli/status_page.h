/* status.html: a snapshot of the spool, for people who have a browser and no shell. */
#pragma once

#include "spool/status/snapshot.h"

/* It gives times of day rather than ages, so that it stays the same while the spool does. */
void show_page(const struct snapshot *spool, struct text *out);
/* A reading of the wall's clock, as 2026-03-01 14:05:09. */
void add_local_time(struct text *out, nanos time);
