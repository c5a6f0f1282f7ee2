#include "job/repeat_source.h"

enum { PIECE_RECORDS = 1024 };

struct repeat_source {
    struct source source;
    struct source *inner;
    struct piece *held; /* of the inner source */
    uint32_t copies;
    enum repeated_errors errors;
    uint64_t next; /* counts the copies of the held records */
    bool begun;
};

static int take_inner_piece(struct repeat_source *repeat, struct turn *turn)
{
    struct source *inner = repeat->inner;
    const int error = source_take_piece(inner, repeat->held, turn);
    if (!repeat->begun)
        repeat->source.outline = inner->outline;
    if (error) {
        repeat->source.failed_file = inner->failed_file;
        repeat->source.failure = inner->failure;
    }
    repeat->begun = true;
    repeat->next = 0;
    return error;
}

static int fill(struct source *source, struct piece *piece, struct turn *turn)
{
    struct repeat_source *repeat = CONTAINER_OF(source, struct repeat_source, source);
    const struct piece *held = repeat->held;
    const uint64_t copies = repeat->copies;
    const int error =
        repeat->next == held->records.count * copies ? take_inner_piece(repeat, turn) : 0;
    if (error)
        return error;
    const uint64_t end = held->records.count * copies;
    piece->starts_file = held->starts_file && repeat->next == 0;
    while (repeat->next < end && piece->records.count < PIECE_RECORDS && !piece->records.failed) {
        const struct record *original = &held->records.items[repeat->next / copies];
        records_add_copy(&piece->records, original)->origin.copy =
            (uint32_t)(repeat->next % copies);
        const bool once = original->result.status == STATUS_ERROR && repeat->errors == ERRORS_ONCE;
        repeat->next += once ? copies : 1;
    }
    piece->file = held->file;
    piece->bytes_read = held->bytes_read;
    piece->last = held->last && repeat->next == end;
    piece->more_at_hand = held->more_at_hand || repeat->next < end;
    return 0;
}

static void destroy(struct source *source)
{
    struct repeat_source *repeat = CONTAINER_OF(source, struct repeat_source, source);
    source_free_piece(repeat->inner, repeat->held);
    repeat->inner->destroy(repeat->inner);
    free(repeat);
}

struct source *repeat_source_create(struct source *inner, uint32_t copies,
                                    enum repeated_errors errors)
{
    if (!inner)
        return NULL;
    struct repeat_source *repeat = malloc(sizeof *repeat);
    struct piece *held = calloc(1, inner->piece_bytes);
    if (!repeat || !held) {
        free(repeat);
        free(held);
        inner->destroy(inner);
        return NULL;
    }
    *repeat = (struct repeat_source){
        .source = {.piece_bytes = sizeof(struct piece), .fill = fill, .destroy = destroy},
        .inner = inner,
        .held = held,
        .copies = copies,
        .errors = errors,
    };
    return &repeat->source;
}
