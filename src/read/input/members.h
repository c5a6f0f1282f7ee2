/* zip, tar, xz, zstd, bzip2 and lz4, through libarchive. Anything else is its own one member. */
#pragma once

#include "read/input/stream.h"

struct members;

/* NULL, with the fault set, if it cannot. `most` is for all members together. */
struct members *members_open(struct byte_stream *packed, uint64_t most);
/* The next file's bytes, or NULL. Its name is "" if it has none, and lasts until the next call. */
struct byte_stream *members_next(struct members *members, const char **name);
void members_close(struct members *members);
