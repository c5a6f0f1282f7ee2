#include "write/sections.h"

#include <ctype.h>

#include "base/random.h"
#include "grid/rules.h"

/* What the puzzles of one kind have shown. */
struct kind_tally {
    uint64_t hash; /* of its name */
    unsigned first;
    size_t counts[LEVEL_ANY];
    enum level highest;
    bool has_fallen;
    unsigned headed; /* a bit for each level whose section has begun */
};

/* Windows are as large as boxes, and lie one cell from the edge and from each other. */
static bool is_window(const struct rule *rule, struct shape shape)
{
    const unsigned size = shape.size, pitch = shape.box_rows + 1U, first = rule->cells[0];
    bool inside = rule->count == size;
    for (unsigned i = 0; i < rule->count; i++) {
        const unsigned row = rule->cells[i] / size, column = rule->cells[i] % size;
        inside &= row % pitch && column % pitch && row / pitch == first / size / pitch &&
                  column / pitch == first % size / pitch;
    }
    return inside;
}

/* A file can give a windoku's windows only as extra regions. */
static bool is_windoku(const struct puzzle *puzzle)
{
    const struct shape shape = puzzle->shape;
    unsigned regions = 0, windows = 0;
    for (unsigned i = 0; i < puzzle->rules->count; i++) {
        const struct rule *rule = &puzzle->rules->items[i];
        regions += rule->kind == RULE_EXTRA_REGION;
        windows += rule->kind == RULE_EXTRA_REGION && rule->count && is_window(rule, shape);
    }
    return windows == regions && windows == (shape.box_rows - 1U) * (shape.box_columns - 1U);
}

/* "classic", "6x6", "16x16 killer" or "diagonal, anti-knight". */
static void name_kind(const struct puzzle *puzzle, struct text *out)
{
    struct text rules = {0};
    const unsigned size = puzzle->shape.size;
    puzzle_name_rules(puzzle, &rules);
    if (size != CLASSIC_SHAPE.size)
        text_format(out, "%ux%u%s", size, size, rules.length ? " " : "");
    else if (!rules.length)
        text_add(out, "classic");
    for (struct span rest = text_span(&rules); rest.length;) {
        const struct span name = span_cut(&rest, ',');
        const bool windoku = span_is(name, "extra-region") && is_windoku(puzzle);
        text_add_span(out, windoku ? span_of("windoku") : name);
        text_add(out, rest.length ? ", " : "");
    }
    out->failed |= rules.failed;
    text_free(&rules);
}

/* Where a record has no puzzle, or no rating, it goes with the one before. */
static bool classify(const struct records *records, bool by_kind, struct section_name *names,
                     struct kind_tally *kinds)
{
    struct text words = {0};
    unsigned kind_count = 0;
    for (unsigned i = 0; i < records->count; i++) {
        const struct record *record = &records->items[i];
        if (!record->puzzle.cells && i) {
            names[i] = names[i - 1];
            continue;
        }
        words.length = 0;
        if (by_kind && record->puzzle.cells)
            name_kind(&record->puzzle, &words);
        const uint64_t hash = hash_of(text_span(&words));
        unsigned kind = 0;
        while (kind < kind_count && kinds[kind].hash != hash)
            kind++;
        if (kind == kind_count)
            kinds[kind_count++] = (struct kind_tally){.hash = hash, .first = i};
        struct kind_tally *tally = &kinds[kind];
        if (record->result.rating) {
            const enum level level = level_of(*record->result.rating);
            tally->has_fallen |= level < tally->highest;
            tally->highest = level;
            tally->counts[level]++;
        }
        names[i] = (struct section_name){.kind = kind, .level = tally->highest};
    }
    const bool failed = words.failed;
    text_free(&words);
    return !failed;
}

/* The levels rise, and not by chance, as they may if a level has only one puzzle. */
static bool is_graded(const struct kind_tally *kind)
{
    for (size_t level = 0; level < COUNT_OF(kind->counts); level++)
        if (kind->counts[level] == 1)
            return false;
    return !kind->has_fallen && kind->counts[kind->highest];
}

static enum level level_for_heading(const struct kind_tally *kind, enum level level)
{
    if (!is_graded(kind))
        return LEVEL_ANY;
    while (!kind->counts[level]) /* the first of its kind had no rating */
        level++;
    return level;
}

/*
 * Finishes the names, and says whether they make sections worth having. They do not if most puzzles
 * would have their own, or if the same ones keep coming back, as when kinds are jumbled.
 */
static bool settle(struct section_name *names, size_t count, struct kind_tally *kinds)
{
    size_t sections = 0, repeats = 0;
    const bool mixed = kinds[1].first != 0;
    for (size_t i = 0; i < count; i++) {
        struct kind_tally *kind = &kinds[names[i].kind];
        names[i] =
            (struct section_name){kind->first, level_for_heading(kind, names[i].level), mixed};
        if (i && is_same_section(names[i], names[i - 1]))
            continue;
        sections++;
        repeats += kind->headed >> names[i].level & 1;
        kind->headed |= 1U << names[i].level;
    }
    return 3 * sections <= 2 * count && 4 * repeats <= count;
}

bool choose_sections(const struct records *records, struct section_name *names)
{
    const size_t bytes = (records->count + 2) * sizeof(struct kind_tally);
    struct kind_tally *kinds = calloc(1, bytes);
    bool has_memory = kinds && classify(records, true, names, kinds);
    if (has_memory && !settle(names, records->count, kinds)) {
        memset(kinds, 0, bytes);
        has_memory = classify(records, false, names, kinds);
        settle(names, records->count, kinds);
    }
    free(kinds);
    return has_memory;
}

void write_section_name(const struct records *records, struct section_name name, struct text *out)
{
    const struct puzzle *puzzle = &records->items[name.kind].puzzle;
    const size_t start = out->length;
    if (name.names_kind && puzzle->cells)
        name_kind(puzzle, out);
    if (name.level != LEVEL_ANY)
        text_format(out, "%s%s", out->length > start ? ": " : "", level_names[name.level]);
    if (out->length == start)
        text_add(out, "puzzles");
    if (!out->failed)
        out->data[start] = (char)toupper(out->data[start]);
}
