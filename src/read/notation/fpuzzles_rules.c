/* The objects in which f-puzzles states a rule, by their layout. */
#include "read/notation/fpuzzles.h"

bool json_is_nothing(const struct tree_node *value)
{
    return !value || node_is_null(value) || json_is_word(value, "false") ||
           (value->kind == NODE_STRING && !span_trim(value->text, " \t\r\n").length) ||
           (value->kind == NODE_LIST && is_empty(value));
}

int json_number(const struct tree_node *value)
{
    struct span text = span_trim(value ? value->text : span_of(""), " ");
    const int number = take_number(&text);
    return !text.length || span_is(text, ".0") ? MIN(number, MAX_RULE_VALUE) : -1;
}

void fpuzzles_leave_out(struct fpuzzles *reader, enum omission_kind kind, const char *what)
{
    record_omit(reader->builder.record, reader->builder.records, kind, "%s in '%s'", what,
                reader->key);
}

/* A rule, with room for its cells. */
struct draft {
    struct fpuzzles *reader;
    const struct tree_node *object;
    struct rule rule;
    uint8_t cells[MAX_RULE_CELLS];
};

static bool refuse(struct draft *draft, const char *fault)
{
    return builder_refuse(&draft->reader->builder, "'%s' %s", draft->reader->key, fault);
}

/* A rule with no cells is none. */
static bool add(struct draft *draft)
{
    return !draft->rule.count || builder_add(&draft->reader->builder, draft->rule);
}

static int shown_length(const struct tree_node *name)
{
    return (int)MIN(name->text.length, 20);
}

/* Rows and columns count from 1, so that 0 lies outside. */
static bool read_place(struct draft *draft, const struct tree_node *name, int *row, int *column)
{
    if (!json_is(name, NODE_STRING))
        return refuse(draft, "lacks the name of a cell, such as \"R1C1\"");
    struct span rest = name->text;
    int *const numbers[] = {row, column};
    for (unsigned i = 0; i < 2; i++) {
        const bool lettered = rest.length && (rest.data[0] | 0x20) == "rc"[i];
        rest = span_after(rest, lettered);
        *numbers[i] = lettered ? take_number(&rest) : -1;
    }
    return (*row >= 0 && *column >= 0 && !rest.length) ||
           builder_refuse(&draft->reader->builder, "'%s' has '%.*s', which is no cell",
                          draft->reader->key, shown_length(name), name->text.data);
}

static bool is_on_grid(int size, int row, int column)
{
    return row >= 1 && row <= size && column >= 1 && column <= size;
}

static bool append_cell(struct draft *draft, const struct tree_node *name)
{
    const int size = draft->reader->builder.shape.size;
    int row = 0, column = 0;
    if (!read_place(draft, name, &row, &column))
        return false;
    if (!is_on_grid(size, row, column))
        return builder_refuse(&draft->reader->builder,
                              "'%s' has the cell %.*s, which is off the %dx%d grid",
                              draft->reader->key, shown_length(name), name->text.data, size, size);
    if (draft->rule.count == MAX_RULE_CELLS)
        return refuse(draft, "has more than 512 cells");
    draft->cells[draft->rule.count++] = (uint8_t)((row - 1) * size + column - 1);
    return true;
}

static bool append_cells(struct draft *draft, const struct tree_node *names)
{
    if (!json_is(names, NODE_LIST))
        return refuse(draft, "lacks a list of cells");
    EACH_CHILD (name, names)
        if (!append_cell(draft, name))
            return false;
    return true;
}

/* A cell that is named twice counts once. */
static bool read_set(struct draft *draft)
{
    if (!append_cells(draft, json_member(draft->object, "cells")))
        return false;
    uint16_t kept = 0;
    for (unsigned i = 0; i < draft->rule.count; i++)
        if (!memchr(draft->cells, draft->cells[i], kept))
            draft->cells[kept++] = draft->cells[i];
    draft->rule.count = kept;
    return true;
}

static bool read_value_or(struct draft *draft, int usual)
{
    const struct tree_node *value = json_member(draft->object, "value");
    const int number = json_is_nothing(value) ? usual : json_number(value);
    draft->rule.value = (uint16_t)number;
    return number >= 0 || refuse(draft, "has a value that is no whole number");
}

/* A clue that setters may replace with text, such as "<10"; -1 if it is no number. */
static int read_clue(struct draft *draft)
{
    const struct tree_node *value = json_member(draft->object, "value");
    const int number = json_number(value);
    if (number < 0 && !json_is_nothing(value))
        fpuzzles_leave_out(draft->reader, OMITTED_RULE, "text");
    draft->rule.value = (uint16_t)MAX(number, 0);
    return number;
}

static bool read_pair(struct draft *draft)
{
    return append_cells(draft, json_member(draft->object, "cells")) &&
           (draft->rule.count == 2 || refuse(draft, "must have two cells"));
}

static bool read_letter(struct draft *draft)
{
    const struct tree_node *value = json_member(draft->object, "value");
    if (json_is_nothing(value))
        return true;
    const struct span letter = json_string(value);
    if (!span_is(letter, "x") && !span_is(letter, "v"))
        return refuse(draft, "has a value that is neither X nor V");
    draft->rule.value = span_is(letter, "x") ? 10 : 5;
    return read_pair(draft) && add(draft);
}

static bool read_clone(struct draft *draft)
{
    if (!append_cells(draft, json_member(draft->object, "cells")))
        return false;
    draft->rule.head = draft->rule.count;
    return append_cells(draft, json_member(draft->object, "cloneCells")) &&
           (draft->rule.count == 2 * draft->rule.head ||
            refuse(draft, "has two lists of unequal length")) &&
           add(draft);
}

static bool read_quadruple(struct draft *draft)
{
    const struct tree_node *digits = json_member(draft->object, "values");
    if (json_is_nothing(digits))
        return true;
    if (!json_is(digits, NODE_LIST) || node_children(digits) > QUADRUPLE_DIGITS)
        return refuse(draft, "must have a list of up to four values");
    uint8_t *next = draft->rule.digits;
    EACH_CHILD (value, digits) {
        const int digit = json_number(value);
        if (digit < 1 || digit > draft->reader->builder.shape.size)
            return refuse(draft, "has a value that is no digit of this grid");
        *next++ = (uint8_t)digit;
    }
    return read_set(draft) && add(draft);
}

/* Each line is a rule of its own, which begins with the cells that the draft has already. */
static bool read_lines(struct draft *draft)
{
    const struct tree_node *lines = json_member(draft->object, "lines");
    if (!json_is(lines, NODE_LIST))
        return refuse(draft, "lacks a list of lines");
    EACH_CHILD (line, lines) {
        draft->rule.count = draft->rule.head;
        if (!append_cells(draft, line) ||
            (draft->rule.count >= draft->rule.head + 2 && !add(draft)))
            return false;
    }
    return true;
}

static bool read_arrow(struct draft *draft)
{
    if (json_is_nothing(json_member(draft->object, "lines")))
        return true;
    if (!append_cells(draft, json_member(draft->object, "cells")))
        return false;
    draft->rule.head = draft->rule.count;
    if (draft->rule.head < 1 || draft->rule.head > MAX_BULB_CELLS)
        return refuse(draft, "must have a bulb of one, two or three cells");
    return read_lines(draft);
}

static bool read_direction(struct draft *draft)
{
    const struct span direction = json_string(json_member(draft->object, "direction"));
    const char *text = direction.data;
    if (direction.length != 2 || !is_one_of(text[0], "UD") || !is_one_of(text[1], "LR"))
        return refuse(draft, "must have a direction of UL, UR, DL or DR");
    draft->rule.step = (struct offset){text[0] == 'D' ? 1 : -1, text[1] == 'R' ? 1 : -1};
    return true;
}

static bool read_outside(struct draft *draft, bool slanted)
{
    if (read_clue(draft) < (slanted ? 1 : 0))
        return true;
    const int size = draft->reader->builder.shape.size;
    int row = 0, column = 0;
    if (!read_place(draft, json_member(draft->object, "cell"), &row, &column))
        return false;
    struct offset *step = &draft->rule.step;
    *step = (struct offset){(int8_t)((row < 1) - (row > size)),
                            (int8_t)((column < 1) - (column > size))};
    if (slanted && !read_direction(draft))
        return false;
    if (is_on_grid(size, row, column) ||
        !is_on_grid(size, row + step->rows, column + step->columns) ||
        (!slanted && step->rows && step->columns))
        return builder_refuse(
            &draft->reader->builder,
            "'%s' has a clue at R%dC%d, which does not look into the grid from its edge",
            draft->reader->key, row, column);
    while (is_on_grid(size, row += step->rows, column += step->columns))
        draft->cells[draft->rule.count++] = (uint8_t)((row - 1) * size + column - 1);
    return add(draft);
}

bool fpuzzles_read_rule(struct fpuzzles *reader, enum rule_kind kind,
                        const struct tree_node *object)
{
    struct draft draft = {
        .reader = reader, .object = object, .rule = {.kind = kind, .cells = draft.cells}};
    const int size = reader->builder.shape.size;
    switch (named_rules[kind].layout) {
    case LAYOUT_CELL:
        return append_cell(&draft, json_member(object, "cell")) && add(&draft);
    case LAYOUT_CELLS:
        return read_set(&draft) && add(&draft);
    case LAYOUT_CAGE:
        read_clue(&draft);
        return read_set(&draft) && add(&draft);
    case LAYOUT_DOT:
        return read_value_or(&draft, kind == RULE_RATIO ? 2 : 1) && read_pair(&draft) &&
               add(&draft);
    case LAYOUT_LETTER:
        return read_letter(&draft);
    case LAYOUT_CLONE:
        return read_clone(&draft);
    case LAYOUT_QUADRUPLE:
        return read_quadruple(&draft);
    case LAYOUT_ARROW:
        return read_arrow(&draft);
    case LAYOUT_LINE:
        return read_lines(&draft);
    case LAYOUT_GAP_LINE:
        return read_value_or(&draft, (size + (kind == RULE_WHISPERS)) / 2) && read_lines(&draft);
    case LAYOUT_EDGE:
        return read_outside(&draft, false);
    case LAYOUT_SLANT:
        return read_outside(&draft, true);
    case LAYOUT_FLAG:
    case LAYOUT_NEGATIVE:
        break;
    }
    return refuse(&draft, "must be true or false");
}
