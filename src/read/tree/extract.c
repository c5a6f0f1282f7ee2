#include "read/tree/extract.h"

#include "read/cells.h"
#include "read/chars.h"
#include "read/drawn/grids.h"
#include "read/fold.h"
#include "read/notation.h"
#include "read/tree/json.h"
#include "read/tree/keys.h"
#include "read/tree/literal.h"
#include "read/value.h"
#include "read/words.h"

/* What a value's place says of it. */
enum expectation {
    EXPECT_PUZZLE, /* its key names one, so anything else is an error */
    EXPECT_LISTED,
    EXPECT_ANYTHING, /* so only what looks like a puzzle counts */
    EXPECT_NOTHING,  /* its object has its puzzle, so only a key that names another counts */
};

/* Kept from one passage to the next. */
struct extractor {
    struct scratch scratch;
    struct parser *parser;
    struct tree tree;
    uint64_t line;    /* at `counted` */
    uint32_t counted; /* an offset in the source */
    bool one_line;
    struct grids grids;
};

static uint64_t line_of(struct extractor *x, const struct tree_node *node)
{
    if (x->one_line)
        return x->line;
    const uint32_t from = MIN(x->counted, node->offset), to = MAX(x->counted, node->offset);
    const uint64_t lines = count_line_ends((struct span){x->tree.source.data + from, to - from});
    x->line = node->offset < x->counted ? x->line - lines : x->line + lines;
    x->counted = node->offset;
    return x->line;
}

static struct record *add_record(struct extractor *x, const struct tree_node *node, enum form form)
{
    return records_add(x->parser->out, line_of(x, node), form);
}

/* The tree's text is left as it is, since it may be kept as a column. */
static struct span folded(struct span text, char *room)
{
    return is_ascii(text) ? text : fold_to_ascii(memcpy(room, text.data, text.length), text.length);
}

bool node_to_cells(const struct tree_node *node, struct line_split *split)
{
    char room[4 * LONGEST_ROW];
    if (node->kind == NODE_STRING || node->kind == NODE_WORD) {
        if (node->text.length < (node->kind == NODE_WORD ? 9 : MIN_SIZE) ||
            node->text.length > sizeof room || find_line_end(node->text) ||
            find_puzzle_word(node->text).data || notation_of(node->text))
            return false;
        return split_line(folded(node->text, room), split) == LINE_OF_CELLS &&
               split->symbols.count >= MIN_SIZE && split_is_row(split);
    }
    split_start(split, STYLE_APART);
    EACH_CHILD (child, node) {
        if (is_container(child) || child->key.data || child->text.length > MAX_SIZE)
            return false;
        const struct span word = folded(child->text, room);
        if (child->kind == NODE_STRING && word.length >= MIN_SIZE &&
            symbol_of_word(word) == SYMBOL_BAD)
            return false;
        symbols_add_word(&split->symbols, word);
    }
    return split->symbols.count > 0;
}

/* Under a key that says nothing, a short list or two are more likely scores or coordinates. */
static void end_rows(struct extractor *x, enum expectation expected)
{
    struct grids *grids = &x->grids;
    const bool stray = grids->count < MIN_SIZE || grids->rows[grids->first].count < MIN_SIZE - 1;
    const struct held_row *first = &grids->rows[grids->first];
    const bool small_puzzle = grids->count && first->count == MIN_SIZE * MIN_SIZE &&
                              first->top > 1 && first->top <= MIN_SIZE &&
                              first->style == STYLE_PACKED;
    if (expected == EXPECT_ANYTHING && stray && !small_puzzle)
        grids->count = 0;
    grids_end(grids, x->parser->out);
}

static void take_cells(struct extractor *x, const struct tree_node *node,
                       const struct line_split *split, enum expectation expected)
{
    struct records *out = x->parser->out;
    const struct tree_node *first = is_container(node) ? node + 1 : node;
    if (split_is_row(split)) {
        row_from_split(grids_add_row(&x->grids, line_of(x, first), out), split);
    } else if (expected != EXPECT_ANYTHING || !split->symbols.bad[0]) {
        end_rows(x, expected);
        symbols_to_puzzle(&split->symbols, &(struct drawing){.box = x->grids.box},
                          add_record(x, first, FORM_GRID), out);
    }
}

static void take_text(struct extractor *x, const struct tree_node *node, enum expectation expected)
{
    enum { SHORTEST_SCRAP = 28 };
    struct records *out = x->parser->out;
    struct span text = node_is_null(node) ? span_of("") : node->text;
    const bool meant = expected == EXPECT_PUZZLE ||
                       (expected == EXPECT_LISTED && node->kind == NODE_STRING && !text.length);
    if (!meant && !find_puzzle_word(text).data && !notation_of(text) && !holds_cells(text))
        return;
    end_rows(x, expected);
    /* A hash or a time stamp under some other key is no slip. */
    const bool may_be_other = expected == EXPECT_ANYTHING && find_puzzle_word(text).length < 64 &&
                              !notation_of(text) &&
                              (text.length < SHORTEST_SCRAP || !holds_cells(text));
    if (x->parser->options->keep_columns[0] || x->parser->options->titles_are_ids || !x->one_line)
        text = records_keep(out, text);
    struct record *record = add_record(x, node, FORM_LINE);
    value_to_puzzle(text, x->grids.box, record, out);
    if (may_be_other && record->result.status == STATUS_ERROR && !out->failed)
        records_trim(out, 0, out->count - 1);
}

/* Each program has keys of its own to tell a clue from a player's entry, so these are not read. */
static bool has_object_for_each_cell(const struct tree_node *list)
{
    size_t cells = 0;
    for (const struct tree_node *node = list + 1; node < list + list->size; node++)
        cells += !is_container(node) && node->text.length == 1 && is_digit(node->text.data[0]) &&
                 (span_is(node->key, "value") || span_is(node->key, "val") ||
                  span_is(node->key, "digit"));
    return cells >= (size_t)MIN_SIZE * MIN_SIZE;
}

static void take_node(struct extractor *x, const struct tree_node *node, enum expectation expected);

static void take_list(struct extractor *x, const struct tree_node *list, enum expectation expected)
{
    struct records *out = x->parser->out;
    const size_t first = out->count;
    EACH_CHILD (child, list)
        take_node(x, child,
                  expected == EXPECT_ANYTHING && child->kind == NODE_OBJECT ? EXPECT_LISTED
                                                                            : expected);
    end_rows(x, expected);
    if (out->count == first && expected != EXPECT_NOTHING && has_object_for_each_cell(list))
        record_reject(add_record(x, list, FORM_GRID), line_of(x, list),
                      "an object for each cell; write a list of numbers, with 0 for a blank");
}

static void take_object(struct extractor *x, const struct tree_node *object,
                        enum expectation expected);

/* Rows are left waiting, for those of the node's siblings. */
static void take_node(struct extractor *x, const struct tree_node *node, enum expectation expected)
{
    struct line_split split;
    const bool named_text = expected == EXPECT_PUZZLE && node->key.data && !is_container(node) &&
                            node->key.length && !is_digit(node->key.data[0]);
    if (expected != EXPECT_NOTHING && node->kind != NODE_OBJECT && !named_text &&
        node_to_cells(node, &split)) {
        take_cells(x, node, &split, expected);
    } else if (node->kind == NODE_OBJECT) {
        end_rows(x, expected);
        take_object(x, node, expected);
    } else if (node->kind == NODE_LIST) {
        end_rows(x, expected);
        take_list(x, node, expected);
    } else if (expected != EXPECT_NOTHING) {
        take_text(x, node, expected);
    }
}

static void take_in_notation(struct extractor *x, const struct tree_node *node,
                             const struct notation *notation)
{
    struct text json = {0};
    if (is_container(node))
        node_write_json(node, &json);
    x->parser->out->failed |= json.failed;
    notation->parse(is_container(node) ? text_span(&json) : node->text,
                    add_record(x, node, FORM_LINE), x->parser->out);
    text_free(&json);
}

static void take_members(struct extractor *x, const struct tree_node *object,
                         const struct keys *keys, enum expectation expected)
{
    struct records *out = x->parser->out;
    const struct tree_node *puzzle = keys->member[ROLE_PUZZLE];
    const size_t first = out->count;
    if (puzzle) {
        take_node(x, puzzle, EXPECT_PUZZLE);
        end_rows(x, EXPECT_PUZZLE);
        if (out->count == first)
            record_reject(add_record(x, puzzle, FORM_GRID), line_of(x, puzzle),
                          "there is no puzzle under \"%.*s\"", (int)puzzle->key.length,
                          puzzle->key.data);
        if (!keys->has_containers)
            return;
    }
    const bool named = x->parser->options->column[ROLE_PUZZLE][0];
    const enum expectation others =
        puzzle || expected == EXPECT_NOTHING || (named && expected != EXPECT_PUZZLE)
            ? EXPECT_NOTHING
            : EXPECT_ANYTHING;
    EACH_CHILD (child, object) {
        const enum role role = role_of_member(child, x->parser->options);
        /* pandas writes a column as an object whose keys are the rows' numbers. */
        const bool numbered = child->key.length && is_digit(child->key.data[0]);
        if (role == ROLE_NONE || role == ROLE_SOURCE || role == ROLE_RULES)
            take_node(x, child,
                      !puzzle && (!child->key.data || numbered) && expected != EXPECT_LISTED
                          ? expected
                          : others);
    }
    end_rows(x, expected == EXPECT_PUZZLE && !puzzle ? expected : EXPECT_ANYTHING);
}

static void take_object(struct extractor *x, const struct tree_node *object,
                        enum expectation expected)
{
    struct records *out = x->parser->out;
    const size_t first = out->count;
    const struct notation *notation = notation_of_object(object);
    struct keys keys = keys_of(object, x->parser->options);
    const struct tree_node *source = keys.member[ROLE_SOURCE];
    if (notation) {
        take_in_notation(x, object, notation);
        keys.member[ROLE_ANSWER] = NULL;
    } else if (source && source->kind == NODE_STRING &&
               (notation = readable_notation_of(source->text))) {
        take_in_notation(x, source, notation);
    } else {
        take_members(x, object, &keys, expected);
    }
    if (out->count == first + 2 && !keys.lists_puzzles)
        keep_one_of_pair(out);
    if (out->count == first && expected == EXPECT_LISTED &&
        should_hold_puzzle(object, &keys, x->parser->options))
        reject_object(object, ROLE_PUZZLE, x->parser->options, add_record(x, object, FORM_GRID));
    if (out->count == first + 1)
        label_record(&out->items[first], object, &keys,
                     expected == EXPECT_LISTED || expected == EXPECT_PUZZLE, x->parser);
}

static void free_extractor(struct scratch *scratch)
{
    struct extractor *x = CONTAINER_OF(scratch, struct extractor, scratch);
    json_free(&x->tree);
    free(x->tree.nodes);
    free(x);
}

static struct extractor *extractor_of(struct parser *parser)
{
    if (parser->scratch)
        return CONTAINER_OF(parser->scratch, struct extractor, scratch);
    struct extractor *x = malloc(sizeof *x);
    parser->out->failed |= !x;
    if (!x)
        return NULL;
    memset(x, 0, offsetof(struct extractor, grids));
    grids_init(&x->grids, parser->options->box);
    x->scratch.free = free_extractor;
    x->parser = parser;
    parser->scratch = &x->scratch;
    return x;
}

/* What is no JSON may be Python or C. Returns NULL, or what is wrong with it. */
static const char *build_tree(struct tree *tree, struct span text, struct arena *arena)
{
    tree_start(tree, text, arena);
    if (!char_is(text.data[0], CHAR_OPENER))
        return literal_parse_scalar(tree);
    const char *failure = json_load();
    if (failure || json_parse(tree))
        return failure;
    tree_start(tree, is_ascii(text) ? text : fold_to_ascii((char *)text.data, text.length), arena);
    return literal_parse(tree);
}

static void parse_value(struct parser *parser, const struct passage *passage,
                        enum expectation expected)
{
    struct extractor *x = extractor_of(parser);
    if (!x)
        return;
    const char *failure = build_tree(&x->tree, passage->text, &parser->out->arena);
    parser->out->failed |= x->tree.failed;
    if (failure) {
        record_reject(records_add(parser->out, passage->line, FORM_GRID), passage->line, "%s",
                      failure);
        return;
    }
    x->line = passage->line;
    x->counted = 0;
    x->one_line = !find_line_end(x->tree.source);
    take_node(x, x->tree.nodes, expected);
    end_rows(x, expected);
}

void parse_puzzle_value(struct parser *parser, const struct passage *passage)
{
    parse_value(parser, passage, EXPECT_PUZZLE);
}

void parse_listed_value(struct parser *parser, const struct passage *passage)
{
    parse_value(parser, passage, EXPECT_LISTED);
}

void parse_other_value(struct parser *parser, const struct passage *passage)
{
    parse_value(parser, passage, EXPECT_ANYTHING);
}
