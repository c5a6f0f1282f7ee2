#include "job/result_sink.h"

/* A job that is resumed has begun in text, and goes on so. */
static const struct format *format_like_input(const struct result_sink *out, enum medium medium)
{
    const bool may_choose = out->report.is_default && !out->sink.list &&
                            out->output.takes_any_file && out->sink.reached.records == 0;
    return may_choose ? format_for_medium(medium) : NULL;
}

static void begin(struct sink *sink, const struct outline *outline, const void *task_state)
{
    struct result_sink *out = result_sink_of(sink);
    struct report *report = &out->report;
    report->outline = *outline;
    report->task_state = task_state;
    report->format = format_for_form(out->options.format, outline->form);
    const struct format *matching = format_like_input(out, outline->medium);
    if (matching) {
        out->matches_input = true;
        out->failure = *report;
        report->format = matching;
    }
    sink->format = report->format;
    sink->most_drawn =
        (matching && matching->roomier ? matching->roomier : sink->format)->most_drawn;
    (report->format->records ? text_sink_begin : whole_sink_begin)(out);
}

static void destroy(struct sink *sink)
{
    struct result_sink *out = result_sink_of(sink);
    if (out->assembly)
        out->report.format->assembler->destroy(out->assembly);
    text_free(&out->held_back);
    text_free(&out->failure_in_text);
    records_free(&out->kept);
    free(out);
}

struct sink *result_sink_create(struct destination output, const struct report *report, bool lists,
                                const struct checkpoint *resume)
{
    struct result_sink *out = malloc(sizeof *out);
    if (!out)
        return NULL;
    *out = (struct result_sink){
        .sink = {.begin = begin,
                 .list = lists ? text_sink_list : NULL,
                 .destroy = destroy,
                 .reached = *resume},
        .options = *report->options,
        .report = *report,
        .output = output,
        .written = resume->output_bytes,
        .with_held_back = *resume,
    };
    out->report.options = &out->options;
    return &out->sink;
}
