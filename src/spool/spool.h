/*
 * A watched folder in which every dropped file gets one whole result, and is kept until that result
 * is safe. It knows nothing of what the files mean. docs/spool.md describes the protocol.
 */
#pragma once

#include <stdbool.h>

#include "base/clock.h"

struct spool_options {
    const char *root;
    const char *inbox, *outbox; /* "" for the folder of that name under the root */
    nanos settle, rescan;
    bool durable, keep_inputs;
    bool once; /* drain the inbox, and return */
};

/* A file to be answered. */
struct request {
    const char *path; /* within the inbox */
    int input, output;
    const char *refusal; /* if set, there is no input, and the result is to say this */
    /* To be called once, on any thread, when the work has ended in any way. */
    void (*done)(struct request *request);
};

struct progress {
    uint64_t bytes, items, findings;
};

struct reply {
    int error; /* an errno value if there is no whole result; the file will be tried again */
    bool in_writing;
    bool usable; /* false sends the input to failed/ */
    char extension[8];
    char summary[160]; /* for the log */
};

/* All of these are called on the thread of spool_serve(). */
struct service {
    void *context;
    /* Returns a handle on the work, or NULL if memory has run out. */
    void *(*start)(void *context, struct request *request);
    /* Called with true before a burst of starts, and with false after it. */
    void (*burst)(void *context, bool coming);
    void (*cancel)(void *work);
    struct progress (*progress)(void *work);
    /* After `done`. Frees the work. */
    void (*finish)(void *work, struct reply *reply);
    /* On SIGHUP. May change the options, except for the folders. */
    void (*reload)(void *context, struct spool_options *options);
};

/*
 * Serves until SIGTERM or SIGINT. Returns false, having said why, on failure. If work will not stop
 * in time it ends the process, which is as safe as any other sudden death.
 */
bool spool_serve(const struct spool_options *options, const struct service *service);
