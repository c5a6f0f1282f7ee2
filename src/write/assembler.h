/* For a format whose file is put together on the disk, and can be read only when it is whole. */
#pragma once

#include "base/turn.h"
#include "grid/piece.h"
#include "write/warnings.h"

struct report;
struct assembly; /* the format's own */

struct assembled {
    int fd; /* at the start of the file; it is the assembly's to close */
    struct warnings warnings;
};

/* Those with a result return 0 or an errno value. */
struct assembler {
    /* The report must outlast the assembly. Destroy that after a failure too, unless it is NULL. */
    int (*create)(const struct report *report, struct assembly **assembly);
    /* The piece's records from `from` to before `to`, in the input's order. */
    int (*add)(struct assembly *assembly, const struct piece *piece, size_t from, size_t to);
    int (*finish)(struct assembly *assembly, const struct tally *tally, struct turn *turn,
                  struct assembled *file);
    void (*destroy)(struct assembly *assembly);
};
