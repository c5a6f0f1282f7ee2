#include "read/reading.h"

#include "base/escape.h"

void reading_grow(struct reading *reading)
{
    const size_t capacity = MAX(2 * reading->capacity, 4);
    struct passage *passages = reallocarray(reading->passages, capacity, sizeof *passages);
    reading->finished.failed |= !passages;
    if (passages) {
        reading->passages = passages;
        reading->capacity = capacity;
    }
}

void reading_note_graded(struct reading *reading, struct span name)
{
    const size_t length = MIN(name.length, sizeof reading->graded - 1);
    *(char *)mempcpy(reading->graded, name.data, length) = '\0';
}

static void move_finished(struct records *finished, size_t from, size_t to, struct records *out)
{
    for (size_t i = from; i < to; i++) {
        *records_add(out, 0, FORM_GRID) = finished->items[i];
        finished->items[i].result.message = NULL;
    }
}

/* A syntax that gives a record its own part also names the place in its message. */
static void place_record(struct record *record, const struct reading *reading)
{
    record->origin.medium = reading->medium;
    if (record->origin.part || !reading->part)
        return;
    record->origin.part = reading->part;
    if (record->result.status != STATUS_ERROR || !record->result.message)
        return;
    struct text part = {0}, shown = {0};
    part_describe(reading->part, &part);
    escape_plain(&shown, text_span(&part));
    record_explain(record, "%s (in %s)", record->result.message, text_string(&shown));
    record->result.lost_message |= part.failed || shown.failed;
    text_free(&part);
    text_free(&shown);
}

void reading_parse(struct reading *reading, struct records *out)
{
    struct parser parser = {.options = reading->options, .reading = reading, .out = out};
    const size_t first = out->count;
    size_t moved = 0;
    for (size_t i = 0; i < reading->count; i++) {
        const struct passage *passage = &reading->passages[i];
        move_finished(&reading->finished, moved, passage->finished_before, out);
        moved = passage->finished_before;
        passage->parse(&parser, passage);
    }
    move_finished(&reading->finished, moved, reading->finished.count, out);
    reading->count = reading->finished.count = 0;
    out->failed |= reading->finished.failed;
    if (parser.scratch)
        parser.scratch->free(parser.scratch);

    for (size_t i = first; (reading->part || reading->medium != MEDIUM_TEXT) && i < out->count; i++)
        place_record(&out->items[i], reading);
}

void reading_clear(struct reading *reading)
{
    records_clear(&reading->finished);
    reading->text.length = reading->count = reading->expected = 0;
    reading->part = NULL;
    reading->medium = MEDIUM_TEXT;
    reading->graded[0] = '\0';
}

void reading_free(struct reading *reading)
{
    text_free(&reading->text);
    free(reading->passages);
    records_free(&reading->finished);
}
