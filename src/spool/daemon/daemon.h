/* The daemon's state, shared by its start (serve.c), its loop (loop.c) and intake.c. */
#pragma once

#include "spool/claim/retry.h"
#include "spool/publish/publisher.h"
#include "spool/status/page.h"
#include "spool/status/report.h"
#include "spool/watch/inbox.h"

enum { FAILURES_BEFORE_LEAVING = 4 }; /* with --once */

struct daemon {
    struct spool_options options;
    const struct service *service;
    struct layout layout;
    struct inbox *inbox;
    struct claims claims;
    struct runner runner;
    struct retries retries;
    struct publishing publishing;
    struct publisher quick, slow; /* so that large results and retries delay no others */
    struct mailbox published;
    struct status_writer status;
    struct page_writer page;
    struct text reload_error; /* empty unless the last reload was rejected */
    int signals;
    size_t with_publishers, given_up;
    uint64_t last_recovered_folder;
    unsigned intake_failures;
    nanos intake_resumes; /* 0 unless it is resting after a failure */
    nanos tickets_read, tickets_due, sweep_due;
    nanos watchdog_period, watchdog_due;
    nanos stop_by; /* 0 until it is told to stop */
    bool failed;
};

/* Moves each claim on to whoever handles its stage, and empties the list. */
void daemon_route(struct daemon *daemon, struct claim_list *claims);
void daemon_apply_options(struct daemon *daemon);
void daemon_write_status(struct daemon *daemon);
/* Returns when it has been told to stop; or, with --once, when the inbox is drained. */
void daemon_loop(struct daemon *daemon);
