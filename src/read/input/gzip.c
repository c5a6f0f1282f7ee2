#include "read/input/gzip.h"

#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/loader.h"

#define ZLIB_FUNCTIONS(F) F(inflateInit2_) F(inflate) F(inflateReset) F(inflateEnd)
DEFINE_LIBRARY(zlib, "libz.so.1", ZLIB_FUNCTIONS);

struct gzip {
    struct byte_stream stream, *packed;
    z_stream zip;
    bool between_members;
    char bytes[32 << 10];
};

static size_t read_gzip(struct byte_stream *stream, char *bytes, size_t room)
{
    struct gzip *gzip = CONTAINER_OF(stream, struct gzip, stream);
    z_stream *zip = &gzip->zip;
    zip->next_out = (Bytef *)bytes;
    zip->avail_out = (uInt)room;
    while (zip->avail_out == room && !has_fault(stream->fault)) {
        if (gzip->between_members && zip->avail_in && *zip->next_in == 0) { /* tapes pad so */
            zip->next_in++;
            zip->avail_in--;
            continue;
        }
        int code = zlib.inflate(zip, Z_NO_FLUSH);
        if (code == Z_BUF_ERROR) {
            zip->next_in = (Bytef *)gzip->bytes;
            zip->avail_in = (uInt)byte_stream_read(gzip->packed, gzip->bytes, sizeof gzip->bytes);
            if (zip->avail_in)
                continue;
            if (!gzip->between_members)
                fault_set(stream->fault, "the gzip data ends too soon: the file is truncated");
            break;
        }
        gzip->between_members = code == Z_STREAM_END;
        if (gzip->between_members)
            code = zlib.inflateReset(zip);
        if (code == Z_MEM_ERROR)
            stream->fault->error = ENOMEM;
        else if (code != Z_OK)
            fault_set(stream->fault, "the gzip data is damaged");
    }
    return room - zip->avail_out;
}

struct byte_stream *gzip_open(struct byte_stream *packed, uint64_t most)
{
    enum { GZIP_WINDOW = 16 + MAX_WBITS };
    const char *failure = library_load(&zlib_library);
    if (failure) {
        fault_set(packed->fault, "%s", failure);
        return NULL;
    }
    struct gzip *gzip = calloc(1, sizeof *gzip);
    if (!gzip || zlib.inflateInit2(&gzip->zip, GZIP_WINDOW) != Z_OK) {
        packed->fault->error = ENOMEM;
        free(gzip);
        return NULL;
    }
    gzip->packed = packed;
    byte_stream_init(&gzip->stream, read_gzip, packed->fault, most);
    return &gzip->stream;
}

void gzip_close(struct byte_stream *stream)
{
    if (!stream)
        return;
    struct gzip *gzip = CONTAINER_OF(stream, struct gzip, stream);
    (void)zlib.inflateEnd(&gzip->zip);
    free(gzip);
}
