/* A jigsaw on a line: 81 givens, perhaps separators, and a label for each cell's region. */
#include "grid/clash.h"
#include "read/notation/builder.h"
#include "read/notation/variant.h"

enum { SIZE = 9, CELLS = SIZE * SIZE };

static uint8_t value_of(char c)
{
    return c >= '1' && c <= '9' ? (uint8_t)(c - '0') : 0;
}

static bool has_one_kind_of_blank(const char *givens)
{
    char blank = 0;
    bool mixed = false;
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (!value_of(givens[cell])) {
            mixed |= blank && givens[cell] != blank;
            blank = givens[cell];
        }
    return !mixed;
}

/* About nine labels, each about nine times: a slip in a layout is still a layout. */
static bool resembles_layout(const char *labels)
{
    uint8_t times[128] = {0};
    unsigned kinds = 0;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        const uint8_t label = (uint8_t)labels[cell];
        if (label <= ' ' || label >= sizeof times || times[label] == 2 * SIZE)
            return false;
        kinds += times[label]++ == 0;
    }
    return kinds == SIZE || kinds == SIZE + 1;
}

static bool is_solution(const char *givens, const char *answer)
{
    uint8_t cells[CELLS];
    for (unsigned cell = 0; cell < CELLS; cell++) {
        cells[cell] = value_of(answer[cell]);
        if (!cells[cell] || (value_of(givens[cell]) && givens[cell] != answer[cell]))
            return false;
    }
    struct clash clash;
    return !find_clash(CLASSIC_SHAPE, cells, &clash);
}

/* Even a wrong answer seldom has a digit twice running, and a layout mostly does. */
static bool runs_like_layout(const char *labels)
{
    unsigned runs = 0;
    for (unsigned cell = 1; cell < CELLS; cell++)
        runs += labels[cell] == labels[cell - 1];
    return runs >= CELLS / 3;
}

bool is_jigsaw_line(struct span text)
{
    if (text.length < (size_t)2 * CELLS)
        return false;
    const char *labels = span_end(text) - CELLS;
    const struct span gap = span_between(text.data + CELLS, labels);
    if (gap.length ? span_trim(gap, " \t,;:|\"'").length || !runs_like_layout(labels)
                   : is_solution(text.data, labels))
        return false;
    return has_one_kind_of_blank(text.data) && resembles_layout(labels);
}

void read_jigsaw_line(struct span text, struct record *record, struct records *records)
{
    struct builder builder = {.record = record, .records = records};
    if (!builder_begin(&builder, CLASSIC_SHAPE) ||
        !builder_set_regions(&builder, (const uint8_t *)span_end(text) - CELLS))
        return;
    for (unsigned cell = 0; cell < CELLS; cell++)
        builder.cells[cell] = value_of(text.data[cell]);
    builder_finish(&builder);
}
