/* A number for each of many paths, which are known by their hashes. It forgets rather than grow. */
#pragma once

#include <stdint.h>

#include "base/span.h"

enum { NOTE_SLOTS = 1 << 14 };

struct notes {
    size_t count;
    struct note {
        uint64_t key;
        int64_t value;
    } slots[NOTE_SLOTS];
};

/* 0 if there is none. */
int64_t notes_get(const struct notes *notes, struct span path);
/* A value of 0 takes the note out. */
void notes_set(struct notes *notes, struct span path, int64_t value);
void notes_clear(struct notes *notes);
