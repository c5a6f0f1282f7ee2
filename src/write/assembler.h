/* For a format whose file is put together on the disk, and can be read only when it is whole. */
#pragma once

#include "base/turn.h"
#include "grid/piece.h"

struct report;
struct assembly; /* the format's own */

/* Those with a result return 0 or an errno value, which is E2BIG if a row is too wide. */
struct assembler {
    /* The report must outlast the assembly. Destroy that after a failure too, unless it is NULL. */
    int (*create)(const struct report *report, struct assembly **assembly);
    /* The piece's records from `from` to before `to`, in the input's order. */
    int (*add)(struct assembly *assembly, const struct piece *piece, size_t from, size_t to);
    /* Sets `fd`, which stands at the start of the file, and is the assembly's to close. */
    int (*finish)(struct assembly *assembly, const struct tally *tally, struct turn *turn, int *fd);
    void (*destroy)(struct assembly *assembly);
};
