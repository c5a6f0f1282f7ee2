/* Where a job's records come from. A piece goes through `fill`, `prepare` and `admit`, in turn. */
#pragma once

#include "base/turn.h"
#include "grid/piece.h"

/* The three steps return 0 or an errno value, which ends the job. The last two may be NULL. */
struct source {
    /* A piece is the first member of a struct of so many bytes, which start as zeros. */
    size_t piece_bytes;
    /* Frees what that struct holds beside the piece's records. May be NULL. */
    void (*free_piece)(struct piece *piece);

    /* One at a time, and so as little as can be: it says what the piece is to hold. */
    int (*fill)(struct source *source, struct piece *piece, struct turn *turn);
    /* On many threads at once: it makes the records whole. */
    int (*prepare)(struct source *source, struct piece *piece, struct turn *turn);
    /* In order: it numbers the records, and may drop some, or make this piece the last. */
    int (*admit)(struct source *source, struct piece *piece);
    void (*destroy)(struct source *source);

    struct outline outline; /* set by the time the first piece has been admitted */
    /* For a step that fails: the file at fault, and words that say more than errno's. */
    const char *failed_file, *failure;
};

/* Clears the piece, and takes it through all three steps on this thread. */
int source_take_piece(struct source *source, struct piece *piece, struct turn *turn);
/* Frees a piece that was allocated for the source, with all that it holds. It may be NULL. */
void source_free_piece(const struct source *source, struct piece *piece);
