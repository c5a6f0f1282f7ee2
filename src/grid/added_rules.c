#include "grid/added_rules.h"

const char *const added_rule_names[] = {
    [ADDED_DIAGONAL] = "diagonal",
    [ADDED_WINDOKU] = "windoku",
    [ADDED_DISJOINT] = "disjoint",
    [ADDED_ANTI_KNIGHT] = "anti-knight",
    [ADDED_ANTI_KING] = "anti-king",
    [ADDED_NONCONSECUTIVE] = "nonconsecutive",
    [ADDED_JIGSAW] = "jigsaw",
    [ADDED_KILLER] = "killer",
    [ADDED_RULES] = NULL,
};

const char no_memory_for_rules[] = "out of memory";

bool added_rules_parse(struct span list, added_rules *added, struct span *unknown)
{
    *added = 0;
    while (list.data) {
        const struct span name = span_trim(span_cut(&list, ','), " \t");
        unsigned rule = 0;
        while (rule < ADDED_RULES && !span_is(name, added_rule_names[rule]))
            rule++;
        if (rule < ADDED_RULES) {
            *added |= 1U << rule;
        } else if (!span_is(name, "classic")) {
            *unknown = name;
            return false;
        }
    }
    return true;
}

void added_rules_format(added_rules added, struct text *list)
{
    const char *comma = "";
    EACH_BIT (rule, added) {
        text_format(list, "%s%s", comma, added_rule_names[rule]);
        comma = ",";
    }
    if (!added)
        text_add(list, "classic");
}

/* Windows are as large as boxes, and lie one cell from the edge and from each other. */
static bool add_windows(struct arena *arena, struct rules *rules, struct shape shape)
{
    const unsigned side = shape.box_rows, size = shape.size;
    uint8_t cells[MAX_VARIANT_SIZE];
    const struct rule window = {.kind = RULE_WINDOW, .cells = cells, .count = shape.size};
    for (unsigned top = 1; top + side < size; top += side + 1)
        for (unsigned left = 1; left + side < size; left += side + 1) {
            for (unsigned k = 0; k < size; k++)
                cells[k] = (uint8_t)((top + k / side) * size + left + k % side);
            if (!rules_add(arena, rules, window))
                return false;
        }
    return true;
}

static const struct {
    enum added_rule added;
    enum rule_kind kind;
} kinds[] = {
    {ADDED_DIAGONAL, RULE_DIAGONAL_DOWN},
    {ADDED_DIAGONAL, RULE_DIAGONAL_UP},
    {ADDED_WINDOKU, RULE_WINDOW},
    {ADDED_DISJOINT, RULE_DISJOINT},
    {ADDED_ANTI_KNIGHT, RULE_ANTI_KNIGHT},
    {ADDED_ANTI_KING, RULE_ANTI_KING},
    {ADDED_NONCONSECUTIVE, RULE_NONCONSECUTIVE},
};

static bool add_each(struct arena *arena, struct rules *rules, struct shape shape,
                     added_rules added)
{
    for (unsigned i = 0; i < COUNT_OF(kinds); i++) {
        const enum rule_kind kind = kinds[i].kind;
        if (!(added >> kinds[i].added & 1) || rules_have(rules, kind))
            continue;
        if (kind == RULE_WINDOW ? !add_windows(arena, rules, shape)
                                : !rules_add(arena, rules, (struct rule){.kind = kind}))
            return false;
    }
    return true;
}

const char *puzzle_add_rules(struct puzzle *puzzle, added_rules added, struct arena *arena)
{
    const struct shape shape = puzzle->shape;
    if (!added)
        return NULL;
    if (shape.size > MAX_VARIANT_SIZE)
        return "variant rules are for grids of up to 16x16";
    if (added >> ADDED_WINDOKU & 1 && shape.box_rows != shape.box_columns)
        return "windoku is for grids of 4x4, 9x9 and 16x16";
    if (added >> ADDED_JIGSAW & 1 && !(puzzle->rules && puzzle->rules->regions))
        return "the rules say jigsaw, but the puzzle has no regions";
    if (added >> ADDED_KILLER & 1 && !rules_have(puzzle->rules, RULE_KILLER))
        return "the rules say killer, but the puzzle has no cages";
    struct rules *rules = rules_copy(arena, puzzle->rules, shape);
    if (!rules || !add_each(arena, rules, shape, added))
        return no_memory_for_rules;
    puzzle->rules = rules;
    return NULL;
}

bool added_rules_cover(added_rules added, const struct rules *rules)
{
    unsigned covered = 0;
    for (unsigned i = 0; rules && i < COUNT_OF(kinds); i++)
        for (unsigned k = 0; added >> kinds[i].added & 1 && k < rules->count; k++)
            covered += rules->items[k].kind == kinds[i].kind;
    return !rules || (!rules->regions && covered == rules->count);
}
