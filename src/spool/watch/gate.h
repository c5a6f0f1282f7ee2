/* Decides whether a file in the inbox is finished, and safe to take. */
#pragma once

#include <sys/stat.h>

#include "spool/disk/layout.h"
#include "spool/notes.h"

/* What the gate has to ask of the rest of the daemon. */
struct gate_advice {
    void *context;
    /* True if the file's folder is in trouble, so that it is better left where it is. */
    bool (*is_held_back)(void *context, const char *path);
    /* See struct service. */
    bool (*is_cut_short)(void *context, const char *path, int fd, uint64_t size);
};

struct gate {
    const struct layout *layout;
    const struct spool_options *options;
    struct gate_advice advice;
    bool clock_is_set;
    nanos clock_offset;                      /* from the monotonic clock to the file system's */
    struct notes writers, reported, waiting; /* each with a time */
};

/* An entry of the inbox. */
struct arrival {
    int folder;
    const char *name, *path;
    bool renamed_in;
    /* Set by gate_ready_at(). */
    struct stat status;
    bool unproven; /* nothing but its stillness says that its sender has finished */
};

/* 0 if the file can be taken now; else when to look again, or FOREVER if there is no saying. */
nanos gate_ready_at(struct gate *gate, struct arrival *arrival);

/* Where leases are not to be had, these events are all that shows an open file. */
void gate_note_write(struct gate *gate, const char *path);
void gate_note_close(struct gate *gate, const char *path);
/* A new file has taken this path. */
void gate_note_creation(struct gate *gate, const char *path);
void gate_forget_writers(struct gate *gate);

/* Logs that an entry is left alone, unless that has been said of it before. */
void gate_report(struct gate *gate, const char *path, const char *why);
