/* Results as text. A report is a beginning, its records in order, and an end. */
#pragma once

#include "base/turn.h"
#include "grid/piece.h"
#include "write/assembler.h"
#include "write/print_options.h"
#include "write/schema.h"
#include "write/warnings.h"

struct write_options {
    const struct format *format;
    struct print_options print;
    bool generated; /* the puzzles are new, and not the user's own */
};

struct report {
    const struct format *format; /* never format_auto */
    const struct write_options *options;
    const struct schema *schema;
    const void *task_state; /* whole by the end */
    struct outline outline;
    bool counted;    /* numbers of solutions are shown */
    bool is_default; /* nobody asked for the format, so a line may say more than its cells */
};

struct picture {
    struct text bytes;
    const char *refusal; /* NULL, or why it cannot be made; never freed */
    struct warnings warnings;
};

/* Any function may be NULL. A format has one of `records`, `draw` and `assembler`. */
struct format {
    const char *name, *extension;
    bool plain;            /* for people, with the totals at its end */
    bool heads_several;    /* must know at its first record whether there is a second */
    bool shows_whole_rows; /* a table's columns keep their order and their names */
    char opening; /* if set, it replaces the first byte, as `[` does the comma before a record */

    void (*begin)(const struct report *report, struct text *out);
    /* The piece's records from `from` to before `to`. Called on many threads at once. */
    void (*records)(const struct report *report, const struct piece *piece, size_t from, size_t to,
                    struct text *out);
    void (*end)(const struct report *report, const struct tally *tally, struct text *out);

    /* A picture is made whole, at the end. More records than so many are refused. */
    size_t most_drawn;
    size_t most_pages; /* 0 for no limit */
    const char *limit_in_words;
    const struct format *roomier; /* takes over at those limits, if nobody asked for this one */
    bool prefers_book_captions, has_title_page;
    /* Asked before any long work. Returns NULL, or why the format cannot be written. */
    const char *(*prepare)(void);
    /* Returns 0 or an errno value. */
    int (*draw)(const struct report *report, const struct records *records,
                const struct tally *tally, struct turn *turn, struct picture *picture);

    const struct assembler *assembler; /* for a file that is put together on the disk */
};

/* Ends with a NULL. */
extern const struct format *const formats[];
/* Those that are chosen by more than their names. */
extern const struct format format_auto, format_grid, format_line, format_csv;

/* The format itself, or for `auto` the one that suits the input's form. */
const struct format *format_for_form(const struct format *format, enum form form);
/* The format that matches a file of that kind; NULL if only text will do. */
const struct format *format_for_medium(enum medium medium);

/* Else they are a report's. */
static inline bool has_book_captions(const struct write_options *options)
{
    if (options->print.captions != CAPTIONS_AUTO)
        return options->print.captions == CAPTIONS_BOOK;
    return options->generated || options->format->prefers_book_captions;
}

/* A grid as one line, and nothing else. */
void write_bare_line(const struct report *report, const struct record *record, const uint8_t *cells,
                     struct text *out);
/* What follows the solution on a line, with the line's end. */
void write_verdict(const struct report *report, const struct record *record, struct text *out);
