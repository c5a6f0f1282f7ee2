#include "grid/breach.h"

#include "grid/holds/holds.h"

static void name_cell(struct text *why, const char *before, struct shape shape, unsigned cell)
{
    text_format(why, "%sr%uc%u", before, cell / shape.size + 1, cell % shape.size + 1);
}

static bool find_stray(const struct puzzle *puzzle, const uint8_t *cells, struct text *why)
{
    for (unsigned cell = 0; puzzle->candidates && cell < shape_cells(puzzle->shape); cell++) {
        if (cells[cell] ? puzzle->candidates[cell] >> (cells[cell] - 1) & 1
                        : puzzle->candidates[cell])
            continue;
        if (!why)
            return true;
        name_cell(why, "", puzzle->shape, cell);
        if (cells[cell])
            text_format(why, " is %c, which is not among its pencil marks",
                        symbol_for(puzzle->alphabet, cells[cell]));
        else
            text_add(why, " has no pencil mark left");
        return true;
    }
    return false;
}

static unsigned unit_around(const struct puzzle *puzzle, enum unit_kind kind, unsigned cell)
{
    return kind == BOX ? region_of(puzzle->rules, puzzle->shape, cell)
                       : unit_of(puzzle->shape, kind, cell);
}

static void explain_repeat(const struct puzzle *puzzle, const uint8_t *cells, enum unit_kind kind,
                           unsigned cell, struct text *why)
{
    const unsigned unit = unit_around(puzzle, kind, cell);
    unsigned twin = 0;
    while (cells[twin] != cells[cell] || unit_around(puzzle, kind, twin) != unit)
        twin++;
    const bool jigsaw = kind == BOX && puzzle->rules && puzzle->rules->regions;
    text_format(why, "%c appears twice in %s %u", symbol_for(puzzle->alphabet, cells[cell]),
                jigsaw ? "region" : unit_kind_name(kind), unit + 1);
    name_cell(why, ": ", puzzle->shape, twin);
    name_cell(why, " and ", puzzle->shape, cell);
}

static bool find_repeat(const struct puzzle *puzzle, const uint8_t *cells, struct text *why)
{
    uint32_t seen[UNIT_KINDS][MAX_SIZE] = {{0}};
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        UNROLLED (kind, UNIT_KINDS) {
            const unsigned unit = unit_around(puzzle, (enum unit_kind)kind, cell);
            if (!cells[cell] || unit == NO_REGION)
                continue;
            if (seen[kind][unit] >> cells[cell] & 1) {
                if (why)
                    explain_repeat(puzzle, cells, (enum unit_kind)kind, cell, why);
                return true;
            }
            seen[kind][unit] |= 1U << cells[cell];
        }
    return false;
}

static void explain_rule(const struct puzzle *puzzle, const struct inspection *grid,
                         const struct rule *rule, struct text *why)
{
    enum { MOST_NAMED = 9 };
    text_format(why, "the %s rule", named_rules[rule->kind].name);
    if (rule->value || rule->kind == RULE_SANDWICH)
        text_format(why, " (%u)", rule->value);
    text_add(why, " is broken");
    if (grid->first >= 0) {
        text_format(why, " by %c", symbol_for(puzzle->alphabet, grid->cells[grid->first]));
        name_cell(why, " in ", puzzle->shape, (unsigned)grid->first);
        text_format(why, " and %c", symbol_for(puzzle->alphabet, grid->cells[grid->second]));
        name_cell(why, " in ", puzzle->shape, (unsigned)grid->second);
        return;
    }
    for (unsigned i = 0, named = 0; i < rule->count; i++) {
        if (memchr(rule->cells, rule->cells[i], i))
            continue;
        if (named++ == MOST_NAMED) {
            text_add(why, " and more");
            return;
        }
        name_cell(why, i ? " " : " in ", puzzle->shape, rule->cells[i]);
    }
}

static bool rule_holds(struct inspection *grid, const struct rule *rule)
{
    static bool (*const holds[])(struct inspection *, const struct rule *) = {
#define HOLDS(kind, id, name, key, layout) holds_##id,
        NAMED_RULES(HOLDS)
#undef HOLDS
    };
    grid->first = grid->second = -1;
    return holds[rule->kind](grid, rule);
}

bool find_breach(const struct puzzle *puzzle, const uint8_t *cells, struct text *why)
{
    if (find_stray(puzzle, cells, why) || find_repeat(puzzle, cells, why))
        return true;
    struct inspection grid = {.shape = puzzle->shape, .rules = puzzle->rules, .cells = cells};
    for (unsigned i = 0; puzzle->rules && i < puzzle->rules->count; i++)
        if (!rule_holds(&grid, &puzzle->rules->items[i])) {
            if (why)
                explain_rule(puzzle, &grid, &puzzle->rules->items[i], why);
            return true;
        }
    return false;
}

bool puzzle_is_solved_by(const struct puzzle *puzzle, const uint8_t *cells)
{
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        if (!cells[cell] || (puzzle->cells[cell] && puzzle->cells[cell] != cells[cell]))
            return false;
    return !find_breach(puzzle, cells, NULL);
}
