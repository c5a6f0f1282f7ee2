/*
 * A watched folder in which every dropped file gets one whole result, and is kept until that result
 * is safe. It knows nothing of what the files mean. docs/spool-internals.md describes the protocol.
 */
#pragma once

#include "base/clock.h"
#include "base/text.h"

struct spool_options {
    const char *root;
    const char *inbox, *outbox; /* "" for the folder of that name under the root */
    const char *ignore;         /* patterns of names to leave alone, each on a line */
    struct span folders;        /* to be made in the inbox; each name ends in a NUL */
    nanos settle, rescan;
    unsigned threads; /* that the service works on */
    bool durable, keep_inputs;
    bool once; /* drain the inbox, and return */
};

/* How the service would now treat a file. */
struct treatment {
    uint64_t fingerprint; /* work is resumed only under the same one */
    char label[96];       /* for the log */
};

enum { RESUME_STATE_BYTES = 1024 };

/* A place from which work can go on. It is stored, so `state` must hold no pointer. */
struct resume_point {
    uint64_t items, output_bytes;
    uint8_t state[RESUME_STATE_BYTES]; /* the service's own */
};

/* A file to be answered. */
struct work_request {
    const char *path; /* within the inbox */
    int input, output;
    struct treatment treatment;
    uint64_t lot;      /* a random number of this drop's own, which is the same after any restart */
    bool is_first;     /* the first request for this drop since the daemon's start */
    bool may_be_heavy; /* it may hold much memory */
    const char *refusal; /* if set, there is no input, and the result is to say this */
    /* If set, the output already holds the result up to there. Good only during start(). */
    const struct resume_point *resume;
    /* To be called once, on any thread, when the work has ended in any way. */
    void (*done)(struct work_request *request);
};

struct work_progress {
    uint64_t bytes, items, findings;
    nanos worked; /* processor time */
};

/* How much memory some work needs, as the number of places that it takes among its like. */
enum weight { LIGHT, HEAVY, VERY_HEAVY };

struct reply {
    int error; /* an errno value if there is no whole result; the file will be tried again */
    bool in_writing;
    enum weight weight;  /* unless it is light, the work has given up before holding that much */
    bool usable;         /* false sends the input to failed/ */
    bool flawed;         /* the log's line is a warning */
    uint8_t exit_status; /* for a sender that waits */
    char extension[8];
    struct text summary; /* for the log; the spool frees it */
    size_t cause_at;     /* where in the summary the cause of a failure begins */
};

struct snapshot;

/* All but the last are called on the thread of spool_serve(). */
struct service {
    void *context;
    struct treatment (*treatment)(void *context, const char *path);
    /* True if the file breaks off in the middle of an item. It must be quick, and may be wrong. */
    bool (*is_cut_short)(void *context, const char *path, int fd, uint64_t size);
    /* Returns a handle on the work, or NULL if memory has run out. */
    void *(*start)(void *context, struct work_request *request);
    /* Called with true before a burst of starts, and with false after it. */
    void (*burst)(void *context, bool coming);
    void (*cancel)(void *work);
    struct work_progress (*progress)(void *work);
    /* False for work that can only start again. Also called between `done` and finish(). */
    bool (*resume_point)(void *work, struct resume_point *point);
    /* After `done`. Frees the work. */
    void (*finish)(void *work, struct reply *reply);
    /* On SIGHUP. Changes the options, but not the three paths; or says in `error` why not. */
    bool (*reload)(void *context, struct spool_options *options, struct text *error);
    /* Appends the text of status.html, which must depend on nothing but the snapshot. */
    void (*draw_page)(const struct snapshot *snapshot, struct text *out);
};

/*
 * Serves until SIGTERM or SIGINT. Returns false, having said why, on failure. If work will not stop
 * in time it ends the process, which is as safe as any other sudden death.
 */
bool spool_serve(const struct spool_options *options, const struct service *service);
/* Says why a thread could not be started, which the errno value alone does not. */
void spool_report_thread_error(int error);
