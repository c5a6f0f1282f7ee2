#include "job/picture_sink.h"

#include <errno.h>

#include "write/walk_through.h"

enum { MOST_DIAGRAMS = 10000 };

struct picture_sink {
    struct sink sink;
    struct write_options options;
    struct report report;
    struct destination output;
    struct records kept;
    size_t diagrams; /* that they have */
};

static struct picture_sink *picture_of(struct sink *sink)
{
    return CONTAINER_OF(sink, struct picture_sink, sink);
}

static void begin(struct sink *sink, const struct outline *outline, const void *task_state)
{
    picture_of(sink)->report.outline = *outline;
    picture_of(sink)->report.task_state = task_state;
}

static int refuse(struct sink *sink, const char *why)
{
    sink->failure = why;
    sink->refuses = true;
    return ENOTSUP;
}

/* A copy has none of the task's details, so what they have to say becomes its message. */
static int keep(struct sink *sink, struct delivery *delivery, const struct checkpoint *after)
{
    const struct format *format = sink->format;
    const char *obstacle = format->prepare ? format->prepare() : NULL;
    if (obstacle)
        return refuse(sink, obstacle);
    if (after->tally.records > format->most_drawn)
        return refuse(sink, format->limit_in_words);
    struct picture_sink *picture = picture_of(sink);
    const struct schema *schema = picture->report.schema;
    struct records *kept = &picture->kept;
    for (size_t i = delivery->from; i < delivery->to; i++) {
        struct record record = delivery->piece->records.items[i];
        const char *note = schema->note ? schema->note(&record) : NULL;
        if (note)
            record.result.message = (char *)note;
        const struct diagrams diagrams =
            schema->diagrams ? schema->diagrams(&record) : (struct diagrams){0};
        if ((picture->diagrams += diagrams.count) > MOST_DIAGRAMS)
            return refuse(sink,
                          "a picture holds at most 10000 steps; use a format of text for more");
        keep_diagrams(kept, records_add_copy(kept, &record), diagrams);
    }
    return kept->failed ? ENOMEM : 0;
}

static int draw(struct sink *sink, const struct tally *tally, struct turn *turn)
{
    struct picture_sink *picture = picture_of(sink);
    struct picture drawn = {0};
    int error = sink->format->draw(&picture->report, &picture->kept, tally, turn, &drawn);
    if (!error && drawn.bytes.failed)
        error = ENOMEM;
    if (!error)
        error = drawn.refusal
                    ? refuse(sink, drawn.refusal)
                    : destination_write(picture->output, text_span(&drawn.bytes), span_of(""));
    if (!error)
        sink->warnings = drawn.warnings;
    text_free(&drawn.bytes);
    return error;
}

static void destroy(struct sink *sink)
{
    records_free(&picture_of(sink)->kept);
    free(picture_of(sink));
}

struct sink *picture_sink_create(struct destination output, const struct report *report)
{
    struct picture_sink *picture = malloc(sizeof *picture);
    if (!picture)
        return NULL;
    *picture = (struct picture_sink){
        .sink = {.begin = begin,
                 .write = keep,
                 .finish = draw,
                 .destroy = destroy,
                 .format = report->format},
        .options = *report->options,
        .report = *report,
        .output = output,
    };
    picture->report.options = &picture->options;
    return &picture->sink;
}
