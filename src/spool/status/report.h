/*
 * What the daemon is doing, which it writes into .work for others to read.
 *
 * `status` is a run of lines that each end in a NUL. The first is "PID ITEMS RATE TROUBLE"; then,
 * for each long job, "BYTES SIZE ITEMS FINDINGS MILLISECONDS PATH". `totals` is "DONE FAILED ITEMS"
 * since the spool was made. `ignore` has the patterns of that setting, each on a line.
 */
#pragma once

#include "spool/run/runner.h"
#include "spool/status/recent.h"

struct spool_totals {
    uint64_t done, failed, items;
};

struct status_writer {
    nanos due, last_written;
    uint64_t last_items;
    struct spool_totals earlier; /* before the daemon's start */
    uint64_t done, failed;       /* since then */
    struct spool_totals stored;
    struct recent recent;
};

/* Zeros if there are none. */
struct spool_totals totals_read(int work);
/* Takes a number, and the space after it, off a line of these files. */
uint64_t status_take_number(struct span *line);

void ignore_write(const struct layout *layout, const char *patterns);
/* Those of the daemon that is serving the spool, which are kept in `file`; or else `otherwise`. */
const char *ignore_read(const struct layout *layout, struct text *file, const char *otherwise);

void status_init(struct status_writer *writer, const struct layout *layout);
void status_free(struct status_writer *writer);
void status_note_result(struct status_writer *writer, const struct answered *entry);
/* Says that something has changed, so that the files are written soon. */
void status_touch(struct status_writer *writer);
/* Writes the files, and tells systemd. It should be called when `due`. */
void status_write(struct status_writer *writer, const struct runner *runner, const char *trouble);
