#include "cli/cut_short.h"

#include <unistd.h>

#include "read/reader.h"

enum { MOST_BYTES = 256 << 10, HEAD_BYTES = 512 };

/* Archives and workbooks have a NUL near their start, and so has UTF-16, after its mark. */
static bool is_text(int fd)
{
    char bytes[HEAD_BYTES];
    const ssize_t got = pread(fd, bytes, sizeof bytes, 0);
    const struct span head = {bytes, (size_t)MAX(got, 0)};
    return span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff") ||
           !memchr(head.data, '\0', head.length);
}

/* Also true if there is no record yet, but only a title, a header, a border or a few cells. */
static bool last_record_is_cut_short(struct reader *reader)
{
    enum { MOST_READINGS = 8 }; /* a small file that needs more is packed */
    struct reading reading = {0};
    struct records records = {0};
    bool cut_short = true;
    for (int left = MOST_READINGS;
         left && !reader_at_end(reader) && reader_find(reader, &reading, NULL) == 0; left--) {
        records_clear(&records);
        reading_parse(&reading, &records);
        if (records.count)
            cut_short = records.items[records.count - 1].origin.flaw == FLAW_CUT_SHORT;
    }
    records_free(&records);
    reading_free(&reading);
    return cut_short && reader_at_end(reader);
}

bool file_is_cut_short(int fd, uint64_t size, const struct read_options *options)
{
    struct read_options light = *options;
    light.stays_light = true; /* some pictures pass for text */
    struct reader *reader = size <= MOST_BYTES && is_text(fd) ? reader_create(fd, &light) : NULL;
    if (!reader)
        return false;
    const bool cut_short = last_record_is_cut_short(reader);
    reader_destroy(reader);
    return cut_short;
}
