#include "read/source.h"

#include <errno.h>
#include <unistd.h>

#include "read/sniff.h"

enum { STEP = 32 << 10, SNIFFED_BYTES = 8 };

const char source_too_large[] =
    "the input is larger than max_file_size; split it, or raise that setting";

typedef size_t stage(struct source *source, char *bytes, size_t room);

void source_init(struct source *source, int fd, uint64_t max_bytes)
{
    *source = (struct source){.fd = fd, .bytes_left = max_bytes};
}

void source_close(struct source *source)
{
    if (source->gzipped)
        (void)inflateEnd(&source->zip);
    if (source->wide)
        (void)iconv_close(source->converter);
    text_free(&source->packed);
    text_free(&source->encoded);
}

static bool has_failed(const struct source *source)
{
    return source->error || source->complaint;
}

static size_t read_raw(struct source *source, char *bytes, size_t room)
{
    const ssize_t got = TEMP_FAILURE_RETRY(read(source->fd, bytes, room));
    if (got < 0) {
        source->error = errno;
        return 0;
    }
    source->bytes_read += (uint64_t)got;
    return (size_t)got;
}

/* A pipe may deliver even a file's signature in pieces. */
static struct span read_head(struct source *source, stage *earlier, char *bytes, size_t room)
{
    size_t length = 0;
    for (size_t got = 1; got && length < SNIFFED_BYTES; length += got)
        got = earlier(source, bytes + length, room - length);
    return (struct span){bytes, length};
}

/* Appends to `buffer` from the earlier stage; false if nothing came. */
static bool refill(struct source *source, stage *earlier, struct text *buffer)
{
    char *end = text_reserve(buffer, STEP);
    if (buffer->failed) {
        source->error = ENOMEM;
        return false;
    }
    const size_t got = earlier(source, end, STEP);
    buffer->length += got;
    return got > 0;
}

static void offer_packed(struct source *source)
{
    source->zip.next_in = (Bytef *)source->packed.data;
    source->zip.avail_in = (uInt)source->packed.length;
    source->packed.length = 0;
}

static size_t read_gzip(struct source *source, char *bytes, size_t room)
{
    z_stream *zip = &source->zip;
    zip->next_out = (Bytef *)bytes;
    zip->avail_out = (uInt)room;
    while (zip->avail_out == room && !has_failed(source)) {
        if (zip->avail_in == 0) {
            if (!refill(source, read_raw, &source->packed))
                break;
            offer_packed(source);
        }
        if (source->between_members && *zip->next_in == 0) { /* tapes pad with zeros */
            zip->next_in++;
            zip->avail_in--;
            continue;
        }
        int code = inflate(zip, Z_NO_FLUSH);
        source->between_members = code == Z_STREAM_END;
        if (source->between_members)
            code = inflateReset(zip);
        if (code == Z_MEM_ERROR)
            source->error = ENOMEM;
        else if (code != Z_OK)
            source->complaint = "the gzip data is damaged";
    }
    if (zip->avail_out == room && !source->between_members && !has_failed(source))
        source->complaint = "the gzip data ends too soon: the file is truncated";
    return room - zip->avail_out;
}

static size_t sniff_packing(struct source *source, char *bytes, size_t room)
{
    enum { GZIP_WINDOW = 16 + MAX_WBITS };
    source->sniffed_packing = true;
    const struct span head = read_head(source, read_raw, bytes, room);
    if (!span_starts(head, "\x1f\x8b"))
        return head.length;
    text_add_span(&source->packed, head);
    source->gzipped = !source->packed.failed && inflateInit2(&source->zip, GZIP_WINDOW) == Z_OK;
    if (!source->gzipped) {
        source->error = ENOMEM;
        return 0;
    }
    offer_packed(source);
    return read_gzip(source, bytes, room);
}

static size_t read_unpacked(struct source *source, char *bytes, size_t room)
{
    if (has_failed(source))
        return 0;
    stage *unpack = !source->sniffed_packing ? sniff_packing
                    : source->gzipped        ? read_gzip
                                             : read_raw;
    size_t got = unpack(source, bytes, room);
    if (got > source->bytes_left) {
        got = source->bytes_left;
        source->complaint = source_too_large;
    }
    source->bytes_left -= got;
    return got;
}

static size_t read_wide(struct source *source, char *bytes, size_t room)
{
    struct text *encoded = &source->encoded;
    char *out = bytes;
    for (bool more = true; out == bytes && (more || encoded->length);) {
        char *in = encoded->data;
        size_t left = encoded->length;
        const bool stopped = iconv(source->converter, &in, &left, &out, &room) == (size_t)-1;
        if (out == bytes && stopped && (errno == EILSEQ || !more)) {
            const size_t bad = MIN(left, source->unit);
            in += bad;
            left -= bad;
            *bytes = '?';
            out++;
        }
        memmove(encoded->data, in, left);
        encoded->length = left;
        if (out == bytes)
            more = refill(source, read_unpacked, encoded);
    }
    return (size_t)(out - bytes);
}

static size_t sniff_encoding(struct source *source, char *bytes, size_t room)
{
    source->sniffed_encoding = true;
    const struct span head = read_head(source, read_unpacked, bytes, room);
    const char *encoding = sniff_wide_encoding(head, &source->unit);
    if (!encoding) {
        const char *complaint = sniff_foreign_file(head);
        if (complaint)
            source->complaint = complaint;
        return complaint ? 0 : head.length;
    }
    text_add_span(&source->encoded, head);
    source->converter = iconv_open("UTF-8", encoding);
    source->wide = (intptr_t)source->converter != -1;
    if (source->wide && !source->encoded.failed)
        return read_wide(source, bytes, room);
    source->error = source->wide ? ENOMEM : errno;
    return 0;
}

size_t source_read(struct source *source, char *bytes, size_t room)
{
    if (!source->sniffed_encoding)
        return sniff_encoding(source, bytes, room);
    if (source->error)
        return 0;
    return source->wide ? read_wide(source, bytes, room) : read_unpacked(source, bytes, room);
}
