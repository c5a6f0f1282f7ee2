/* What the name of an output says of its contents, as in `out.csv.gz`. Letter case does not matter.
 */
#pragma once

#include "base/compress.h"
#include "write/format.h"

struct endings {
    struct span kind;            /* "csv"; empty if there is none */
    const struct format *format; /* that it chooses, or NULL */
    bool is_foreign;             /* it names a kind of file that no format writes */
    bool is_compressed;
    enum compression compression;
};

/* `path` may be NULL. */
struct endings endings_of(const char *path);
