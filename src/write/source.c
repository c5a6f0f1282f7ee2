#include "write/source.h"

#include "base/escape.h"
#include "grid/omission.h"

enum { LINE_SIZE = 9, LINE_CELLS = LINE_SIZE * LINE_SIZE };

/* ---- The forms of one line ---- */

static void write_marks(struct text *out, const struct puzzle *puzzle)
{
    candidates allowed[LINE_CELLS];
    char line[LINE_CELLS * LINE_SIZE];
    puzzle_candidates(puzzle, allowed);
    for (unsigned cell = 0; cell < LINE_CELLS; cell++)
        for (unsigned k = 0; k < LINE_SIZE; k++)
            line[cell * LINE_SIZE + k] = (char)(allowed[cell] >> k & 1 ? '1' + k : '.');
    text_add_span(out, (struct span){line, sizeof line});
}

/* Regions count from 0, so that the layout is never taken for a solution. */
static bool write_jigsaw(struct text *out, const struct puzzle *puzzle)
{
    const uint8_t *regions = puzzle->rules->regions;
    if (puzzle->rules->count || !regions || memchr(regions, NO_REGION, LINE_CELLS))
        return false;
    char line[2 * LINE_CELLS];
    for (unsigned cell = 0; cell < LINE_CELLS; cell++) {
        line[cell] = symbol_for(ALPHABET_USUAL, puzzle->cells[cell]);
        line[LINE_CELLS + cell] = (char)('0' + regions[cell]);
    }
    text_add_span(out, (struct span){line, sizeof line});
    return true;
}

/* It has no givens, no cage without a sum, no cell in two cages, and both diagonals or none. */
static bool write_killer(struct text *out, const struct puzzle *puzzle)
{
    const struct rules *rules = puzzle->rules;
    const bool diagonal =
        rules_have(rules, RULE_DIAGONAL_UP) && rules_have(rules, RULE_DIAGONAL_DOWN);
    unsigned numbers[LINE_CELLS] = {0};
    if (rules->regions || !rules_have(rules, RULE_KILLER) ||
        memcmp(puzzle->cells, numbers, LINE_CELLS) != 0)
        return false;
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (diagonal && (rule->kind == RULE_DIAGONAL_UP || rule->kind == RULE_DIAGONAL_DOWN))
            continue;
        if (rule->kind != RULE_KILLER || !rule->value)
            return false;
        for (unsigned i = 0; i < rule->count; i++) {
            if (numbers[rule->cells[i]])
                return false;
            numbers[rule->cells[i]] = rule->value * 256U + rule->cells[0];
        }
    }
    text_add(out, diagonal ? "3x3:d:k:" : "3x3::k:");
    for (unsigned cell = 0; cell < LINE_CELLS; cell++)
        text_format(out, "%u:", numbers[cell]);
    return true;
}

/* ---- f-puzzles JSON ---- */

/* Every item is written with a comma after it, and the last one's gives way to the bracket. */
static void close_with(struct text *out, const char *bracket)
{
    if (out->length && out->data[out->length - 1] == ',')
        out->length--;
    text_add(out, bracket);
}

static void write_cell(struct text *out, const struct puzzle *puzzle, struct shape usual,
                       unsigned cell)
{
    text_add_char(out, '{');
    if (puzzle->cells[cell])
        text_format(out, "\"value\":%u,\"given\":true,", puzzle->cells[cell]);
    const unsigned region = region_of(puzzle->rules, puzzle->shape, cell);
    if (region == NO_REGION)
        text_add(out, "\"region\":null,");
    else if (region != unit_of(usual, BOX, cell))
        text_format(out, "\"region\":%u,", region);
    if (puzzle->candidates && puzzle->candidates[cell] != every_value(puzzle->shape)) {
        text_add(out, "\"givenPencilMarks\":[");
        EACH_BIT (bit, puzzle->candidates[cell])
            text_format(out, "%u,", (unsigned)bit + 1);
        close_with(out, "]");
    }
    close_with(out, "},");
}

static void write_grid(struct text *out, const struct puzzle *puzzle)
{
    const unsigned size = puzzle->shape.size;
    const struct shape usual = shape_of_size(size).size ? shape_of_size(size) : puzzle->shape;
    text_format(out, "\"size\":%u,\"grid\":[", size);
    for (unsigned row = 0; row < size; row++) {
        text_add_char(out, '[');
        for (unsigned column = 0; column < size; column++)
            write_cell(out, puzzle, usual, row * size + column);
        close_with(out, "],");
    }
    close_with(out, "],");
}

static void write_place(struct text *out, int size, int cell, struct offset back)
{
    text_format(out, "\"R%dC%d\",", cell / size + 1 - back.rows, cell % size + 1 - back.columns);
}

static void write_cells(struct text *out, const char *opening, int size, const uint8_t *cells,
                        unsigned count, const char *closing)
{
    text_add(out, opening);
    for (unsigned i = 0; i < count; i++)
        write_place(out, size, cells[i], (struct offset){0});
    close_with(out, closing);
}

static void write_places(struct text *out, int size, const struct rule *rule)
{
    const enum rule_layout layout = named_rules[rule->kind].layout;
    const bool lines = layout == LAYOUT_ARROW || layout == LAYOUT_LINE || layout == LAYOUT_GAP_LINE;
    if (layout == LAYOUT_CELL || layout == LAYOUT_EDGE || layout == LAYOUT_SLANT) {
        text_add(out, "\"cell\":");
        write_place(out, size, rule->cells[0], rule->step);
        if (layout != LAYOUT_SLANT)
            return;
    }
    if (rule->head)
        write_cells(out, "\"cells\":[", size, rule->cells, rule->head, "],");
    write_cells(out,
                lines        ? "\"lines\":[["
                : rule->head ? "\"cloneCells\":["
                             : "\"cells\":[",
                size, rule->cells + rule->head, rule->count - rule->head, lines ? "]]," : "],");
}

static void write_rule(struct text *out, int size, const struct rule *rule)
{
    const enum rule_layout layout = named_rules[rule->kind].layout;
    text_add_char(out, '{');
    write_places(out, size, rule);
    if (layout == LAYOUT_SLANT)
        text_format(out, "\"direction\":\"%c%c\",", rule->step.rows > 0 ? 'D' : 'U',
                    rule->step.columns > 0 ? 'R' : 'L');
    if (layout == LAYOUT_QUADRUPLE) {
        text_add(out, "\"values\":[");
        for (unsigned i = 0; i < QUADRUPLE_DIGITS; i++)
            if (rule->digits[i])
                text_format(out, "%u,", rule->digits[i]);
        close_with(out, "],");
    } else if (layout == LAYOUT_LETTER) {
        text_format(out, "\"value\":\"%c\"", rule->value == 10 ? 'X' : 'V');
    } else if (rule->value || layout == LAYOUT_EDGE || layout == LAYOUT_DOT ||
               layout == LAYOUT_GAP_LINE) {
        text_format(out, "\"value\":\"%u\"", rule->value);
    }
    close_with(out, "},");
}

static const char *list_of(enum rule_kind kind)
{
    return named_rules[kind].layout == LAYOUT_NEGATIVE ? "negative" : named_rules[kind].key;
}

static void write_rules(struct text *out, int size, const struct rules *rules)
{
    const char *open = NULL; /* the list that is being written */
    for (unsigned kind = 0; kind < RULE_KINDS; kind++)
        for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
            const enum rule_layout layout = named_rules[kind].layout;
            if (rule->kind != kind)
                continue;
            if (open && strcmp(open, list_of(rule->kind)) != 0) {
                close_with(out, "],");
                open = NULL;
            }
            if (layout == LAYOUT_FLAG) {
                text_format(out, "\"%s\":true,", named_rules[kind].key);
                continue;
            }
            if (!open)
                text_format(out, "\"%s\":[", open = list_of(rule->kind));
            if (layout == LAYOUT_NEGATIVE)
                text_format(out, "\"%s\",", named_rules[kind].key);
            else
                write_rule(out, size, rule);
        }
    if (open)
        close_with(out, "],");
}

/* f-puzzles cannot say that a cell has no candidate, so such a cell is called both odd and even. */
static void write_empty_cell(struct text *out, const struct puzzle *puzzle)
{
    for (unsigned cell = 0; puzzle->candidates && cell < shape_cells(puzzle->shape); cell++)
        if (!puzzle->candidates[cell]) {
            const uint8_t place = (uint8_t)cell;
            struct rule both[] = {{.kind = RULE_ODD, .cells = &place, .count = 1},
                                  {.kind = RULE_EVEN, .cells = &place, .count = 1}};
            write_rules(out, puzzle->shape.size, &(struct rules){.items = both, .count = 2});
            return;
        }
}

static void write_json(const struct puzzle *puzzle, const struct omission *omitted,
                       struct text *out)
{
    text_add_char(out, '{');
    write_grid(out, puzzle);
    if (puzzle->rules && puzzle->rules->count)
        write_rules(out, puzzle->shape.size, puzzle->rules);
    write_empty_cell(out, puzzle);
    if (omitted) {
        text_add(out, "\"notApplied\":{\"names\":");
        escape_json(out, span_of(omitted->names));
        text_add(out, omitted->kind == OMITTED_PROSE ? ",\"onlyProse\":true}" : "}");
    }
    close_with(out, "}");
}

/* False if it has no such form. */
static bool write_short_form(const struct puzzle *puzzle, struct text *out)
{
    if (puzzle->shape.size != LINE_SIZE)
        return false;
    if (puzzle->rules)
        return !puzzle->candidates && (write_jigsaw(out, puzzle) || write_killer(out, puzzle));
    write_marks(out, puzzle);
    return true;
}

void write_source(const struct puzzle *puzzle, const struct omission *omitted, struct text *out)
{
    if (omitted || !write_short_form(puzzle, out))
        write_json(puzzle, omitted, out);
}
