#include "read/notation/builder.h"

#include <stdarg.h>
#include <stdio.h>

bool builder_refuse(struct builder *builder, const char *format, ...)
{
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    record_reject(builder->record, builder->record->origin.line, "%s", cause);
    return false;
}

static bool had_memory(struct builder *builder, bool had)
{
    builder->records->failed |= !had;
    return had || builder_refuse(builder, "out of memory");
}

bool builder_begin_size(struct builder *builder, unsigned size)
{
    if (size < MIN_SIZE || size > MAX_VARIANT_SIZE)
        return builder_refuse(builder, "variants are read from 4x4 to 16x16, and this is %ux%u",
                              size, size);
    const struct shape shape = shape_of_size(size);
    return builder_begin(builder,
                         shape.size ? shape : (struct shape){(uint8_t)size, 1, (uint8_t)size});
}

bool builder_begin(struct builder *builder, struct shape shape)
{
    builder->shape = shape;
    builder->cells = arena_take(&builder->records->arena, shape_cells(shape));
    builder->rules = rules_new(&builder->records->arena);
    if (!had_memory(builder, builder->cells && builder->rules))
        return false;
    memset(builder->cells, 0, shape_cells(shape));
    return true;
}

bool builder_restrict(struct builder *builder, unsigned cell, candidates allowed)
{
    if (!builder->candidates) {
        const unsigned count = shape_cells(builder->shape);
        builder->candidates = records_take(builder->records, count * sizeof(candidates));
        if (!had_memory(builder, builder->candidates != NULL))
            return false;
        for (unsigned i = 0; i < count; i++)
            builder->candidates[i] = every_value(builder->shape);
    }
    builder->candidates[cell] = allowed;
    return true;
}

bool builder_set_marks(struct builder *builder, unsigned cell, candidates marks)
{
    if (marks && !(marks & (marks - 1)))
        builder->cells[cell] = (uint8_t)(__builtin_ctz(marks) + 1);
    return builder_restrict(builder, cell, marks);
}

bool builder_add(struct builder *builder, struct rule rule)
{
    builder->cells_in_rules += rule.count;
    if (builder->rules->count == MAX_RULES || builder->cells_in_rules > MAX_CELLS_IN_RULES)
        return builder_refuse(builder, "a puzzle may have %d rules at most, with %d cells in all",
                              MAX_RULES, MAX_CELLS_IN_RULES);
    return had_memory(builder, rules_add(&builder->records->arena, builder->rules, rule));
}

bool builder_add_diagonals(struct builder *builder)
{
    return builder_add(builder, (struct rule){.kind = RULE_DIAGONAL_DOWN}) &&
           builder_add(builder, (struct rule){.kind = RULE_DIAGONAL_UP});
}

bool builder_add_cage(struct builder *builder, const uint8_t *labels, unsigned label, unsigned sum)
{
    uint8_t cells[MAX_VARIANT_CELLS];
    struct rule cage = {
        .kind = RULE_KILLER, .cells = cells, .value = (uint16_t)MIN(sum, MAX_RULE_VALUE)};
    const uint8_t *end = labels + shape_cells(builder->shape);
    for (const uint8_t *at = labels; (at = memchr(at, (int)label, (size_t)(end - at))); at++)
        cells[cage.count++] = (uint8_t)(at - labels);
    return builder_add(builder, cage);
}

/* Regions that are boxes, though not the usual ones, make no jigsaw. */
static struct shape shape_of_regions(struct shape usual, const uint8_t *regions)
{
    for (unsigned rows = 2; rows < usual.size; rows++) {
        const struct shape shape = shape_of_box(rows, usual.size / rows);
        unsigned cell = 0;
        while (shape.size == usual.size && cell < shape_cells(usual) &&
               regions[cell] == unit_of(shape, BOX, cell))
            cell++;
        if (cell == shape_cells(usual))
            return shape;
    }
    return usual;
}

bool builder_set_regions(struct builder *builder, const uint8_t *labels)
{
    const unsigned size = builder->shape.size;
    uint16_t members[UINT8_MAX + 1] = {0};
    uint8_t number[UINT8_MAX + 1], regions[MAX_VARIANT_CELLS], count = 0;
    for (unsigned cell = 0; cell < size * size; cell++)
        members[labels[cell]]++;
    memset(number, NO_REGION, sizeof number);
    for (unsigned cell = 0; cell < size * size; cell++) {
        const uint8_t label = labels[cell];
        if (label != NO_REGION && members[label] != size)
            return builder_refuse(builder, "the region of r%uc%u has %u cells instead of %u",
                                  cell / size + 1, cell % size + 1, members[label], size);
        if (label != NO_REGION && number[label] == NO_REGION)
            number[label] = count++;
        regions[cell] = number[label];
    }
    builder->shape = shape_of_regions(builder->shape, regions);
    return had_memory(builder, rules_set_regions(&builder->records->arena, builder->rules,
                                                 builder->shape, regions));
}

void builder_finish(struct builder *builder)
{
    const struct rules *rules = builder->rules;
    const bool variant = rules->count || rules->regions || builder->shape.box_rows == 1;
    builder->record->puzzle = (struct puzzle){.cells = builder->cells,
                                              .candidates = builder->candidates,
                                              .rules = variant ? rules : NULL,
                                              .shape = builder->shape};
}

int take_number(struct span *text)
{
    int number = -1;
    for (; text->length && is_digit(text->data[0]); *text = span_after(*text, 1))
        number = MIN(MAX(number, 0) * 10 + (text->data[0] - '0'), MOST_TAKEN);
    return number;
}
