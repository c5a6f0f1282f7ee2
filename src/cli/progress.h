/* A progress bar on standard error, if that is a terminal and the work is long. */
#pragma once

#include "job/job.h"

#define PROGRESS_PERIOD (200 * MILLISECOND)

struct progress_bar {
    bool enabled, shown;
    bool shares_terminal; /* results go there too, and the bar would garble them */
    nanos started;
};

void progress_init(struct progress_bar *bar, int output);
/* `share` is negative if the whole is not known. */
void progress_show(struct progress_bar *bar, double share, struct job_progress progress);
void progress_clear(struct progress_bar *bar);
