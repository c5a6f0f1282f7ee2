/* Results as text, written as they come. */
#include <errno.h>

#include "job/result_sink.h"

/*
 * Writes that end on a multiple of this let the kernel use large pages, and cost a third less. So
 * in a long result, what is left over waits for the next piece.
 */
enum { ALIGNMENT = 64 << 10 };

static void render(struct sink *sink, struct delivery *delivery)
{
    const struct report *report = &result_sink_of(sink)->report;
    report->format->records(report, delivery->piece, delivery->from, delivery->to, &delivery->text);
}

static int write_aligned(struct result_sink *text, struct span bytes, bool may_hold_back)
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
    struct result_sink *text = result_sink_of(sink);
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

int text_sink_list(struct sink *sink, const struct record *record, const uint8_t *solution)
{
    struct result_sink *text = result_sink_of(sink);
    if (solution) {
        write_bare_line(&text->report, record, solution, &text->held_back);
    } else {
        text_add(&text->held_back, "# ");
        write_verdict(&text->report, record, &text->held_back);
    }
    return text->held_back.length >= ALIGNMENT ? write_aligned(text, span_of(""), false) : 0;
}

void text_sink_begin(struct result_sink *text)
{
    const struct report *report = &text->report;
    text->sink.render = text->sink.list ? NULL : render;
    text->sink.write = write_delivery;
    if (report->format->begin && text->written == 0)
        report->format->begin(report, &text->held_back);
}
