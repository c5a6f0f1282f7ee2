/* Results for a descriptor, in a format that is settled once the input has shown its form. */
#pragma once

#include "job/destination.h"
#include "job/sink.h"
#include "write/format.h"

/*
 * The report's options are copied. The descriptor stays open, and must stand at the checkpoint's
 * `output_bytes`. With `lists`, every solution is written, in the line format. NULL if memory has
 * run out.
 */
struct sink *result_sink_create(struct destination output, const struct report *report, bool lists,
                                const struct checkpoint *resume);

/* ---- For text_sink.c and whole_sink.c, each of which serves one kind of format ---- */

struct result_sink {
    struct sink sink;
    struct write_options options;
    struct report report;
    struct destination output;

    /* For a format of text. */
    uint64_t written;
    struct text held_back;
    struct checkpoint with_held_back; /* is reached once that has been written */

    /* For a format that is made whole. It reaches no checkpoint, so its job starts again. */
    struct records kept;         /* if it is drawn */
    size_t diagrams;             /* that those records have */
    struct assembly *assembly;   /* if it is assembled */
    bool matches_input;          /* it was chosen for the kind of file that came in */
    struct report failure;       /* in text; is used instead if then no record is a puzzle */
    struct text failure_in_text; /* of the records so far, while none has been one */
};

static inline struct result_sink *result_sink_of(struct sink *sink)
{
    return CONTAINER_OF(sink, struct result_sink, sink);
}

/* Each sets the sink's steps. */
void text_sink_begin(struct result_sink *text);
void whole_sink_begin(struct result_sink *out);
/* The step `list`. */
int text_sink_list(struct sink *sink, const struct record *record, const uint8_t *solution);
