#include "read/input/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <magic.h>
#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include "base/loader.h"

// clang-format off
#define ICU_FUNCTIONS(F) \
    F(ucsdet_open) F(ucsdet_setText) F(ucsdet_detectAll) F(ucsdet_getName) \
    F(ucsdet_getConfidence) F(ucsdet_close) F(ucnv_detectUnicodeSignature)
// clang-format on
DEFINE_LIBRARY(icu, "libicui18n.so." U_ICU_VERSION_SHORT, ICU_FUNCTIONS);

#define MAGIC_FUNCTIONS(F) F(magic_open) F(magic_load) F(magic_buffer) F(magic_close)
DEFINE_LIBRARY(magic, "libmagic.so.1", MAGIC_FUNCTIONS);

enum { SAMPLE = 512 };

static size_t count_controls(struct span head)
{
    size_t controls = 0;
    for (size_t i = 0; i < MIN(head.length, SAMPLE); i++)
        controls += (uint8_t)head.data[i] < ' ' && !is_one_of(head.data[i], "\t\n\v\f\r\x1a\x1b");
    return controls;
}

/* These two are written in printable characters, and yet are no text. */
static bool is_document(struct span head)
{
    return span_starts(head, "%PDF") || span_starts(head, "{\\rtf");
}

bool is_plain_text(struct span head)
{
    return count_controls(head) == 0 && !is_document(head);
}

/* ICU's other guesses, between 8-bit codes, would rest on a few letters among the digits. */
static const char *detect_wide_encoding(struct span head, UErrorCode *status)
{
    enum { LEAST_CONFIDENCE = 60 }; /* of 100; it gives packed data and pictures up to 40 */
    int32_t count = 0;
    UCharsetDetector *detector = icu.ucsdet_open(status);
    icu.ucsdet_setText(detector, head.data, (int32_t)MIN(head.length, SAMPLE), status);
    const UCharsetMatch **matches = icu.ucsdet_detectAll(detector, &count, status);
    const char *wide = NULL;
    for (int32_t i = 0; U_SUCCESS(*status) && i < count && !wide; i++) { /* the best come first */
        const char *name = icu.ucsdet_getName(matches[i], status);
        if ((span_starts(span_of(name), "UTF-16") || span_starts(span_of(name), "UTF-32")) &&
            icu.ucsdet_getConfidence(matches[i], status) >= LEAST_CONFIDENCE)
            wide = name;
    }
    icu.ucsdet_close(detector);
    return wide;
}

const char *encoding_of(struct span head, const char *setting, struct fault *fault)
{
    if (!setting[0] && is_plain_text(head))
        return NULL;
    const char *failure = library_load(&icu_library);
    if (failure) {
        fault_set(fault, "%s", failure);
        return NULL;
    }
    UErrorCode status = U_ZERO_ERROR;
    const char *marked =
        icu.ucnv_detectUnicodeSignature(head.data, (int32_t)head.length, NULL, &status);
    const char *name = marked && encoding_is_known(marked) ? marked
                       : setting[0]                        ? setting
                                                           : detect_wide_encoding(head, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR)
        fault->error = ENOMEM;
    return name;
}

bool describe_binary(struct span head, struct text *description)
{
    /* Text may have a stray control character; other files have many. */
    if (20 * count_controls(head) <= MIN(head.length, SAMPLE) && !is_document(head))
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
    size_t left;
    char bytes[32 << 10];
};

static size_t read_decoded(struct byte_stream *stream, char *bytes, size_t room)
{
    struct decoder *decoder = CONTAINER_OF(stream, struct decoder, stream);
    char *out = bytes;
    for (bool more = true; more || decoder->left;) {
        const bool stopped =
            iconv(decoder->converter, &decoder->next, &decoder->left, &out, &room) == (size_t)-1;
        if (out > bytes)
            break;
        if (stopped && (errno == EILSEQ || !more)) {
            const size_t bad = MIN(decoder->left, decoder->unit);
            decoder->next += bad;
            decoder->left -= bad;
            out = mempcpy(out, "\xef\xbf\xbd", 3);
            break;
        }
        decoder->next = memmove(decoder->bytes, decoder->next, decoder->left);
        const size_t got = byte_stream_read(decoder->encoded, decoder->bytes + decoder->left,
                                            sizeof decoder->bytes - decoder->left);
        decoder->left += got;
        more = got > 0;
    }
    return (size_t)(out - bytes);
}

bool encoding_is_known(const char *name)
{
    iconv_t converter = iconv_open("UTF-8", name);
    return (intptr_t)converter != -1 && iconv_close(converter) == 0;
}

struct byte_stream *decoder_open(struct byte_stream *encoded, const char *encoding)
{
    struct decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder || (intptr_t)(decoder->converter = iconv_open("UTF-8", encoding)) == -1) {
        encoded->fault->error = errno;
        free(decoder);
        return NULL;
    }
    decoder->encoded = encoded;
    decoder->next = decoder->bytes;
    decoder->unit = strcasestr(encoding, "UTF-32") ? 4 : strcasestr(encoding, "UTF-16") ? 2 : 1;
    byte_stream_init(&decoder->stream, read_decoded, encoded->fault, UINT64_MAX);
    return &decoder->stream;
}

void decoder_close(struct byte_stream *stream)
{
    if (!stream)
        return;
    struct decoder *decoder = CONTAINER_OF(stream, struct decoder, stream);
    (void)iconv_close(decoder->converter);
    free(decoder);
}
