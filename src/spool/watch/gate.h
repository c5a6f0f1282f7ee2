/* Decides whether a file in the inbox is finished, and safe to take. */
#pragma once

#include <sys/stat.h>

#include "spool/disk/layout.h"

enum { NOTE_SLOTS = 1 << 14 };

/* Hashes of paths, each with a time. It forgets everything rather than grow. */
struct notes {
    size_t count;
    struct note {
        uint64_t key;
        nanos time;
    } slots[NOTE_SLOTS];
};

struct gate {
    const struct layout *layout;
    const struct spool_options *options;
    bool clock_is_set;
    nanos clock_offset; /* from the monotonic clock to the file system's */
    struct notes writers, reported, waiting;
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
