/*
 * gzip goes through zlib, and not through libarchive as the rest does: libarchive does not check
 * the CRC, and so would pass damaged puzzles as good.
 */
#pragma once

#include "read/input/stream.h"

static inline bool is_gzip(struct span head)
{
    return span_starts(head, "\x1f\x8b");
}

/* NULL, with the fault set, if memory has run out. */
struct byte_stream *gzip_open(struct byte_stream *packed, uint64_t most);
void gzip_close(struct byte_stream *stream);
