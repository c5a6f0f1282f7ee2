/* f-puzzles JSON: the grid, and which key means what. A key that is not known might be a rule. */
#include "read/variant/fpuzzles.h"

#include "base/loader.h"
#include "read/variant/variant.h"

#define YAJL_FUNCTIONS(F) F(yajl_tree_parse) F(yajl_tree_free)
DEFINE_LIBRARY(yajl, "libyajl.so.2", YAJL_FUNCTIONS);

static bool is_among(const char *key, const char *words)
{
    struct span rest = span_of(words);
    for (struct span word; (word = span_word(&rest, " ")).length;)
        if (word.length == strlen(key) && memcmp(word.data, key, word.length) == 0)
            return true;
    return false;
}

static bool read_marks(struct builder *builder, unsigned cell, yajl_val marks)
{
    const unsigned size = builder->shape.size;
    candidates allowed = 0;
    bool digits = YAJL_IS_ARRAY(marks);
    for (size_t i = 0; digits && i < marks->u.array.len; i++) {
        const int digit = json_number(marks->u.array.values[i]);
        digits = digit >= 1 && digit <= (int)size;
        allowed |= digits ? 1U << (digit - 1) : 0;
    }
    return digits ? builder_restrict(builder, cell, allowed)
                  : builder_refuse(builder, "the pencil marks of r%uc%u are not all from 1 to %u",
                                   cell / size + 1, cell % size + 1, size);
}

/* A value that is not marked as given is somebody's progress. */
static bool read_cell(struct builder *builder, unsigned cell, yajl_val object, uint8_t *region)
{
    const unsigned size = builder->shape.size, row = cell / size + 1, column = cell % size + 1;
    if (!YAJL_IS_OBJECT(object))
        return builder_refuse(builder, "r%uc%u of 'grid' is no object", row, column);
    yajl_val value = json_member(object, "value"), given = json_member(object, "given");
    if (!json_is_nothing(given) && json_number(given) != 0 && !json_is_nothing(value)) {
        const int digit = json_number(value);
        if (digit < 0 || digit > (int)size)
            return builder_refuse(builder, "the given in r%uc%u is not from 1 to %u", row, column,
                                  size);
        builder->cells[cell] = (uint8_t)digit;
    }
    yajl_val label = json_member(object, "region"), marks = json_member(object, "givenPencilMarks");
    const int number = !label ? (int)unit_of(builder->shape, BOX, cell) : json_number(label);
    if (!YAJL_IS_NULL(label) && (number < 0 || number >= NO_REGION))
        return builder_refuse(builder, "the region of r%uc%u is neither a number from 0 nor null",
                              row, column);
    *region = YAJL_IS_NULL(label) ? NO_REGION : (uint8_t)number;
    return json_is_nothing(marks) || read_marks(builder, cell, marks);
}

static bool read_grid(struct builder *builder, yajl_val top)
{
    yajl_val grid = json_member(top, "grid"), stated = json_member(top, "size");
    if (!YAJL_IS_ARRAY(grid))
        return builder_refuse(builder, "the f-puzzles JSON has no 'grid'");
    const unsigned size = (unsigned)grid->u.array.len;
    if (stated && json_number(stated) != (int)size)
        return builder_refuse(builder, "'grid' has %u rows, which is not its 'size'", size);
    if (!builder_begin_size(builder, size))
        return false;
    uint8_t regions[MAX_VARIANT_CELLS];
    for (unsigned row = 0, cell = 0; row < size; row++) {
        yajl_val cells = grid->u.array.values[row];
        if (!YAJL_IS_ARRAY(cells) || cells->u.array.len != size)
            return builder_refuse(builder, "row %u of 'grid' does not have %u cells", row + 1,
                                  size);
        for (unsigned column = 0; column < size; column++, cell++)
            if (!read_cell(builder, cell, cells->u.array.values[column], &regions[cell]))
                return false;
    }
    return builder_set_regions(builder, regions);
}

/* RULE_KINDS if there is none. */
static enum rule_kind kind_with_key(const char *key, bool negative)
{
    enum rule_kind kind = 0;
    while (kind < RULE_KINDS && (strcmp(named_rules[kind].key, key) != 0 ||
                                 (named_rules[kind].layout == LAYOUT_NEGATIVE) != negative))
        kind++;
    return kind;
}

static bool add_once(struct builder *builder, enum rule_kind kind)
{
    return rules_have(builder->rules, kind) || builder_add(builder, (struct rule){.kind = kind});
}

static bool read_negative(struct fpuzzles *reader, yajl_val entry)
{
    const char *name = YAJL_IS_STRING(entry) ? entry->u.string : "";
    const enum rule_kind kind = kind_with_key(name, true);
    if (kind != RULE_KINDS)
        return add_once(&reader->builder, kind);
    return strcmp(name, "foglight") == 0 ||
           builder_refuse(&reader->builder, "unknown rule '%.40s' in 'negative'", name);
}

/* Some drawings mirror a real rule, and a cage with no cells, or with "name: text", holds notes. */
static void note_drawing(struct fpuzzles *reader, yajl_val drawing)
{
    if (!json_is_nothing(json_member(drawing, "fromConstraint")) ||
        !json_is_nothing(json_member(drawing, "isNewConstraint")))
        return;
    yajl_val value = strcmp(reader->key, "cage") == 0 ? json_member(drawing, "value") : NULL;
    const struct span text = span_of(YAJL_IS_STRING(value) ? value->u.string : "");
    if (span_starts(text, "rules:"))
        fpuzzles_leave_out(reader, "prose");
    else if (!span_has(text, ": ") && !span_starts(text, "solution:") && !span_is(text, "FOW") &&
             !span_is(text, "FOGLIGHT"))
        fpuzzles_leave_out(reader, "drawings");
}

static bool read_member(struct fpuzzles *reader, yajl_val value)
{
    const char *key = reader->key;
    if (json_is_nothing(value) ||
        is_among(key, "size grid id title author solution highlightConflicts disabledlogic "
                      "truecandidatesoptions fogofwar foglight triggereffect"))
        return true;
    if (is_among(key, "ruleset metadata")) {
        if (strcmp(key, "ruleset") == 0 || !json_is_nothing(json_member(value, "rules")))
            fpuzzles_leave_out(reader, "prose");
        return true;
    }
    const enum rule_kind kind = kind_with_key(key, false);
    const bool drawing = is_among(key, "line circle rectangle text cage"),
               negative = strcmp(key, "negative") == 0;
    if (kind == RULE_KINDS && !drawing && !negative)
        return builder_refuse(&reader->builder, "unknown rule '%.40s'", key);
    if (kind != RULE_KINDS && named_rules[kind].layout == LAYOUT_FLAG)
        return YAJL_IS_TRUE(value)
                   ? add_once(&reader->builder, kind)
                   : builder_refuse(&reader->builder, "'%s' must be true or false", key);
    if (!YAJL_IS_ARRAY(value))
        return builder_refuse(&reader->builder, "'%s' must be a list", key);
    for (size_t i = 0; i < value->u.array.len; i++) {
        yajl_val item = value->u.array.values[i];
        if (drawing)
            note_drawing(reader, item);
        else if (negative ? !read_negative(reader, item)
                 : !YAJL_IS_OBJECT(item)
                     ? !builder_refuse(&reader->builder, "'%s' must be a list of objects", key)
                     : !fpuzzles_read_rule(reader, kind, item))
            return false;
    }
    return true;
}

static void read_tree(struct fpuzzles *reader, yajl_val top)
{
    if (!read_grid(&reader->builder, top))
        return;
    for (size_t i = 0; i < top->u.object.len; i++) {
        reader->key = top->u.object.keys[i];
        if (!read_member(reader, top->u.object.values[i]))
            return;
    }
    builder_finish(&reader->builder);
    if (reader->unapplied.length)
        record_explain(reader->builder.record, NOT_APPLIED "%s", text_string(&reader->unapplied));
}

/* yajl frees its tree by recursion. */
static bool is_shallow(struct span json)
{
    enum { DEEPEST = 64 };
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < json.length && depth <= DEEPEST; i++) {
        const char c = json.data[i];
        i += quoted && c == '\\';
        quoted ^= c == '"';
        if (!quoted && c == '/')
            return false; /* a comment, in which yajl would not see what is counted here */
        depth += quoted ? 0 : (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    return depth <= DEEPEST;
}

/* Other JSON has a "grid" too, but not one of objects. */
bool is_fpuzzles_json(struct span text)
{
    const char *at = span_starts(text, "{") ? memmem(text.data, text.length, "\"grid\"", 6) : NULL;
    if (!at)
        return false;
    struct span rest = span_between(at + 6, span_end(text));
    for (const char *mark = ":[[{"; *mark; mark++) {
        rest = span_trim(rest, " \t\r\n");
        if (!rest.length || rest.data[0] != *mark)
            return false;
        rest = span_after(rest, 1);
    }
    return true;
}

void read_fpuzzles_json(struct span text, struct record *record, struct records *records)
{
    struct fpuzzles reader = {.builder = {.record = record, .records = records}};
    const char *failure =
        text.length > MAX_FPUZZLES_BYTES ? "the f-puzzles JSON is longer than 1 MiB"
        : !is_shallow(text) ? "the f-puzzles JSON has a comment, or is nested too deeply"
                            : library_load(&yajl_library);
    if (failure) {
        builder_refuse(&reader.builder, "%s", failure);
        return;
    }
    struct text copy = {0};
    text_add_span(&copy, text);
    char error[128] = "";
    yajl_val top = yajl.yajl_tree_parse(text_string(&copy), error, sizeof error);
    if (top)
        read_tree(&reader, top);
    else
        builder_refuse(&reader.builder, "the f-puzzles JSON is damaged: %.*s",
                       (int)strcspn(error, "\n"), error);
    records->failed |= copy.failed || reader.unapplied.failed;
    yajl.yajl_tree_free(top);
    text_free(&copy);
    text_free(&reader.unapplied);
}
