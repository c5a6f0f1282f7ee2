/*
 * The serial step. Text is plain, which means lines and drawn grids, until a line begins another
 * syntax. That syntax then has the text to itself until it ends, and only finds where records are.
 */
#pragma once

#include "read/chars.h"
#include "read/drawn/grids.h"
#include "read/reading.h"

/* The text that is at hand and still to be read. PATTERN_BYTES more may be loaded after it. */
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
    bool after_records; /* the document has had some */
    bool stopped;       /* the rest of the document is not to be read */
    struct grids grids;
};

/* A line of plain text, or its start if it is too long. */
struct line {
    struct span text;
    struct span puzzle; /* its word that is a puzzle or was meant as one, if any */
};

enum beginning { BEGINS_NOT, BEGINS_HERE, BEGINS_MAYBE /* it takes more text to tell */ };

enum step {
    STEP_TAKEN,
    STEP_NEEDS_MORE,
    STEP_ENDS, /* the text is plain again */
};

/* The start of a document. */
struct head {
    const struct read_options *options;
    enum medium medium;
    struct span text; /* empty unless the medium is text */
    bool whole;       /* there is no more to see: the text has ended, or is over MAX_RECORD_BYTES */
};

/* More of the head must never change a yes or a no. A whole head gets one of the two. */
enum verdict { VERDICT_NO, VERDICT_YES, VERDICT_NEEDS_MORE };

struct syntax {
    size_t state_bytes; /* which start as zeros */
    /* The line is at the cursor. This is asked of every line, so it must be quick to say no. */
    enum beginning (*begins)(const struct scanner *scanner, const struct line *line);
    /*
     * Adds what it finds in a bounded stretch to scanner->out, and stops when that has no room.
     * In a text, the cursor is not empty. Any other document is taken from scanner->documents, a
     * step to a reading, until a step says STEP_ENDS.
     */
    enum step (*step)(struct scanner *scanner, void *state);
    /* At the syntax's end or the document's: finishes what is open, and frees. May be NULL. */
    void (*finish)(struct scanner *scanner, void *state);
    bool has_columns; /* or keys, for the settings to name */
    const char *name;
    unsigned media; /* a bit for each that it reads */
    enum verdict (*recognises)(const struct head *head);
};

extern const struct syntax brackets_syntax, progress_syntax, sheet_syntax, table_syntax, xml_syntax;
/* Ends with a NULL. The first that a line begins gets it. */
extern const struct syntax *const inner_syntaxes[];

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

/* Adds an error, after the grids whose rows are held. */
void scanner_reject(struct scanner *scanner, uint64_t line, enum form form, const char *cause);

#define TOO_LONG "the record is longer than 1 MiB"
