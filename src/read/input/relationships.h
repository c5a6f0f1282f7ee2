/* How an xlsx file says where its parts are: each names those that it leads to. */
#pragma once

#include "read/input/package.h"

enum { LONGEST_PART_NAME = 255, MOST_RELATIONSHIPS = 4096 };

/* Those that lead from one part to others. */
struct relationships {
    struct span folder; /* of that part, with its slash */
    size_t count;
    struct relationship {
        char id[64];
        char kind[32]; /* the last word of its type, such as "worksheet" */
        char part[LONGEST_PART_NAME + 1];
    } items[MOST_RELATIONSHIPS];
};

/* `from` is "" for the package itself. */
void relationships_read(struct relationships *all, struct package *package, const char *from);
/* The first with that id, or else of that kind. NULL if there is none. */
const struct relationship *relationships_find(const struct relationships *all, const char *id,
                                              const char *kind);
