#include "grid/rules.h"

const struct named_rule named_rules[RULE_KINDS] = {
#define DESCRIBE(kind, id, name, key, layout) {name, key, LAYOUT_##layout},
    NAMED_RULES(DESCRIBE)
#undef DESCRIBE
};

static const uint8_t *keep(struct arena *arena, const uint8_t *bytes, size_t count)
{
    uint8_t *kept = arena_take(arena, count);
    return kept ? memcpy(kept, bytes, count) : NULL;
}

struct rules *rules_new(struct arena *arena)
{
    struct rules *rules = arena_take_aligned(arena, sizeof *rules);
    if (rules)
        *rules = (struct rules){0};
    return rules;
}

struct rules *rules_copy(struct arena *arena, const struct rules *original, struct shape shape)
{
    struct rules *copy = rules_new(arena);
    if (!copy || !original)
        return copy;
    if (original->regions && !rules_set_regions(arena, copy, shape, original->regions))
        return NULL;
    for (unsigned i = 0; i < original->count; i++)
        if (!rules_add(arena, copy, original->items[i]))
            return NULL;
    return copy;
}

bool rules_add(struct arena *arena, struct rules *rules, struct rule rule)
{
    if (rules->count == rules->capacity) {
        const unsigned capacity = MAX(4 * rules->capacity, 2);
        struct rule *items = arena_take_aligned(arena, capacity * sizeof *items);
        if (!items)
            return false;
        if (rules->count)
            memcpy(items, rules->items, rules->count * sizeof *items);
        rules->items = items;
        rules->capacity = capacity;
    }
    rule.cells = rule.count ? keep(arena, rule.cells, rule.count) : NULL;
    if (rule.count && !rule.cells)
        return false;
    rules->items[rules->count++] = rule;
    return true;
}

bool rules_set_regions(struct arena *arena, struct rules *rules, struct shape shape,
                       const uint8_t *regions)
{
    rules->regions = NULL;
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        if (regions[cell] != unit_of(shape, BOX, cell)) {
            rules->regions = keep(arena, regions, shape_cells(shape));
            return rules->regions != NULL;
        }
    return true;
}

bool rules_have(const struct rules *rules, enum rule_kind kind)
{
    for (unsigned i = 0; rules && i < rules->count; i++)
        if (rules->items[i].kind == kind)
            return true;
    return false;
}

static void add_name(struct text *names, size_t start, const char *name)
{
    if (names->length > start)
        text_add_char(names, ',');
    text_add(names, name);
}

static bool has_no_regions(const struct rules *rules, struct shape shape)
{
    if (!rules->regions)
        return shape.box_rows == 1;
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        if (rules->regions[cell] != NO_REGION)
            return false;
    return true;
}

void puzzle_name_rules(const struct puzzle *puzzle, struct text *names)
{
    const size_t start = names->length;
    const struct rules *rules = puzzle->rules;
    if (puzzle->candidates)
        add_name(names, start, "pencil-marks");
    if (!rules)
        return;
    if (has_no_regions(rules, puzzle->shape))
        add_name(names, start, "latin-square");
    else if (rules->regions)
        add_name(names, start, "jigsaw");
    bool present[RULE_KINDS] = {false};
    for (unsigned i = 0; i < rules->count; i++)
        present[rules->items[i].kind] = true;
    const char *last = "";
    for (unsigned kind = 0; kind < RULE_KINDS; kind++)
        if (present[kind] && strcmp(last, named_rules[kind].name) != 0) {
            last = named_rules[kind].name;
            add_name(names, start, last);
        }
}
