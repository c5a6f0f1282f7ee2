#include "read/reading.h"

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

    for (size_t i = first; reading->member.length && i < out->count; i++)
        if (out->items[i].result.message && out->items[i].result.status == STATUS_ERROR)
            record_explain(&out->items[i], "%s (in %.*s)", out->items[i].result.message,
                           (int)reading->member.length, reading->member.data);
}

void reading_clear(struct reading *reading)
{
    records_clear(&reading->finished);
    reading->text.length = reading->count = reading->expected = 0;
    reading->member = (struct span){0};
    reading->graded[0] = '\0';
}

void reading_free(struct reading *reading)
{
    text_free(&reading->text);
    free(reading->passages);
    records_free(&reading->finished);
}
