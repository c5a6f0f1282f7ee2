#include "job/source.h"

#include <errno.h>

int source_take_piece(struct source *source, struct piece *piece, struct turn *turn)
{
    records_clear(&piece->records);
    int error = source->fill(source, piece, turn);
    if (!error && source->prepare)
        error = source->prepare(source, piece, turn);
    if (!error && piece->records.failed)
        error = ENOMEM;
    return !error && source->admit ? source->admit(source, piece) : error;
}

void source_free_piece(const struct source *source, struct piece *piece)
{
    if (!piece)
        return;
    if (source->free_piece)
        source->free_piece(piece);
    records_free(&piece->records);
    free(piece);
}
