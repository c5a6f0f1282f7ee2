#include "draw/legend.h"

#include "draw/rule_styles.h"

static void start_sentence(struct text *out)
{
    if (out->length && out->data[out->length - 1] != '\n')
        text_add_char(out, ' ');
}

/* Two kinds may share a sentence. */
static void say_once(const char *sentence, struct text *out)
{
    if (span_has(text_span(out), sentence))
        return;
    start_sentence(out);
    text_add(out, sentence);
}

static void list_cells(struct shape shape, const uint8_t *cells, unsigned count, struct text *out)
{
    for (unsigned i = 0; i < count; i++)
        text_format(out, " r%dc%d", cells[i] / shape.size + 1, cells[i] % shape.size + 1);
}

/* "Killer 17: r1c1 r2c2." or "Clone: r1c1 = r5c5." */
static void spell_out(struct shape shape, const struct rule *rule, struct text *out)
{
    const struct named_rule *named = &named_rules[rule->kind];
    start_sentence(out);
    text_format(out, "%c%s", named->name[0] - 'a' + 'A', named->name + 1);
    if (rule->value || named->layout == LAYOUT_EDGE)
        text_format(out, " %u", rule->value);
    for (unsigned i = 0; i < QUADRUPLE_DIGITS && rule->digits[i]; i++)
        text_format(out, " %u", rule->digits[i]);
    text_add_char(out, ':');
    list_cells(shape, rule->cells, rule->head, out);
    text_add(out, rule->head ? " =" : "");
    const unsigned rest = rule->head + (named->layout == LAYOUT_ARROW ? 1U : 0);
    list_cells(shape, rule->cells + rest, rule->count - rest, out);
    text_add_char(out, '.');
}

/* Walls cannot show that two patches are one region, or that a patch is none. */
static void spell_out_region(const struct puzzle *puzzle, unsigned region, struct text *out)
{
    uint8_t cells[MAX_VARIANT_CELLS];
    unsigned count = 0;
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        if (puzzle->rules->regions[cell] == region)
            cells[count++] = (uint8_t)cell;
    if (!count || (region != NO_REGION && are_joined(puzzle->shape, cells, count)))
        return;
    start_sentence(out);
    text_add(out, region == NO_REGION ? "In no region:" : "One region:");
    if (count == shape_cells(puzzle->shape))
        text_add(out, " every cell");
    else
        list_cells(puzzle->shape, cells, count, out);
    text_add_char(out, '.');
}

void write_legend(const struct puzzle *puzzle, struct text *out)
{
    if (puzzle->candidates)
        say_once("A cell with small digits holds one of them.", out);
    const struct rules *rules = puzzle->rules;
    if (!rules)
        return;
    if (rules->regions)
        say_once("Jigsaw: the regions within bold lines take the place of boxes.", out);
    for (unsigned kind = 0; kind < RULE_KINDS; kind++)
        if (rules_have(rules, (enum rule_kind)kind))
            say_once(rule_styles[kind].sentence, out);

    for (unsigned region = 0; rules->regions && region <= puzzle->shape.size; region++)
        spell_out_region(puzzle, region < puzzle->shape.size ? region : NO_REGION, out);
    enum showing showings[MAX_RULES];
    choose_showings(puzzle, showings);
    for (unsigned i = 0; i < rules->count; i++)
        if (showings[i] != SHOWN_BY_MARK)
            spell_out(puzzle->shape, &rules->items[i], out);
}
