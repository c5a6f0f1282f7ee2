/*
 * What the serial step hands to the parallel one: some text, and where in it the records are.
 * A passage is text that can be parsed by itself, into any number of records. What takes the lines
 * about it to understand, as a drawn grid does, has been made a record already.
 */
#pragma once

#include "read/entry.h"

/* One thread's state while it parses a reading. */
struct parser {
    struct entry_reader entries;
    struct tree tree; /* kept from one passage to the next, for its memory */
};

struct passage {
    void (*parse)(struct parser *parser, const struct passage *passage);
    struct span text; /* parse() may overwrite it, and records may point into it */
    uint64_t line;
    const void *context; /* for parse() */
    size_t finished_before;
};

struct reading {
    const struct read_options *options;
    struct text text;
    struct passage *passages;
    size_t count, capacity;
    size_t expected; /* records from the passages, roughly */
    struct records finished;
    const struct part *part; /* the document's, for the records that have none of their own */
    enum medium medium;
    struct grading grading;
    bool ends_mid_line; /* it is its document's last, and that has no line end */
};

void reading_grow(struct reading *reading);

static inline void reading_add(struct reading *reading, struct passage passage)
{
    if (reading->count == reading->capacity)
        reading_grow(reading);
    passage.finished_before = reading->finished.count;
    if (reading->count < reading->capacity)
        reading->passages[reading->count++] = passage;
    reading->expected++;
}

/* For how many more records. */
static inline size_t reading_room(const struct reading *reading)
{
    enum { MOST_RECORDS = 2048 };
    return MOST_RECORDS - MIN(reading->expected + reading->finished.count, MOST_RECORDS);
}

static inline bool reading_is_empty(const struct reading *reading)
{
    return reading->count + reading->finished.count == 0;
}

/* Gives it that part, and names the part in an error's message. */
void record_place(struct record *record, const struct part *place);

/* Adds its records to `out`, in order; a second call adds none. They point into the reading, and
 * last until it is used again. If memory runs out, out->failed says so. */
void reading_parse(struct reading *reading, struct records *out);
void reading_clear(struct reading *reading);
void reading_free(struct reading *reading);
