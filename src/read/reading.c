#include "read/reading.h"

#include "base/escape.h"
#include "read/tree/parse.h"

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

static void move_finished(struct records *finished, size_t from, size_t to, struct records *out)
{
    for (size_t i = from; i < to; i++) {
        *records_add(out, 0, FORM_GRID) = finished->items[i];
        finished->items[i].result.message = NULL;
    }
}

void record_place(struct record *record, const struct part *place)
{
    record->origin.part = place;
    if (record->result.status != STATUS_ERROR || !record->result.message)
        return;
    struct text part = {0}, shown = {0};
    part_describe(place, &part);
    escape_plain(&shown, text_span(&part));
    record_explain(record, "%s (in %s)", record->result.message, text_string(&shown));
    record->result.lost_message |= part.failed || shown.failed;
    text_free(&part);
    text_free(&shown);
}

void reading_parse(struct reading *reading, struct records *out)
{
    struct parser parser = {.entries = {reading->options, &reading->grading, .out = out}};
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
    tree_free(&parser.tree);
    if (reading->ends_mid_line && out->count > first && !is_pending(&out->items[out->count - 1]))
        out->items[out->count - 1].origin.flaw = FLAW_CUT_SHORT;

    for (size_t i = first; (reading->part || reading->medium != MEDIUM_TEXT) && i < out->count;
         i++) {
        out->items[i].origin.medium = reading->medium;
        if (reading->part && !out->items[i].origin.part)
            record_place(&out->items[i], reading->part);
    }
}

void reading_clear(struct reading *reading)
{
    records_clear(&reading->finished);
    reading->text.length = reading->count = reading->expected = 0;
    reading->part = NULL;
    reading->medium = MEDIUM_TEXT;
    reading->ends_mid_line = false;
    reading->grading = (struct grading){0};
}

void reading_free(struct reading *reading)
{
    text_free(&reading->text);
    free(reading->passages);
    records_free(&reading->finished);
}
