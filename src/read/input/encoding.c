#include "read/input/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <magic.h>
#include <stdlib.h>
#include <unicode/ucsdet.h>

#include "base/loader.h"

#define ICU_FUNCTIONS(F) \
    F(ucsdet_open) F(ucsdet_setText) F(ucsdet_detect) F(ucsdet_getName) F(ucsdet_close)
DEFINE_LIBRARY(icu, "libicui18n.so." U_ICU_VERSION_SHORT, ICU_FUNCTIONS);

#define MAGIC_FUNCTIONS(F) F(magic_open) F(magic_load) F(magic_buffer) F(magic_close)
DEFINE_LIBRARY(magic, "libmagic.so.1", MAGIC_FUNCTIONS);

#define REPLACEMENT "\xef\xbf\xbd"
enum { STRAY_BYTES = sizeof REPLACEMENT - 1 };

static bool has_control(struct span text)
{
    for (size_t i = 0; i < text.length; i++)
        if ((uint8_t)text.data[i] < ' ' && !is_one_of(text.data[i], "\t\n\v\f\r\x1a\x1b"))
            return true;
    return false;
}

/* These two are written in printable characters, and yet are no text. */
static bool is_document(struct span head)
{
    return span_starts(head, "%PDF") || span_starts(head, "{\\rtf");
}

bool is_plain_text(struct span head)
{
    return !has_control((struct span){head.data, MIN(head.length, MOST_PEEKED)}) &&
           !is_document(head);
}

static const char *detect_encoding(struct span head, struct fault *fault)
{
    const char *failure = library_load(&icu_library);
    if (failure) {
        fault_set(fault, "%s", failure);
        return NULL;
    }
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = icu.ucsdet_open(&status);
    icu.ucsdet_setText(detector, head.data, (int32_t)head.length, &status);
    const UCharsetMatch *match = icu.ucsdet_detect(detector, &status);
    const char *name = match ? icu.ucsdet_getName(match, &status) : NULL;
    icu.ucsdet_close(detector);
    if (status == U_MEMORY_ALLOCATION_ERROR)
        fault->error = ENOMEM;
    return name;
}

/*
 * ICU names the text that has a mark or zero bytes, as UTF-16 has. No detector is asked about 8-bit
 * text, since it would go by a few letters amid the digits: of 15 puzzle files in Windows-1252 and
 * the same in UTF-8, ICU 72 misnamed 6, uchardet 7 and libmagic 3.
 */
const char *encoding_of(struct span head, const char *setting, struct fault *fault)
{
    if (span_starts(head, "\xef\xbb\xbf"))
        return NULL;
    const struct span start = peeked_start(head);
    const bool marked = span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff");
    if (!marked && setting[0])
        return setting;
    return marked || memchr(start.data, 0, start.length) ? detect_encoding(head, fault) : NULL;
}

bool describe_binary(struct span head, struct span decoded, struct text *description)
{
    const struct span start = peeked_start(decoded);
    const bool undecodable = decoded.data != head.data && span_has(start, REPLACEMENT);
    if (!has_control(start) && !undecodable && !is_document(head))
        return false;
    magic_t cookie = library_load(&magic_library) ? NULL : magic.magic_open(MAGIC_MIME_TYPE);
    const char *kind = cookie && magic.magic_load(cookie, NULL) == 0
                           ? magic.magic_buffer(cookie, head.data, head.length)
                           : NULL;
    text_add(description, "this is a binary file");
    if (kind && strcmp(kind, "application/octet-stream") != 0)
        text_format(description, " (%s)", kind);
    text_add(description, "; send the puzzles as text, CSV or xlsx, with 0 for a blank");
    if (cookie)
        magic.magic_close(cookie);
    return true;
}

struct decoder {
    struct byte_stream stream, *encoded;
    iconv_t converter;
    iconv_t strays; /* for the bytes that the first refuses; or NO_CONVERTER */
    size_t unit;    /* bytes to pass over where they make no sense */
    char *next;
    size_t left, room;
    char bytes[];
};

// NOLINTNEXTLINE(performance-no-int-to-ptr): iconv_open() fails so
#define NO_CONVERTER ((iconv_t)-1)

/* Returns how many bytes it has written. */
static size_t decode_stray(struct decoder *decoder, char *out)
{
    char *stray = decoder->next;
    size_t length = MIN(decoder->left, decoder->unit), room = STRAY_BYTES;
    decoder->next += length;
    decoder->left -= length;
    if (decoder->strays != NO_CONVERTER &&
        iconv(decoder->strays, &stray, &length, &out, &room) != (size_t)-1)
        return STRAY_BYTES - room;
    memcpy(out, REPLACEMENT, STRAY_BYTES);
    return STRAY_BYTES;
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
            const size_t written = decode_stray(decoder, out);
            out += written;
            room -= written;
        } else if (out == start && out > bytes) {
            break;
        } else if (out == start) {
            decoder->next = memmove(decoder->bytes, decoder->next, decoder->left);
            const size_t got = byte_stream_read(decoder->encoded, decoder->bytes + decoder->left,
                                                decoder->room - decoder->left);
            decoder->left += got;
            more = got > 0;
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
    const size_t room = MAX(taken.length, 32 << 10);
    struct decoder *decoder = malloc(sizeof *decoder + room);
    if (!decoder) {
        encoded->fault->error = ENOMEM;
        return NULL;
    }
    const char *name = encoding ? encoding : "UTF-8";
    *decoder = (struct decoder){
        .encoded = encoded,
        .converter = iconv_open("UTF-8", name),
        .strays = encoding ? NO_CONVERTER : iconv_open("UTF-8", "WINDOWS-1252"),
        .unit = strcasestr(name, "UTF-32")   ? 4
                : strcasestr(name, "UTF-16") ? 2
                                             : 1,
        .left = taken.length,
        .room = room,
    };
    decoder->next = memcpy(decoder->bytes, taken.data, taken.length);
    byte_stream_init(&decoder->stream, read_decoded, encoded->fault, UINT64_MAX);
    if (decoder->converter != NO_CONVERTER && (encoding || decoder->strays != NO_CONVERTER))
        return &decoder->stream;
    encoded->fault->error = errno;
    decoder_close(&decoder->stream);
    return NULL;
}

void decoder_close(struct byte_stream *stream)
{
    if (!stream)
        return;
    struct decoder *decoder = CONTAINER_OF(stream, struct decoder, stream);
    if (decoder->converter != NO_CONVERTER)
        (void)iconv_close(decoder->converter);
    if (decoder->strays != NO_CONVERTER)
        (void)iconv_close(decoder->strays);
    free(decoder);
}
