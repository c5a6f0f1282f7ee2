/* Results as text. A report is a beginning, any number of pages in order, and an end. */
#pragma once

#include "base/text.h"
#include "grid/record.h"

enum format {
    FORMAT_AUTO,
    FORMAT_GRID,
    FORMAT_LINE,
    FORMAT_CSV,
    FORMAT_JSONL,
    FORMAT_HTML,
    FORMAT_SVG
};

/* By enum format, with a NULL after the last. */
extern const char *const format_names[];

struct report {
    enum format format; /* never FORMAT_AUTO */
    bool counted;       /* more than two solutions were asked for */
    bool several;       /* there is more than one record */
    bool several_files;
    bool rated;     /* records have fields for their ratings */
    bool hinted;    /* a message may be many lines of steps */
    bool concealed; /* solutions are not shown */
};

struct page {
    const struct record *records;
    size_t count;
    uint64_t first_index; /* from 1 */
    const char *file;
    bool starts_file;
};

struct tally {
    uint64_t records, by_status[STATUS_PENDING];
    nanos time;
};

enum format format_for_form(enum form form);
/* How many puzzles the format draws at most; 0 for a format of text. */
size_t format_pictures(enum format format);
const char *format_extension(enum format format);

void report_begin(const struct report *report, struct text *out);
void report_page(const struct report *report, const struct page *page, struct text *out);
void report_end(const struct report *report, const struct tally *tally, struct text *out);

/* For a format of pictures, in place of the above. The page has as many records as it draws. */
void report_pictures(const struct report *report, const struct page *page,
                     const struct tally *tally, struct text *out);

/* "2 puzzles: 1 unique, 1 error" */
void write_tally(const struct tally *tally, struct text *out);
/* A grid as one line, and nothing else. */
void write_bare_line(const struct record *record, const uint8_t *cells, struct text *out);
/* A grid as rows, with a blank line after. */
void write_rows(const struct record *record, const uint8_t *cells, struct text *out);
/* What follows the solution on a line, with the line's end. */
void write_verdict(const struct report *report, const struct record *record, struct text *out);
