#include "read/picture/signature.h"

#include "base/macros.h"

/* A '?' stands for any byte. None of them starts a text that someone might write. */
#define SIGNATURE(bytes, kind)         \
    {                                  \
        bytes, sizeof(bytes) - 1, kind \
    }
static const struct signature {
    char bytes[15];
    uint8_t length;
    enum picture_kind kind;
} signatures[] = {
    SIGNATURE("\xFF\xD8\xFF", PICTURE_RASTER), SIGNATURE("\x89PNG", PICTURE_RASTER),
    SIGNATURE("RIFF????WEBP", PICTURE_RASTER), SIGNATURE("II*\0", PICTURE_TIFF),
    SIGNATURE("II+\0", PICTURE_TIFF),          SIGNATURE("MM\0*", PICTURE_TIFF),
    SIGNATURE("MM\0+", PICTURE_TIFF),          SIGNATURE("BM????\0\0\0\0", PICTURE_RASTER),
    SIGNATURE("GIF87a", PICTURE_RASTER),       SIGNATURE("GIF89a", PICTURE_RASTER),
    SIGNATURE("\0???ftyphei", PICTURE_HEIF),   SIGNATURE("\0???ftypmif1", PICTURE_HEIF),
    SIGNATURE("\0???ftypavif", PICTURE_HEIF),
};

static bool matches(const struct signature *signature, struct span head)
{
    for (size_t i = 0; i < signature->length; i++)
        if (i >= head.length || (signature->bytes[i] != '?' && signature->bytes[i] != head.data[i]))
            return false;
    return true;
}

/* The next number of a PNM's header, past spaces and comments; 0 if something else comes. */
static unsigned next_number(struct span *rest)
{
    enum { MOST_DIGITS = 6 };
    size_t i = 0;
    for (bool comment = false; i < rest->length; i++) {
        comment = rest->data[i] == '#' || (comment && rest->data[i] != '\n');
        if (!comment && !is_one_of(rest->data[i], " \t\r\n"))
            break;
    }
    unsigned number = 0, digits = 0;
    for (; i < rest->length && rest->data[i] >= '0' && rest->data[i] <= '9'; i++, digits++)
        number = 10 * number + (unsigned)(rest->data[i] - '0');
    *rest = span_after(*rest, i);
    return digits <= MOST_DIGITS ? number : 0;
}

/* "P1" may as well be the name of a puzzle. So a width and a height must follow on one line, larger
 * than a cell's value, and then no third group of three digits such as a grid's row would have. */
static bool is_pnm(struct span head)
{
    enum { LEAST_SIDE = 37 };
    if (head.length < 3 || head.data[0] != 'P' || head.data[1] < '1' || head.data[1] > '6')
        return false;
    struct span rest = span_after(head, 2);
    const unsigned width = next_number(&rest);
    const unsigned height = span_starts(rest, " ") ? next_number(&rest) : 0;
    return MIN(width, height) >= LEAST_SIDE &&
           (!span_starts(rest, " ") || span_starts(rest, " 255") || span_starts(rest, " 65535"));
}

/* Web servers often send a byte order mark or a blank line first, and viewers put up with that. */
static bool is_pdf(struct span head)
{
    enum { MOST_PASSED = 32 };
    size_t i = 0;
    while (i < MIN(head.length, MOST_PASSED) && is_one_of(head.data[i], "\xEF\xBB\xBF \t\r\n"))
        i++;
    return span_starts(span_after(head, i), "%PDF-");
}

enum picture_kind picture_kind_of(struct span head)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (matches(&signatures[i], head))
            return signatures[i].kind;
    return is_pdf(head) ? PICTURE_PDF : is_pnm(head) ? PICTURE_RASTER : NO_PICTURE;
}
