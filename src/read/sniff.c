#include "read/sniff.h"

#include "base/macros.h"

#define PICTURE(kind) "this is a " kind " picture; type the grid as text, with 0 for a blank"
#define ARCHIVE(kind) "this is " kind " archive; unpack it and send the text files (gzip is read)"

static bool has_at(struct span head, size_t offset, const char *bytes, size_t length)
{
    return head.length >= offset + length && memcmp(head.data + offset, bytes, length) == 0;
}

const char *sniff_wide_encoding(struct span head, size_t *unit)
{
    *unit = 4;
    if (has_at(head, 0, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (has_at(head, 0, "\0\0\xfe\xff", 4))
        return "UTF-32BE";

    /* Without a mark, ASCII shows as a zero in every second byte. */
    size_t little = 0, big = 0;
    const size_t units = MIN(head.length / 2, 64);
    for (size_t i = 0; i < units; i++) {
        little += head.data[2 * i] && !head.data[2 * i + 1];
        big += !head.data[2 * i] && head.data[2 * i + 1];
    }
    *unit = 2;
    if (span_starts(head, "\xff\xfe"))
        return "UTF-16LE";
    if (span_starts(head, "\xfe\xff") || 4 * big > 3 * units)
        return "UTF-16BE";
    return 4 * little > 3 * units ? "UTF-16LE" : NULL;
}

/* Text may have a stray control character; binary data has many, and early. */
static bool is_binary(struct span head)
{
    enum { SAMPLE = 512, EARLY = 80 };
    const size_t length = MIN(head.length, SAMPLE);
    size_t controls = 0;
    for (size_t i = 0; i < length && (controls || i < EARLY); i++)
        controls += (uint8_t)head.data[i] < ' ' && !is_one_of(head.data[i], "\t\n\v\f\r\x1a\x1b");
    return 20 * controls > length;
}

const char *sniff_foreign_file(struct span head)
{
    static const struct {
        size_t offset;
        const char *signature, *complaint;
    } kinds[] = {
        {0, "\x89PNG", PICTURE("PNG")},
        {0, "\xff\xd8\xff", PICTURE("JPEG")},
        {0, "GIF87a", PICTURE("GIF")},
        {0, "GIF89a", PICTURE("GIF")},
        {8, "WEBP", PICTURE("WebP")},
        {4, "ftyphei", PICTURE("HEIC")},
        {0, "%PDF-", "this is a PDF document; type or paste the grids into a text file"},
        {0, "{\\rtf", "this is an RTF document; save it as plain text"},
        {0, "PK\x03\x04",
         "this is an xlsx or other office file, or a zip archive; save it as CSV or text, or "
         "unpack it"},
        {0, "\xd0\xcf\x11\xe0", "this is an xls or doc file; save it as CSV or text"},
        {0, "PAR1", "this is a Parquet table; export it as CSV"},
        {0, "\x93NUMPY", "this is a binary NumPy array; write it as text with numpy.savetxt"},
        {0,
         "\xfd"
         "7zXZ",
         ARCHIVE("an xz")},
        {0, "\x28\xb5\x2f\xfd", ARCHIVE("a zstd")},
        {4, "1AY&SY", ARCHIVE("a bzip2")},
        {0, "7z\xbc\xaf", ARCHIVE("a 7z")},
        {257, "ustar", ARCHIVE("a tar")},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_at(head, kinds[i].offset, kinds[i].signature, strlen(kinds[i].signature)))
            return kinds[i].complaint;
    return is_binary(head) ? "this is a binary file; send the puzzles as text or CSV" : NULL;
}
