/* The changes that turn a classic puzzle of any size into an equivalent one. */
#pragma once

#include "base/random.h"
#include "grid/shape.h"

struct transform {
    struct shape shape;
    bool transposed;                           /* only square boxes allow it */
    uint8_t rows[MAX_SIZE], columns[MAX_SIZE]; /* where each comes from */
    uint8_t values[MAX_SIZE + 1];              /* what each becomes; a blank stays one */
};

/* Every transform is as likely as any other. */
struct transform random_transform(struct shape shape, struct random *random);
/* `from` and `to` must not overlap. */
void transform_cells(const struct transform *transform, const uint8_t *from, uint8_t *to);
