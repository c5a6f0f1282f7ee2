/* f-puzzles JSON: the grid, and which key means what. A key that is not known might be a rule. */
#include "read/notation/fpuzzles.h"

#include <stdio.h>

#include "read/notation/variant.h"
#include "read/rule_columns.h"
#include "read/tree/parse.h"
#include "read/words.h"

/* These state rules in words, which are looked at when the puzzle is whole. */
#define WORDED_KEYS "ruleset,rules,variant,metadata,notApplied"

static bool read_marks(struct builder *builder, unsigned cell, const struct tree_node *marks)
{
    const unsigned size = builder->shape.size;
    candidates allowed = 0;
    bool digits = marks->kind == NODE_LIST;
    EACH_CHILD (mark, marks) {
        const int digit = json_number(mark);
        digits &= digit >= 1 && digit <= (int)size;
        allowed |= digits ? 1U << (digit - 1) : 0;
    }
    return digits ? builder_restrict(builder, cell, allowed)
                  : builder_refuse(builder, "the pencil marks of r%uc%u are not all from 1 to %u",
                                   cell / size + 1, cell % size + 1, size);
}

/* A value that is not marked as given is somebody's progress. */
static bool read_cell(struct builder *builder, unsigned cell, const struct tree_node *object,
                      uint8_t *region)
{
    const unsigned size = builder->shape.size, row = cell / size + 1, column = cell % size + 1;
    if (!json_is(object, NODE_OBJECT))
        return builder_refuse(builder, "r%uc%u of 'grid' is no object", row, column);
    const struct tree_node *value = json_member(object, "value"),
                           *given = json_member(object, "given");
    if (!json_is_nothing(given) && json_number(given) != 0 && !json_is_nothing(value)) {
        const int digit = json_number(value);
        if (digit < 0 || digit > (int)size)
            return builder_refuse(builder, "the given in r%uc%u is not from 1 to %u", row, column,
                                  size);
        builder->cells[cell] = (uint8_t)digit;
    }
    const struct tree_node *label = json_member(object, "region"),
                           *marks = json_member(object, "givenPencilMarks");
    const int number = !label ? (int)unit_of(builder->shape, BOX, cell) : json_number(label);
    const bool has_region = !label || !node_is_null(label);
    if (has_region && (number < 0 || number >= NO_REGION))
        return builder_refuse(builder, "the region of r%uc%u is neither a number from 0 nor null",
                              row, column);
    *region = has_region ? (uint8_t)number : NO_REGION;
    return json_is_nothing(marks) || read_marks(builder, cell, marks);
}

static bool read_grid(struct builder *builder, const struct tree_node *top)
{
    const struct tree_node *grid = json_member(top, "grid"), *stated = json_member(top, "size");
    if (!json_is(grid, NODE_LIST))
        return builder_refuse(builder, "the f-puzzles JSON has no 'grid'");
    const unsigned size = node_children(grid);
    if (stated && json_number(stated) != (int)size)
        return builder_refuse(builder, "'grid' has %u rows, which is not its 'size'", size);
    if (!builder_begin_size(builder, size))
        return false;
    uint8_t regions[MAX_VARIANT_CELLS];
    unsigned cell = 0;
    EACH_CHILD (row, grid) {
        if (row->kind != NODE_LIST || node_children(row) != size)
            return builder_refuse(builder, "row %u of 'grid' does not have %u cells",
                                  cell / size + 1, size);
        EACH_CHILD (object, row) {
            if (!read_cell(builder, cell, object, &regions[cell]))
                return false;
            cell++;
        }
    }
    return builder_set_regions(builder, regions);
}

/* RULE_KINDS if there is none. */
static enum rule_kind kind_with_key(struct span key, bool negative)
{
    enum rule_kind kind = 0;
    while (kind < RULE_KINDS && (!span_is(key, named_rules[kind].key) ||
                                 (named_rules[kind].layout == LAYOUT_NEGATIVE) != negative))
        kind++;
    return kind;
}

static bool add_once(struct builder *builder, enum rule_kind kind)
{
    return rules_have(builder->rules, kind) || builder_add(builder, (struct rule){.kind = kind});
}

static bool read_negative(struct fpuzzles *reader, const struct tree_node *entry)
{
    const struct span name = json_string(entry);
    const enum rule_kind kind = kind_with_key(name, true);
    if (kind != RULE_KINDS)
        return add_once(&reader->builder, kind);
    return span_is(name, "foglight") ||
           builder_refuse(&reader->builder, "unknown rule '%.*s' in 'negative'",
                          (int)MIN(name.length, 40), name.data);
}

static bool has_key(const struct fpuzzles *reader, const char *key)
{
    return !json_is_nothing(json_member(reader->top, key));
}

/*
 * Scripts that add a rule to f-puzzles also draw it, for those who lack the script. They mark the
 * drawing with the rule's name, whose key is that name without its spaces. The
 * earliest script, which had only the two lines, marked them with a flag.
 */
static bool mirrors_a_rule(const struct fpuzzles *reader, const struct tree_node *drawing)
{
    const struct span name = json_string(json_member(drawing, "fromConstraint"));
    if (!name.length)
        return !json_is_nothing(json_member(drawing, "isNewConstraint")) &&
               (has_key(reader, "renban") || has_key(reader, "whispers"));
    char key[32];
    size_t length = 0;
    for (size_t i = 0; i < name.length && length + 1 < sizeof key; i++)
        if (name.data[i] != ' ')
            key[length++] = name.data[i];
    key[length] = '\0';
    return has_key(reader, span_is(span_of(key), "germanwhispers") ? "whispers" : key);
}

/* A cage with "name: text" holds notes, and no cells. */
static void note_drawing(struct fpuzzles *reader, const struct tree_node *drawing)
{
    if (mirrors_a_rule(reader, drawing))
        return;
    const bool is_cage = span_is(span_of(reader->key), "cage");
    const struct span text = json_string(is_cage ? json_member(drawing, "value") : NULL);
    if (span_starts(text, "rules:"))
        fpuzzles_leave_out(reader, OMITTED_PROSE, "prose");
    else if (!span_has(text, ": ") && !span_starts(text, "solution:") && !span_is(text, "FOW") &&
             !span_is(text, "FOGLIGHT"))
        fpuzzles_leave_out(reader, OMITTED_RULE, "drawings");
}

static bool read_member(struct fpuzzles *reader, const struct tree_node *value)
{
    const char *key = reader->key;
    if (json_is_nothing(value) ||
        is_listed(value->key,
                  "size,grid,id,title,author,solution,successMessage,highlightConflicts,"
                  "disabledlogic,truecandidatesoptions,fogofwar,foglight,triggereffect") ||
        is_listed(value->key, WORDED_KEYS))
        return true;
    const enum rule_kind kind = kind_with_key(value->key, false);
    const bool drawing = is_listed(value->key, "line,circle,rectangle,text,cage"),
               negative = span_is(value->key, "negative");
    if (kind == RULE_KINDS && !drawing && !negative)
        return builder_refuse(&reader->builder, "unknown rule '%s'", key);
    if (kind != RULE_KINDS && named_rules[kind].layout == LAYOUT_FLAG)
        return json_is_word(value, "true")
                   ? add_once(&reader->builder, kind)
                   : builder_refuse(&reader->builder, "'%s' must be true or false", key);
    if (!json_is(value, NODE_LIST))
        return builder_refuse(&reader->builder, "'%s' must be a list", key);
    EACH_CHILD (item, value) {
        if (drawing)
            note_drawing(reader, item);
        else if (negative ? !read_negative(reader, item)
                 : !json_is(item, NODE_OBJECT)
                     ? !builder_refuse(&reader->builder, "'%s' must be a list of objects", key)
                     : !fpuzzles_read_rule(reader, kind, item))
            return false;
    }
    return true;
}

static void read_words(struct fpuzzles *reader, const struct tree_node *value)
{
    struct record *record = reader->builder.record;
    struct records *records = reader->builder.records;
    if (span_is(value->key, "metadata")) {
        if (!json_is_nothing(json_member(value, "rules")))
            fpuzzles_leave_out(reader, OMITTED_PROSE, "prose");
    } else if (span_is(value->key, "notApplied")) { /* as write/source.c notes it */
        struct span names = json_string(json_member(value, "names"));
        names = names.length ? names : span_of("some rules");
        const bool prose = json_is_word(json_member(value, "onlyProse"), "true");
        record_omit(record, records, prose ? OMITTED_PROSE : OMITTED_RULE, "%.*s",
                    (int)MIN(names.length, 190), names.data);
    } else if (value->kind == NODE_STRING) {
        apply_rule_column(record, value->key, value->text, records);
    } else {
        fpuzzles_leave_out(reader, OMITTED_RULE, "data");
    }
}

static void reach_member(struct fpuzzles *reader, const struct tree_node *member)
{
    (void)snprintf(reader->key, sizeof reader->key, "%.*s", (int)member->key.length,
                   member->key.data ? member->key.data : "");
}

void read_fpuzzles_object(const struct tree_node *top, struct record *record,
                          struct records *records)
{
    struct fpuzzles reader = {{.record = record, .records = records}, .top = top};
    if (!read_grid(&reader.builder, top))
        return;
    EACH_CHILD (member, top) {
        reach_member(&reader, member);
        if (!read_member(&reader, member))
            return;
    }
    builder_finish(&reader.builder);
    EACH_CHILD (member, top) {
        reach_member(&reader, member);
        if (is_listed(member->key, WORDED_KEYS) && !json_is_nothing(member))
            read_words(&reader, member);
    }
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
    struct tree tree = {0};
    const char *failure = text.length > MAX_FPUZZLES_BYTES ? "it is longer than 1 MiB"
                                                           : tree_parse_json(&tree, text, records);
    if (failure)
        record_reject(record, record->origin.line, "the f-puzzles JSON cannot be read: %s",
                      failure);
    else
        read_fpuzzles_object(tree.nodes, record, records);
    tree_free(&tree);
}
