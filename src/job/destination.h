/* Where a sink's bytes go. */
#pragma once

#include "base/compress.h"
#include "base/io.h"

/* Both stay their owner's to finish and close. */
struct destination {
    int fd;
    struct compressor *compressor; /* NULL, or one that writes to `fd` */
    bool takes_any_file; /* it will be named after its format, so `auto` need not choose text */
};

/* One after the other. Returns 0 or an errno value. */
static inline int destination_write(struct destination destination, struct span first,
                                    struct span second)
{
    if (!destination.compressor)
        return write_both(destination.fd, first, second);
    const int error = compressor_write(destination.compressor, first);
    return error ? error : compressor_write(destination.compressor, second);
}
