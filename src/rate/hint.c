#include "rate/hint.h"

static struct hint_mark mark_of(unsigned cell, unsigned digit)
{
    return (struct hint_mark){(uint8_t)(cell / 9 + 1), (uint8_t)(cell % 9 + 1),
                              (uint8_t)(digit + 1)};
}

static bool hand_over(const struct path_step *taken, struct span text, hint_taker *take,
                      void *context)
{
    const struct step *step = &taken->step;
    const struct hint_mark placed = mark_of(step->cell, step->digit);
    struct hint_mark removed[81 * 9];
    size_t count = 0;
    for (unsigned digit = 0; digit < 9; digit++)
        EACH_CELL (cell, step->removed[digit])
            removed[count++] = mark_of(cell, digit);
    return take(context, &(struct hint){taken->technique->name, taken->tenths, text, &placed,
                                        removed, step->places, count});
}

enum halt find_hints(const uint8_t *cells, const uint8_t *solution, struct turn *turn,
                     hint_taker *take, void *context)
{
    struct path path;
    struct path_step taken;
    struct text text = {0};
    path_start(&path, cells, solution, NO_CEILING, turn);
    while (path_advance(&path, &taken, &text) && !text.failed &&
           hand_over(&taken, text_span(&text), take, context))
        text.length = 0;
    const enum halt halt = text.failed ? OUT_OF_MEMORY : path.assessment.halt;
    text_free(&text);
    return halt;
}
