#include "read/input/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <magic.h>
#include <stdlib.h>
#include <unicode/ucsdet.h>

#include "base/loader.h"
#include "read/chars.h"

#define ICU_FUNCTIONS(F) \
    F(ucsdet_open) F(ucsdet_setText) F(ucsdet_detect) F(ucsdet_getName) F(ucsdet_close)
DEFINE_LIBRARY(icu, "libicui18n.so." U_ICU_VERSION_SHORT, ICU_FUNCTIONS);

#define MAGIC_FUNCTIONS(F) F(magic_open) F(magic_load) F(magic_buffer) F(magic_close)
DEFINE_LIBRARY(magic, "libmagic.so.1", MAGIC_FUNCTIONS);

#define REPLACEMENT "\xef\xbf\xbd"
enum { STRAY_BYTES = sizeof REPLACEMENT - 1 + 2, SAMPLE_BYTES = 512 };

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

static bool load(struct library *library, struct fault *fault)
{
    const char *failure = library_load(library);
    if (failure)
        fault_set(fault, "%s", failure);
    return !failure;
}

/* For UTF-16 and UTF-32, which only ICU knows without a mark. */
static const char *name_wide_text(struct span head, struct fault *fault)
{
    if (!load(&icu_library, fault))
        return NULL;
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

/* ICU and uchardet go by the statistics of languages, and so misname a few letters amid digits.
 * libmagic goes by what is valid. Its other names are all of Western text, which Windows extends.
 */
static const char *name_8_bit_text(struct span sample, struct fault *fault)
{
    if (!load(&magic_library, fault))
        return NULL;
    magic_t cookie = magic.magic_open(MAGIC_MIME_ENCODING);
    const char *found = cookie && magic.magic_load(cookie, "/dev/null") == 0 /* no patterns */
                            ? magic.magic_buffer(cookie, sample.data, sample.length)
                            : NULL;
    const char *name = !found ? NULL : strcmp(found, "utf-8") == 0 ? "UTF-8" : "WINDOWS-1252";
    if (!found)
        fault->error = ENOMEM;
    if (cookie)
        magic.magic_close(cookie);
    return name;
}

const char *encoding_of(struct span head, const char *setting, struct fault *fault)
{
    if (span_starts(head, "\xef\xbb\xbf"))
        return "UTF-8";
    const struct span start = peeked_start(head);
    const bool marked = span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff");
    if (!marked && setting[0])
        return setting;
    return marked || memchr(start.data, 0, start.length) ? name_wide_text(head, fault) : NULL;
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
    const char *name = encoding ? encoding : name_8_bit_text(take_sample(decoder), encoded->fault);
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
