/*
 * The serial step. A syntax recognises a document by its head, and then has all of it: it cuts the
 * text into passages, which any thread can parse.
 */
#pragma once

#include "read/chars.h"
#include "read/drawn/grids.h"
#include "read/reading.h"

enum { CURSOR_SLACK = 128 };

/* The text that is at hand and still to be read. CURSOR_SLACK bytes more may be loaded after it. */
struct cursor {
    struct span rest;
    uint64_t line;
    bool final;    /* nothing follows it */
    bool after_cr; /* it has ended in a CR, so an LF that follows ends no line */
    bool skipping; /* the rest of a line */
};

struct documents;

struct scanner {
    const struct read_options *options;
    struct documents *documents; /* for a document that is no text, and so has no cursor */
    struct cursor cursor;
    struct reading *out;
    bool has_columns; /* or keys, for the settings to name */
    bool stopped;     /* the rest of the document is not to be read */
    struct grids grids;
};

enum step {
    STEP_TAKEN,
    STEP_NEEDS_MORE,
    STEP_ENDS, /* a document that is no text, or a literal within one */
};

/* The start of a document. */
struct head {
    const struct read_options *options;
    enum medium medium;
    struct span text; /* empty unless the medium is text */
    bool whole;       /* there is no more to see: the text has ended, or is over MAX_RECORD_BYTES */
    struct span line; /* the text's first, for a syntax that has columns */
    struct records *scratch; /* for its memory */
};

/* More of the head must never change a yes or a no. A whole head gets one of the two. */
enum verdict { VERDICT_NO, VERDICT_YES, VERDICT_NEEDS_MORE };

struct syntax {
    const char *name;
    unsigned media;     /* a bit for each that it reads */
    bool has_columns;   /* so it is asked of each line of a head, since titles may come first */
    enum form form;     /* of an error that ends the document */
    size_t state_bytes; /* which start as zeros */
    enum verdict (*recognises)(const struct head *head);
    /*
     * Adds what it finds in a bounded stretch to scanner->out, and stops when that has no room.
     * In a text, the cursor is not empty. Any other document is taken from scanner->documents, a
     * step to a reading, until a step says STEP_ENDS.
     */
    enum step (*step)(struct scanner *scanner, void *state);
    /* At the document's end: finishes what is open, and frees. */
    void (*finish)(struct scanner *scanner, void *state);
};

extern const struct syntax json_syntax, picture_syntax, sheet_syntax, table_syntax, text_syntax,
    workbook_syntax, xml_syntax;

/* For a step that takes many lines: false once it must return. */
static inline bool scanner_goes_on(const struct scanner *scanner)
{
    return scanner->cursor.rest.length && !scanner->cursor.skipping && !scanner->stopped &&
           reading_room(scanner->out) && !scanner->out->finished.failed;
}

/* Moves the cursor to `end`, which is at a line's end or the text's, and past that line end. */
static inline void cursor_pass_line(struct cursor *cursor, const char *end)
{
    struct span rest = span_between(end, span_end(cursor->rest));
    if (rest.length) {
        cursor->line++;
        cursor->after_cr = *end == '\r' && rest.length == 1;
        rest = span_after(rest, span_starts(rest, "\r\n") ? 2 : 1);
    }
    cursor->rest = rest;
}

/* The line at the cursor, or its start if that is over MAX_RECORD_BYTES long. False if it takes
 * more text to tell. */
bool cursor_line(const struct cursor *cursor, struct span *line);

/* True for a declaration, and for the roots of the formats that we know. */
bool starts_xml(struct span text);

/* Adds an error, after the grids whose rows are held. */
struct record *scanner_reject(struct scanner *scanner, uint64_t line, enum form form,
                              const char *cause);

#define TOO_LONG "the record is longer than 1 MiB"
#define IN_ANOTHER_SYNTAX "and a file has one syntax; put it in a file of its own"
