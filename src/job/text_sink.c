#include "job/text_sink.h"

#include <errno.h>

/*
 * Writes that end on a multiple of this let the kernel use large pages, and cost a third less. So
 * in a long result, what is left over waits for the next piece.
 */
enum { ALIGNMENT = 64 << 10 };

struct text_sink {
    struct sink sink;
    struct write_options options;
    struct report report;
    struct destination output;
    uint64_t written;
    struct text held_back;
    struct checkpoint with_held_back; /* is reached once that has been written */
};

static struct text_sink *text_sink_of(struct sink *sink)
{
    return CONTAINER_OF(sink, struct text_sink, sink);
}

static void begin(struct sink *sink, const struct outline *outline, const void *task_state)
{
    struct text_sink *text = text_sink_of(sink);
    struct report *report = &text->report;
    report->outline = *outline;
    report->task_state = task_state;
    sink->format = report->format = format_for_form(text->options.format, outline->form);
    if (report->format->begin && text->written == 0)
        report->format->begin(report, &text->held_back);
}

static void render(struct sink *sink, struct delivery *delivery)
{
    const struct report *report = &text_sink_of(sink)->report;
    report->format->records(report, delivery->piece, delivery->from, delivery->to, &delivery->text);
}

static int write_aligned(struct text_sink *text, struct span bytes, bool may_hold_back)
{
    if (text->held_back.failed)
        return ENOMEM;
    const size_t excess = (text->written + text->held_back.length + bytes.length) % ALIGNMENT;
    const size_t kept = may_hold_back && bytes.length >= ALIGNMENT ? excess : 0;
    const struct span now = {bytes.data, bytes.length - kept};
    const int error = destination_write(text->output, text_span(&text->held_back), now);
    text->written += text->held_back.length + now.length;
    text->held_back.length = 0;
    if (kept)
        text_add_span(&text->held_back, span_after(bytes, now.length));
    return error ? error : text->held_back.failed ? ENOMEM : 0;
}

static int write_delivery(struct sink *sink, struct delivery *delivery,
                          const struct checkpoint *after)
{
    struct text_sink *text = text_sink_of(sink);
    const struct report *report = &text->report;
    const struct piece *piece = delivery->piece;
    if (delivery->last && report->format->end)
        report->format->end(report, &after->tally, &delivery->text);
    if (report->format->opening && !text->written && delivery->text.length)
        delivery->text.data[0] = report->format->opening;
    const int error = delivery->text.failed
                          ? ENOMEM
                          : write_aligned(text, text_span(&delivery->text),
                                          piece->more_at_hand && delivery->from == 0 &&
                                              delivery->to == piece->records.count);
    if (error || delivery->last) /* nothing can follow the totals */
        return error;
    sink->reached = text->with_held_back;
    text->with_held_back = *after;
    text->with_held_back.output_bytes = text->written + text->held_back.length;
    if (text->held_back.length == 0)
        sink->reached = text->with_held_back;
    return 0;
}

static int list(struct sink *sink, const struct record *record, const uint8_t *solution)
{
    struct text_sink *text = text_sink_of(sink);
    if (solution) {
        write_bare_line(&text->report, record, solution, &text->held_back);
    } else {
        text_add(&text->held_back, "# ");
        write_verdict(&text->report, record, &text->held_back);
    }
    return text->held_back.length >= ALIGNMENT ? write_aligned(text, span_of(""), false) : 0;
}

static void destroy(struct sink *sink)
{
    text_free(&text_sink_of(sink)->held_back);
    free(text_sink_of(sink));
}

struct sink *text_sink_create(struct destination output, const struct report *report, bool lists,
                              const struct checkpoint *resume)
{
    struct text_sink *text = malloc(sizeof *text);
    if (!text)
        return NULL;
    *text = (struct text_sink){
        .sink = {.begin = begin,
                 .render = lists ? NULL : render,
                 .write = write_delivery,
                 .list = lists ? list : NULL,
                 .destroy = destroy,
                 .reached = *resume},
        .options = *report->options,
        .report = *report,
        .output = output,
        .written = resume->output_bytes,
        .with_held_back = *resume,
    };
    text->report.options = &text->options;
    return &text->sink;
}
