/* f-puzzles JSON: the grid, and which key means what. A key that is not known might be a rule. */
#include "read/notation/fpuzzles.h"

#include <ctype.h>

#include "base/loader.h"
#include "read/notation/variant.h"
#include "read/rule_columns.h"

#define YAJL_FUNCTIONS(F) F(yajl_tree_parse) F(yajl_tree_free)
DEFINE_LIBRARY(yajl, "libyajl.so.2", YAJL_FUNCTIONS);

/* These state rules in words, which are looked at when the puzzle is whole. */
#define WORDED_KEYS "ruleset rules variant metadata notApplied"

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

static bool has_key(const struct fpuzzles *reader, const char *key)
{
    return !json_is_nothing(json_member(reader->top, key));
}

/*
 * Scripts that add a rule to f-puzzles also draw it, for those who lack the script. They mark the
 * drawing with the rule's name, whose key is that name in small letters and without spaces. The
 * earliest script, which had only the two lines, marked them with a flag.
 */
static bool mirrors_a_rule(const struct fpuzzles *reader, yajl_val drawing)
{
    yajl_val name = json_member(drawing, "fromConstraint");
    if (!YAJL_IS_STRING(name))
        return !json_is_nothing(json_member(drawing, "isNewConstraint")) &&
               (has_key(reader, "renban") || has_key(reader, "whispers"));
    char key[32];
    size_t length = 0;
    for (const char *c = name->u.string; *c && length + 1 < sizeof key; c++)
        if (*c != ' ')
            key[length++] = (char)tolower((unsigned char)*c);
    key[length] = '\0';
    return has_key(reader, strcmp(key, "germanwhispers") == 0 ? "whispers" : key);
}

/* A cage with "name: text" holds notes, and no cells. */
static void note_drawing(struct fpuzzles *reader, yajl_val drawing)
{
    if (mirrors_a_rule(reader, drawing))
        return;
    yajl_val value = strcmp(reader->key, "cage") == 0 ? json_member(drawing, "value") : NULL;
    const struct span text = span_of(YAJL_IS_STRING(value) ? value->u.string : "");
    if (span_starts(text, "rules:"))
        fpuzzles_leave_out(reader, OMITTED_PROSE, "prose");
    else if (!span_has(text, ": ") && !span_starts(text, "solution:") && !span_is(text, "FOW") &&
             !span_is(text, "FOGLIGHT"))
        fpuzzles_leave_out(reader, OMITTED_RULE, "drawings");
}

static bool read_member(struct fpuzzles *reader, yajl_val value)
{
    const char *key = reader->key;
    if (json_is_nothing(value) ||
        is_among(key, "size grid id title author solution successMessage highlightConflicts "
                      "disabledlogic truecandidatesoptions fogofwar foglight triggereffect") ||
        is_among(key, WORDED_KEYS))
        return true;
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

static void read_words(struct fpuzzles *reader, yajl_val value)
{
    struct record *record = reader->builder.record;
    struct records *records = reader->builder.records;
    if (strcmp(reader->key, "metadata") == 0) {
        if (!json_is_nothing(json_member(value, "rules")))
            fpuzzles_leave_out(reader, OMITTED_PROSE, "prose");
    } else if (strcmp(reader->key, "notApplied") == 0) { /* as write/source.c notes it */
        yajl_val names = json_member(value, "names");
        record_omit(record, records,
                    YAJL_IS_TRUE(json_member(value, "onlyProse")) ? OMITTED_PROSE : OMITTED_RULE,
                    "%.190s", YAJL_IS_STRING(names) ? names->u.string : "some rules");
    } else if (YAJL_IS_STRING(value)) {
        apply_rule_column(record, span_of(reader->key), span_of(value->u.string), records);
    } else {
        fpuzzles_leave_out(reader, OMITTED_RULE, "data");
    }
}

static void read_tree(struct fpuzzles *reader, yajl_val top)
{
    reader->top = top;
    if (!read_grid(&reader->builder, top))
        return;
    for (size_t i = 0; i < top->u.object.len; i++) {
        reader->key = top->u.object.keys[i];
        if (!read_member(reader, top->u.object.values[i]))
            return;
    }
    builder_finish(&reader->builder);
    for (size_t i = 0; i < top->u.object.len; i++) {
        reader->key = top->u.object.keys[i];
        if (is_among(reader->key, WORDED_KEYS) && !json_is_nothing(top->u.object.values[i]))
            read_words(reader, top->u.object.values[i]);
    }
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
    records->failed |= copy.failed;
    yajl.yajl_tree_free(top);
    text_free(&copy);
}
