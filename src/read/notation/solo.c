/* A game id of Solo, from Simon Tatham's puzzles: PARAMETERS:GIVENS[,REGIONS][,CAGES,SUMS]. */
#include <assert.h>

#include "read/notation/builder.h"
#include "read/notation/variant.h"

struct parameters {
    unsigned rows, columns; /* of a box */
    bool jigsaw, diagonal, killer;
};

static bool take(struct span *text, char c)
{
    if (!text->length || text->data[0] != c)
        return false;
    *text = span_after(*text, 1);
    return true;
}

/* Symmetry and difficulty only steer Solo's generator, and are passed over. */
static bool take_parameters(struct span *text, struct parameters *parameters)
{
    const int rows = take_number(text);
    const int columns = take(text, 'x') ? take_number(text) : span_starts(*text, "j") ? 1 : -1;
    if (rows < 1 || columns < 1 || rows > MAX_SIZE + 6 || columns > MAX_SIZE ||
        rows * columns > MAX_SIZE + 6)
        return false;
    *parameters = (struct parameters){.rows = (unsigned)rows, .columns = (unsigned)columns};
    for (; text->length && is_one_of(text->data[0], "jxkarmd0123456789tbieu");
         *text = span_after(*text, 1)) {
        parameters->jigsaw |= text->data[0] == 'j';
        parameters->diagonal |= text->data[0] == 'x';
        parameters->killer |= text->data[0] == 'k';
    }
    return true;
}

/* "4x4:" may also be a title before plain cells, which have no letters or underscores. */
bool is_solo_id(struct span text)
{
    struct parameters parameters;
    if (!text.length || !is_digit(text.data[0]) || !take_parameters(&text, &parameters))
        return false;
    if (take(&text, '#'))
        return text.length > 5 && !span_trim(text, "0123456789").length;
    return take(&text, ':') && span_trim(text, "0123456789,x").length &&
           !span_trim(text, "0123456789abcdefghijklmnopqrstuvwxyz_,").length;
}

/* Numbers in reading order, with a letter for each run of blanks. */
static bool read_numbers(struct builder *builder, struct span text, const char *what, int *numbers)
{
    const unsigned cells = shape_cells(builder->shape);
    memset(numbers, 0, cells * sizeof *numbers);
    size_t count = 0;
    while (text.length) {
        const char c = text.data[0];
        const int number = take_number(&text);
        if (number < 0)
            text = span_after(text, 1);
        else if (count < cells)
            numbers[count] = number;
        count += number >= 0 ? 1 : c == '_' ? 0 : (size_t)(c - 'a' + 1);
    }
    return count == cells ||
           builder_refuse(builder, "the Solo id has %s for %zu cells instead of %u", what, count,
                          cells);
}

static void join(uint8_t *labels, unsigned cells, unsigned a, unsigned b)
{
    const uint8_t kept = MIN(labels[a], labels[b]), lost = MAX(labels[a], labels[b]);
    for (unsigned cell = lost; cell < cells; cell++)
        labels[cell] = labels[cell] == lost ? kept : labels[cell];
}

/*
 * Labels each cell with the first cell that no wall parts it from. The edges go between columns,
 * row by row; then between rows, column by column; and a last one is always a wall.
 */
static bool read_walls(struct builder *builder, struct span text, const char *what, uint8_t *labels)
{
    const unsigned size = builder->shape.size, half = size * (size - 1);
    assert(size >= MIN_SIZE);
    for (unsigned cell = 0; cell < size * size; cell++)
        labels[cell] = (uint8_t)cell;
    unsigned edge = 0;
    size_t i = 0;
    for (; i < text.length && !is_digit(text.data[i]) && edge <= 2 * half; i++) {
        const char c = text.data[i];
        const unsigned end = edge + (c == '_' ? 0 : (unsigned)MIN(c - 'a' + 1, 25));
        for (; edge < MIN(end, 2 * half); edge++) {
            const unsigned line = edge / (size - 1) % size, place = edge % (size - 1);
            const unsigned cell = edge < half ? line * size + place : place * size + line;
            join(labels, size * size, cell, cell + (edge < half ? 1 : size));
        }
        edge = end + (c != 'z');
    }
    return (i == text.length && edge == 2 * half + 1) ||
           builder_refuse(builder, "the Solo id's %s do not fit a %ux%u grid", what, size, size);
}

static bool read_givens(struct builder *builder, struct span text)
{
    int numbers[MAX_CELLS];
    if (!read_numbers(builder, text, "givens", numbers))
        return false;
    for (unsigned cell = 0; cell < shape_cells(builder->shape); cell++) {
        if (numbers[cell] > builder->shape.size)
            return builder_refuse(builder, "the Solo id has a given of %d, in a grid of %u",
                                  numbers[cell], builder->shape.size);
        builder->cells[cell] = (uint8_t)numbers[cell];
    }
    return true;
}

static bool read_regions(struct builder *builder, struct span walls)
{
    uint8_t labels[MAX_VARIANT_CELLS] = {0};
    return read_walls(builder, walls, "regions", labels) && builder_set_regions(builder, labels);
}

static bool read_cages(struct builder *builder, struct span *rest)
{
    const unsigned cells = shape_cells(builder->shape), size = builder->shape.size;
    uint8_t labels[MAX_VARIANT_CELLS] = {0};
    int numbers[MAX_VARIANT_CELLS];
    if (!read_walls(builder, span_cut(rest, ','), "cages", labels) ||
        !read_numbers(builder, span_cut(rest, ','), "sums", numbers))
        return false;
    for (unsigned cell = 0; cell < cells; cell++) {
        if (labels[cell] == cell || !numbers[cell])
            continue;
        if (numbers[labels[cell]])
            return builder_refuse(builder, "the cage of r%uc%u has two sums", cell / size + 1,
                                  cell % size + 1);
        numbers[labels[cell]] = numbers[cell];
    }
    for (unsigned cell = 0; cell < cells; cell++)
        if (labels[cell] == cell &&
            !builder_add_cage(builder, labels, cell, (unsigned)numbers[cell]))
            return false;
    return true;
}

static bool begin(struct builder *builder, struct parameters parameters)
{
    const unsigned size = parameters.rows * parameters.columns;
    const struct shape shape = shape_of_box(parameters.rows, parameters.columns);
    if (parameters.jigsaw ||
        (size > MAX_VARIANT_SIZE && (parameters.diagonal || parameters.killer)))
        return builder_begin_size(builder, size);
    return shape.size ? builder_begin(builder, shape)
                      : builder_refuse(builder, "no grid is read that has boxes of %ux%u",
                                       parameters.rows, parameters.columns);
}

void read_solo_id(struct span text, struct record *record, struct records *records)
{
    struct builder builder = {.record = record, .records = records};
    struct parameters parameters = {0};
    if (!take_parameters(&text, &parameters) || !take(&text, ':')) {
        builder_refuse(&builder,
                       "this is Solo's random seed, which holds no puzzle; use its game id");
        return;
    }
    if (!begin(&builder, parameters) || !read_givens(&builder, span_cut(&text, ',')) ||
        (parameters.diagonal && !builder_add_diagonals(&builder)) ||
        (parameters.jigsaw && !read_regions(&builder, span_cut(&text, ','))) ||
        (parameters.killer && !read_cages(&builder, &text)))
        return;
    if (text.length)
        builder_refuse(&builder, "the Solo id has more parts than its parameters call for");
    else
        builder_finish(&builder);
}
