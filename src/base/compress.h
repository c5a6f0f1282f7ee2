/* Writes gzip or zstd to a descriptor. The calls that can fail return 0 or an errno value. */
#pragma once

#include "base/span.h"

enum compression { COMPRESSION_GZIP, COMPRESSION_ZSTD };

struct compressor;

/* Gives ELIBACC if libarchive is not installed. The descriptor stays the caller's to close. */
int compressor_open(int fd, enum compression compression, struct compressor **opened);
int compressor_write(struct compressor *compressor, struct span bytes);
/* Writes what is held back and the stream's end. Nothing may be written after it. */
int compressor_finish(struct compressor *compressor);
/* A stream that has not been finished is left without its end, so that it cannot pass for whole. */
void compressor_free(struct compressor *compressor);
