#include "read/input/encoding.h"

#include <errno.h>
#include <magic.h>
#include <unicode/ucsdet.h>

#include "base/loader.h"
#include "read/chars.h"

#define ICU_FUNCTIONS(F) \
    F(ucsdet_open) F(ucsdet_setText) F(ucsdet_detect) F(ucsdet_getName) F(ucsdet_close)
DEFINE_LIBRARY(icu, "libicui18n.so." U_ICU_VERSION_SHORT, ICU_FUNCTIONS);

#define MAGIC_FUNCTIONS(F) F(magic_open) F(magic_load) F(magic_buffer) F(magic_close)
DEFINE_LIBRARY(magic, "libmagic.so.1", MAGIC_FUNCTIONS);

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
const char *encoding_of_8_bit_text(struct span sample, struct fault *fault)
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
