/* The first stage: a file's bytes, decompressed and in UTF-8 (or whatever 8-bit code they had). */
#pragma once

#include <iconv.h>
#include <stdint.h>
#include <zlib.h>

#include "base/text.h"

struct source {
    int fd;
    uint64_t bytes_left;   /* of the limit on size, after decompression */
    uint64_t bytes_read;   /* from the file */
    int error;             /* an errno value: the system failed */
    const char *complaint; /* the file is at fault; nothing more can be read */

    bool sniffed_packing, sniffed_encoding, gzipped, between_members, wide;
    size_t unit; /* bytes in a code unit of a wide encoding */
    z_stream zip;
    iconv_t converter;
    struct text packed, encoded; /* input of `zip` and of `converter` */
};

/* What source.complaint points to when the limit on size is passed. */
extern const char source_too_large[];

void source_init(struct source *source, int fd, uint64_t max_bytes);
void source_close(struct source *source);
/* Reads up to `room` bytes, which must be 64 or more. Returns 0 at the end, or on an error or
 * complaint. */
size_t source_read(struct source *source, char *bytes, size_t room);
