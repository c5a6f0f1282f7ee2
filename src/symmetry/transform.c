#include "symmetry/transform.h"

static void random_order(struct random *random, uint8_t *items, unsigned first, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        items[i] = (uint8_t)(first + i);
    random_shuffle(random, items, count);
}

/* Shuffles the bands or stacks, and the lines within each. */
static void random_lines(struct random *random, uint8_t *lines, unsigned groups, unsigned in_group)
{
    uint8_t order[MAX_SIZE];
    random_order(random, order, 0, groups);
    for (unsigned i = 0; i < groups; i++)
        random_order(random, lines + i * in_group, order[i] * in_group, in_group);
}

struct transform random_transform(struct shape shape, struct random *random)
{
    struct transform transform = {.shape = shape};
    transform.transposed = shape.box_rows == shape.box_columns && random_below(random, 2);
    random_lines(random, transform.rows, shape.box_columns, shape.box_rows);
    random_lines(random, transform.columns, shape.box_rows, shape.box_columns);
    random_order(random, transform.values + 1, 1, shape.size);
    return transform;
}

void transform_cells(const struct transform *transform, const uint8_t *from, uint8_t *to)
{
    const unsigned size = transform->shape.size;
    const unsigned down = transform->transposed ? 1 : size,
                   across = transform->transposed ? size : 1;
    for (unsigned row = 0; row < size; row++) {
        const uint8_t *line = from + transform->rows[row] * down;
        for (unsigned column = 0; column < size; column++)
            *to++ = transform->values[line[transform->columns[column] * across]];
    }
}
