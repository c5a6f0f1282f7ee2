/* Results that are written only once every record is known: a picture, or an assembled file. */
#include <errno.h>
#include <unistd.h>

#include "job/result_sink.h"
#include "write/walk_through.h"

enum { MOST_DIAGRAMS = 10000 };

static int refuse(struct sink *sink, const char *why)
{
    sink->failure = why;
    sink->refuses = true;
    return ENOTSUP;
}

/* ---- Pictures ---- */

static bool change_to_roomier_format(struct result_sink *out)
{
    const struct format *roomier = out->matches_input ? out->report.format->roomier : NULL;
    if (roomier)
        out->sink.format = out->report.format = roomier;
    return roomier != NULL;
}

/* A copy has none of the task's details, so what they have to say becomes its message. */
static int keep(struct result_sink *out, const struct delivery *delivery)
{
    const struct schema *schema = out->report.schema;
    if (schema->chart)
        return 0;
    while (out->kept.count + (delivery->to - delivery->from) > out->report.format->most_drawn)
        if (!change_to_roomier_format(out))
            return refuse(&out->sink, out->report.format->limit_in_words);
    for (size_t i = delivery->from; i < delivery->to; i++) {
        struct record record = delivery->piece->records.items[i];
        const char *note = schema->note ? schema->note(&record) : NULL;
        if (note)
            record.result.message = (char *)note;
        const uint8_t *bare = schema->bare_grid ? schema->bare_grid(&record) : NULL;
        if (bare)
            record.puzzle.cells = (uint8_t *)bare;
        const struct diagrams diagrams =
            schema->diagrams ? schema->diagrams(&record) : (struct diagrams){0};
        if ((out->diagrams += diagrams.count) > MOST_DIAGRAMS)
            return refuse(&out->sink,
                          "a picture holds at most 10000 steps; use a format of text for more");
        keep_diagrams(&out->kept, records_add_copy(&out->kept, &record), diagrams);
    }
    return out->kept.failed ? ENOMEM : 0;
}

static int draw(struct result_sink *out, const struct tally *tally, struct turn *turn)
{
    struct picture drawn = {0};
    int error = out->report.format->draw(&out->report, &out->kept, tally, turn, &drawn);
    if (!error && drawn.refusal && change_to_roomier_format(out)) {
        text_free(&drawn.bytes);
        drawn = (struct picture){0};
        error = out->report.format->draw(&out->report, &out->kept, tally, turn, &drawn);
    }
    if (!error && drawn.bytes.failed)
        error = ENOMEM;
    if (!error)
        error = drawn.refusal
                    ? refuse(&out->sink, drawn.refusal)
                    : destination_write(out->output, text_span(&drawn.bytes), span_of(""));
    if (!error)
        out->sink.warnings = drawn.warnings;
    text_free(&drawn.bytes);
    return error;
}

/* ---- Assembled files ---- */

/* The system's words would mislead: a full /tmp would pass for a full disk under the result. */
static int explain_failure(struct sink *sink, int error)
{
    if (error == E2BIG)
        return refuse(sink, "a row has more columns than the format holds; use csv or jsonl");
    if (error == ENOSPC || error == EDQUOT)
        sink->failure = "there is no room for its temporary files; set TMPDIR to a larger folder";
    else if (error == ENOENT || error == EACCES || error == EROFS || error == ENOTDIR)
        sink->failure = "its temporary files cannot be made; set TMPDIR to a writable folder";
    return error;
}

static int assemble(struct result_sink *out, const struct delivery *delivery)
{
    const struct assembler *assembler = out->report.format->assembler;
    int error = out->assembly ? 0 : assembler->create(&out->report, &out->assembly);
    if (!error)
        error = assembler->add(out->assembly, delivery->piece, delivery->from, delivery->to);
    return explain_failure(&out->sink, error);
}

static int copy_out(int fd, struct destination output, struct turn *turn)
{
    char buffer[64 << 10];
    while (turn_goes_on(turn)) {
        const ssize_t length = TEMP_FAILURE_RETRY(read(fd, buffer, sizeof buffer));
        if (length <= 0)
            return length < 0 ? errno : 0;
        const int error =
            destination_write(output, (struct span){buffer, (size_t)length}, span_of(""));
        if (error)
            return error;
    }
    return ECANCELED;
}

static int write_assembled(struct result_sink *out, const struct tally *tally, struct turn *turn)
{
    int fd;
    const int error = out->report.format->assembler->finish(out->assembly, tally, turn, &fd);
    return error ? explain_failure(&out->sink, error) : copy_out(fd, out->output, turn);
}

/* ---- Both ---- */

/* A file that held no puzzle is answered in text, which says why where anyone can read it. */
static bool is_failure(const struct result_sink *out, const struct tally *tally)
{
    return out->matches_input && tally->by_status[STATUS_ERROR] == tally->records;
}

static int write_failure(struct result_sink *out, const struct tally *tally)
{
    const struct format *format = out->sink.format = out->failure.format;
    struct text head = {0}, *rest = &out->failure_in_text;
    if (format->begin)
        format->begin(&out->failure, &head);
    if (format->end)
        format->end(&out->failure, tally, rest);
    const int error = head.failed || rest->failed
                          ? ENOMEM
                          : destination_write(out->output, text_span(&head), text_span(rest));
    text_free(&head);
    return error;
}

static int take(struct sink *sink, struct delivery *delivery, const struct checkpoint *after)
{
    struct result_sink *out = result_sink_of(sink);
    const struct format *format = out->report.format;
    const char *obstacle = format->prepare ? format->prepare() : NULL;
    if (obstacle)
        return refuse(sink, obstacle);
    if (is_failure(out, &after->tally))
        out->failure.format->records(&out->failure, delivery->piece, delivery->from, delivery->to,
                                     &out->failure_in_text);
    return format->assembler ? assemble(out, delivery) : keep(out, delivery);
}

static int finish(struct sink *sink, const struct tally *tally, struct turn *turn)
{
    struct result_sink *out = result_sink_of(sink);
    if (is_failure(out, tally))
        return write_failure(out, tally);
    return out->assembly ? write_assembled(out, tally, turn) : draw(out, tally, turn);
}

void whole_sink_begin(struct result_sink *out)
{
    out->sink.write = take;
    out->sink.finish = finish;
}
