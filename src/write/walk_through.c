#include "write/walk_through.h"

void keep_diagrams(struct records *records, struct record *record, struct diagrams diagrams)
{
    if (!diagrams.count)
        return;
    const size_t bytes =
        diagrams.count * shape_cells(record->puzzle.shape) * sizeof *diagrams.cells;
    struct diagrams *copy = records_take(records, sizeof *copy + bytes);
    if (copy)
        *copy = (struct diagrams){memcpy(copy + 1, diagrams.cells, bytes), diagrams.count};
    record->result.details = copy;
}

size_t count_diagrams(const struct record *record)
{
    const struct diagrams *diagrams = record->result.details;
    return diagrams ? diagrams->count : 0;
}

struct walk_through walk_through_of(const struct record *record)
{
    return (struct walk_through){
        *(const struct diagrams *)record->result.details, shape_cells(record->puzzle.shape),
        .words = span_of(record->result.message ? record->result.message : "")};
}

/* The first one's grid, with all that they place and remove. Their shading would only confuse. */
static const struct diagram_cell *merge(const struct diagram_cell *cells, size_t cell_count,
                                        size_t count, struct arena *arena)
{
    struct diagram_cell *merged = arena_take_aligned(arena, cell_count * sizeof *merged);
    for (size_t cell = 0; merged && cell < cell_count; cell++) {
        merged[cell] =
            (struct diagram_cell){.marks = cells[cell].marks, .value = cells[cell].value};
        for (size_t step = 0; step < count; step++) {
            merged[cell].removed |= cells[step * cell_count + cell].removed;
            merged[cell].placed |= cells[step * cell_count + cell].placed;
        }
    }
    return merged;
}

bool walk_on(struct walk_through *walk, size_t steps, struct arena *arena, struct stretch *stretch)
{
    const size_t count = MIN(steps, walk->diagrams.count - walk->done);
    if (!count)
        return false;
    const struct diagram_cell *cells = walk->diagrams.cells + walk->done * walk->cell_count;
    *stretch = (struct stretch){walk->done, count,
                                count > 1 ? merge(cells, walk->cell_count, count, arena) : cells,
                                .words = {walk->words.data, 0}};
    walk->done += count;
    const size_t later = walk->diagrams.count - walk->done;
    for (size_t lines = span_count(walk->words, '\n') + 1; lines > later; lines--)
        stretch->words = span_between(stretch->words.data, span_end(span_cut(&walk->words, '\n')));
    return true;
}
