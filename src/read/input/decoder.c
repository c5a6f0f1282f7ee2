#include "read/input/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

#include "read/chars.h"
#include "read/input/encoding.h"

enum { STRAY_BYTES = sizeof REPLACEMENT - 1 + 2, SAMPLE_BYTES = 512 };

struct decoder {
    struct byte_stream stream, *encoded;
    iconv_t converter;
    size_t unit; /* bytes to pass over where they make no sense */
    char *next;
    size_t left, room;
    char bytes[];
};

// NOLINTNEXTLINE(performance-no-int-to-ptr): iconv_open() fails so
#define NO_CONVERTER ((iconv_t)-1)

/* The byte's value keeps ids apart that differ only there. */
static void replace_stray(struct decoder *decoder, char *out)
{
    static const char digits[] = "0123456789ABCDEF";
    const uint8_t byte = (uint8_t)*decoder->next;
    const size_t length = MIN(decoder->left, decoder->unit);
    out = mempcpy(out, REPLACEMENT, sizeof REPLACEMENT - 1);
    out[0] = digits[byte >> 4];
    out[1] = digits[byte & 15];
    decoder->next += length;
    decoder->left -= length;
}

/* False at the end. */
static bool refill(struct decoder *decoder)
{
    decoder->next = memmove(decoder->bytes, decoder->next, decoder->left);
    const size_t got = byte_stream_read(decoder->encoded, decoder->bytes + decoder->left,
                                        decoder->room - decoder->left);
    decoder->left += got;
    return got > 0;
}

/* From the first byte that is not ASCII to its line's end, however the bytes arrive. */
static struct span take_sample(struct decoder *decoder)
{
    size_t start = 0;
    while (start < decoder->left && (uint8_t)decoder->bytes[start] < 0x80)
        start++;
    for (bool more = true;; more = refill(decoder)) {
        const struct span sample = {decoder->bytes + start,
                                    MIN(decoder->left - start, SAMPLE_BYTES)};
        const char *end = find_line_end(sample);
        if (end || !more || sample.length == SAMPLE_BYTES)
            return end ? span_between(sample.data, end + 1) : sample;
    }
}

static size_t read_decoded(struct byte_stream *stream, char *bytes, size_t room)
{
    struct decoder *decoder = CONTAINER_OF(stream, struct decoder, stream);
    char *out = bytes;
    for (bool more = true; (more || decoder->left) && room >= STRAY_BYTES;) {
        const char *const start = out;
        const bool stopped =
            iconv(decoder->converter, &decoder->next, &decoder->left, &out, &room) == (size_t)-1;
        if (stopped && out == start && errno != E2BIG && (errno == EILSEQ || !more)) {
            replace_stray(decoder, out);
            out += STRAY_BYTES;
            room -= STRAY_BYTES;
        } else if (out == start && out > bytes) {
            break;
        } else if (out == start) {
            more = refill(decoder);
        }
    }
    return (size_t)(out - bytes);
}

bool encoding_is_known(const char *name)
{
    iconv_t converter = iconv_open("UTF-8", name);
    return converter != NO_CONVERTER && iconv_close(converter) == 0;
}

struct byte_stream *decoder_open(struct byte_stream *encoded, const char *encoding,
                                 struct span taken)
{
    const size_t room = MAX(taken.length + SAMPLE_BYTES, 32 << 10);
    struct decoder *decoder = malloc(sizeof *decoder + room);
    if (!decoder) {
        encoded->fault->error = ENOMEM;
        return NULL;
    }
    *decoder = (struct decoder){.encoded = encoded, .left = taken.length, .room = room};
    decoder->next = memcpy(decoder->bytes, taken.data, taken.length);
    const char *name =
        encoding ? encoding : encoding_of_8_bit_text(take_sample(decoder), encoded->fault);
    if (name && (decoder->converter = iconv_open("UTF-8", name)) != NO_CONVERTER) {
        decoder->unit = strcasestr(name, "UTF-32") ? 4 : strcasestr(name, "UTF-16") ? 2 : 1;
        byte_stream_init(&decoder->stream, read_decoded, encoded->fault, UINT64_MAX);
        return &decoder->stream;
    }
    if (name && errno == EINVAL)
        fault_set(encoded->fault, "this seems to be a binary file, or text in %s", name);
    else if (name)
        encoded->fault->error = errno;
    free(decoder);
    return NULL;
}

void decoder_close(struct byte_stream *stream)
{
    if (!stream)
        return;
    struct decoder *decoder = CONTAINER_OF(stream, struct decoder, stream);
    (void)iconv_close(decoder->converter);
    free(decoder);
}
