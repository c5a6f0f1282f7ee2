/* The records of files, one after another. */
#pragma once

#include "job/source.h"
#include "read/reader.h"
#include "write/format.h"

struct input {
    const char *name;
    int fd;              /* stays open; -1 to have the source open `name` */
    const char *refusal; /* if set, the input is not read, and this is its one error */
};

/* The part-th of `parts` equal runs of records, from 1. `parts` is 0 for the whole input. */
struct shard {
    uint32_t part, parts;
    bool first_only; /* just the first record instead */
};

/*
 * The inputs must outlast it. A shard needs one input, and a seekable one. `format` is that of the
 * results, which may need to know whether there is a second record. NULL if memory has run out.
 */
struct source *file_source_create(const struct input *inputs, size_t count,
                                  const struct read_options *options, struct shard shard,
                                  const struct format *format);
