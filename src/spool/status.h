/* What a spool is doing: written by the daemon to .work/status, and shown by `sudokud status`. */
#pragma once

#include "spool/runner.h"

struct status_writer {
    nanos due, last_written;
    uint64_t last_items;
    uint64_t answered; /* files, since the start */
};

/* Says that something has changed, so that the file is written soon. */
void status_touch(struct status_writer *writer);
/* Writes the file, and tells systemd, if it is time to. */
void status_write(struct status_writer *writer, const struct runner *runner, const char *trouble);

/* False, having said why, if there is no spool to be read. */
bool status_show(const struct spool_options *options, bool json, struct text *out);
