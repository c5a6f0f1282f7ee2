#include "draw/showing.h"

#include <stdlib.h>

/* What earlier marks have used. */
struct taken {
    bool cells[RULE_KINDS][MAX_VARIANT_CELLS];
    bool edges[MAX_VARIANT_CELLS][2];       /* to the right of a cell, and below it */
    bool by_thermometer[MAX_VARIANT_CELLS]; /* by any, earlier or later */
    bool outside[MAX_VARIANT_SIZE + 2][MAX_VARIANT_SIZE + 2];
};

static struct offset offset_between(struct shape shape, unsigned from, unsigned to)
{
    return (struct offset){(int8_t)(to / shape.size - from / shape.size),
                           (int8_t)(to % shape.size - from % shape.size)};
}

bool are_joined(struct shape shape, const uint8_t *cells, unsigned count)
{
    static const struct offset sides[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    bool unreached[MAX_VARIANT_CELLS] = {0};
    uint8_t reached[MAX_VARIANT_CELLS];
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++)
        unreached[cells[i]] = cells[i] != cells[0];
    if (count)
        reached[found++] = cells[0];
    for (unsigned i = 0; i < found; i++)
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            const int next = cell_at_offset(shape, reached[i], sides[side]);
            if (next >= 0 && unreached[next]) {
                unreached[next] = false;
                reached[found++] = (uint8_t)next;
            }
        }
    return !memchr(unreached, true, sizeof unreached);
}

/* A line that jumps would seem to pass through the cells between. */
static bool is_unbroken(struct shape shape, const uint8_t *cells, unsigned count)
{
    for (unsigned i = 1; i < count; i++) {
        const struct offset step = offset_between(shape, cells[i - 1], cells[i]);
        if (abs(step.rows) > 1 || abs(step.columns) > 1)
            return false;
    }
    return true;
}

static bool take(bool *place)
{
    const bool was_free = !*place;
    *place = true;
    return was_free;
}

/* Takes all of the rule's cells, or none. */
static bool take_cells(bool *taken, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++)
        if (taken[rule->cells[i]])
            return false;
    for (unsigned i = 0; i < rule->count; i++)
        taken[rule->cells[i]] = true;
    return true;
}

static enum showing of_area(struct shape shape, const struct rule *rule, struct taken *taken)
{
    if (!take_cells(taken->cells[rule->kind == RULE_WINDOW ? RULE_EXTRA_REGION : rule->kind], rule))
        return SHOWN_IN_WORDS;
    const bool each_by_itself = rule->kind == RULE_ROW_INDEXER ||
                                rule->kind == RULE_COLUMN_INDEXER || rule->kind == RULE_BOX_INDEXER;
    return each_by_itself || are_joined(shape, rule->cells, rule->count) ? SHOWN_BY_MARK
                                                                         : SHOWN_BOTH_WAYS;
}

static enum showing of_pair(struct shape shape, const struct rule *rule, struct taken *taken)
{
    const unsigned first = MIN(rule->cells[0], rule->cells[1]);
    const struct offset step = offset_between(shape, first, MAX(rule->cells[0], rule->cells[1]));
    return step.rows + abs(step.columns) == 1 && take(&taken->edges[first][step.rows])
               ? SHOWN_BY_MARK
               : SHOWN_IN_WORDS;
}

static enum showing of_quadruple(struct shape shape, const struct rule *rule)
{
    unsigned first = MAX_VARIANT_CELLS, corners = 0;
    for (unsigned i = 0; i < rule->count; i++)
        first = MIN(first, rule->cells[i]);
    for (unsigned i = 0; i < rule->count; i++) {
        const struct offset at = offset_between(shape, first, rule->cells[i]);
        if (at.rows > 1 || at.columns > 1 || at.columns < 0)
            return SHOWN_IN_WORDS;
        corners |= 1U << (2 * at.rows + at.columns);
    }
    return corners == 0xf ? SHOWN_BY_MARK : SHOWN_IN_WORDS;
}

/* A reader takes a long bulb's digits in reading order. */
static enum showing of_arrow(struct shape shape, const struct rule *rule)
{
    if (!is_unbroken(shape, rule->cells, rule->head) ||
        !is_unbroken(shape, rule->cells + rule->head, rule->count - rule->head))
        return SHOWN_IN_WORDS;
    for (unsigned i = 1; i < rule->head; i++)
        if (rule->cells[i] < rule->cells[i - 1])
            return SHOWN_BOTH_WAYS;
    return SHOWN_BY_MARK;
}

/* Where two lines meet, one cannot see which goes where. That matters unless only neighbours do. */
static enum showing of_line(struct shape shape, const struct rule *rule, struct taken *taken)
{
    if (!is_unbroken(shape, rule->cells, rule->count))
        return SHOWN_IN_WORDS;
    const bool may_branch = rule->kind == RULE_THERMOMETER || rule->kind == RULE_SLOW_THERMOMETER ||
                            rule->kind == RULE_WHISPERS;
    return may_branch || take_cells(taken->cells[rule->kind], rule) ? SHOWN_BY_MARK
                                                                    : SHOWN_BOTH_WAYS;
}

static enum showing of_outside(struct shape shape, const struct rule *rule, struct taken *taken)
{
    const int row = rule->cells[0] / shape.size - rule->step.rows;
    const int column = rule->cells[0] % shape.size - rule->step.columns;
    return take(&taken->outside[row + 1][column + 1]) ? SHOWN_BY_MARK : SHOWN_IN_WORDS;
}

static enum showing showing_of(struct shape shape, const struct rule *rule, struct taken *taken)
{
    switch (named_rules[rule->kind].layout) {
    case LAYOUT_FLAG:
    case LAYOUT_NEGATIVE:
        return SHOWN_BY_MARK;
    case LAYOUT_CELL:
        /* A grey disc or square on a thermometer would pass for a bulb, or hide one. */
        return (rule->kind == RULE_ODD || rule->kind == RULE_EVEN) &&
                       taken->by_thermometer[rule->cells[0]]
                   ? SHOWN_IN_WORDS
                   : SHOWN_BY_MARK;
    case LAYOUT_CELLS:
    case LAYOUT_CAGE:
        return of_area(shape, rule, taken);
    case LAYOUT_DOT:
    case LAYOUT_LETTER:
        return of_pair(shape, rule, taken);
    case LAYOUT_CLONE:
        return SHOWN_BOTH_WAYS;
    case LAYOUT_QUADRUPLE:
        return of_quadruple(shape, rule);
    case LAYOUT_ARROW:
        return of_arrow(shape, rule);
    case LAYOUT_LINE:
    case LAYOUT_GAP_LINE:
        return of_line(shape, rule, taken);
    case LAYOUT_EDGE:
    case LAYOUT_SLANT:
        return of_outside(shape, rule, taken);
    }
    return SHOWN_IN_WORDS;
}

void choose_showings(const struct puzzle *puzzle, enum showing *showings)
{
    if (!puzzle->rules)
        return;
    struct taken taken = {0};
    for (unsigned i = 0; i < puzzle->rules->count; i++) {
        const struct rule *rule = &puzzle->rules->items[i];
        for (unsigned k = 0; k < rule->count; k++)
            taken.by_thermometer[rule->cells[k]] |=
                rule->kind == RULE_THERMOMETER || rule->kind == RULE_SLOW_THERMOMETER;
    }
    for (unsigned i = 0; i < puzzle->rules->count; i++)
        showings[i] = showing_of(puzzle->shape, &puzzle->rules->items[i], &taken);
}
