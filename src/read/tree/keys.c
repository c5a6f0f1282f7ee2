#include "read/tree/keys.h"

#include "read/names.h"
#include "read/rule_columns.h"
#include "read/value.h"
#include "read/words.h"

enum role role_of_member(const struct tree_node *member, const struct read_options *options)
{
    return member->key.data ? meaning_of(member->key, options).role : ROLE_NONE;
}

/* A list of rows, or of cells, is one puzzle. */
static bool is_collection(const struct tree_node *node)
{
    if (!is_container(node) || node->size == 1)
        return false;
    const struct tree_node *first = node + 1;
    if (node->kind == NODE_OBJECT)
        return first->key.length && is_digit(first->key.data[0]);
    return first->kind == NODE_OBJECT || first->size > MAX_SIZE + 1 ||
           (first->size > 1 && is_container(first + 1)) || find_puzzle_word(first->text).data;
}

static bool holds_collection(const struct tree_node *object)
{
    bool found = is_collection(object);
    EACH_CHILD (child, object)
        found |= child->kind == NODE_OBJECT ? holds_collection(child) : is_collection(child);
    return found;
}

/* A chat in which the user speaks once has the puzzle there, and the answer in the last reply. */
static void take_chat(const struct tree_node *list, const struct read_options *options,
                      struct keys *keys)
{
    const struct tree_node *question = NULL, *reply = NULL;
    EACH_CHILD (message, list) {
        const struct tree_node *role = node_member(message, "role"),
                               *content = node_member(message, "content");
        if (!role || !content || is_container(content) || (question && span_is(role->text, "user")))
            return;
        if (span_is(role->text, "user"))
            question = content;
        else if (question && span_is(role->text, "assistant"))
            reply = content;
    }
    if (!question || !holds_cells(question->text))
        return;
    keys->member[ROLE_PUZZLE] = question;
    if (reply && !options->column[ROLE_ANSWER][0]) { /* as a prediction beats the solution */
        keys->two_answers |= keys->member[ROLE_ANSWER] != NULL;
        keys->member[ROLE_ANSWER] = reply;
    }
}

struct keys keys_of(const struct tree_node *object, const struct read_options *options)
{
    struct keys keys = {0};
    uint8_t ranks[ROLE_NONE];
    EACH_CHILD (child, object) {
        const struct meaning meaning =
            child->key.data ? meaning_of(child->key, options) : (struct meaning){.role = ROLE_NONE};
        const enum role role = meaning.role;
        keys.has_containers |= (role == ROLE_NONE || role == ROLE_RULES) && is_container(child);
        /* As "solved": true, and our own "solutions": 1. */
        const bool remark = role != ROLE_RULES && child->kind == NODE_WORD &&
                            child->text.length < 16 &&
                            (meaning.doubtful || span_is(child->key, "solutions"));
        if (role == ROLE_NONE || remark)
            continue;
        keys.two_answers |= role == ROLE_ANSWER && keys.member[role];
        if (!keys.member[role] || meaning.rank < ranks[role]) {
            keys.member[role] = child;
            ranks[role] = meaning.rank;
        }
    }
    if (keys.has_containers && !options->column[ROLE_PUZZLE][0])
        EACH_CHILD (child, object)
            if (child->kind == NODE_LIST && !keys.member[ROLE_PUZZLE])
                take_chat(child, options, &keys);
    const struct tree_node *puzzle = keys.member[ROLE_PUZZLE];
    keys.lists_puzzles = puzzle ? is_collection(puzzle) : holds_collection(object);
    return keys;
}

bool should_hold_puzzle(const struct tree_node *object, const struct keys *keys,
                        const struct read_options *options)
{
    if (keys->member[ROLE_ID] || keys->member[ROLE_ANSWER] || options->column[ROLE_PUZZLE][0])
        return true;
    struct text json = {0};
    node_write_json(object, &json);
    const bool cells = holds_cells(text_span(&json));
    text_free(&json);
    return cells;
}

void reject_object(const struct tree_node *object, enum role role,
                   const struct read_options *options, struct record *record)
{
    struct text names = {0};
    EACH_CHILD (child, object)
        list_name(&names, child->key);
    if (options->column[role][0])
        reject_missing(record, role_setting(role), span_of(options->column[role]), &names);
    else
        record_reject(record, record->origin.line, "the object holds no puzzle; its keys are %s",
                      text_string(&names));
    text_free(&names);
}

static bool is_same_puzzle(const struct puzzle *a, const struct puzzle *b)
{
    return a->cells && b->cells && puzzle_is_classic(a) && puzzle_is_classic(b) &&
           a->shape.size == b->shape.size && memcmp(a->cells, b->cells, shape_cells(a->shape)) == 0;
}

void keep_one_of_pair(struct records *records)
{
    struct record *first = &records->items[records->count - 2], *second = first + 1;
    if (answers(&first->puzzle, &second->puzzle)) {
        const struct record full = *first;
        *first = *second;
        *second = full;
    }
    if (answers(&second->puzzle, &first->puzzle))
        puzzle_to_answer(&second->puzzle, first, records);
    else if (!is_same_puzzle(&first->puzzle, &second->puzzle))
        return;
    if (!first->origin.answer.data)
        first->origin.answer = second->origin.answer;
    free(second->result.message);
    records->count--;
}

/* A list or an object comes as JSON. `data` is NULL for null. */
static struct span text_of(const struct tree_node *node, struct records *records)
{
    if (!node || node_is_null(node))
        return (struct span){0};
    if (!is_container(node))
        return node->text;
    struct text json = {0};
    node_write_json(node, &json);
    const struct span text = records_keep(records, text_span(&json));
    records->failed |= json.failed;
    text_free(&json);
    return text;
}

static void keep_members(struct record *record, const struct tree_node *object,
                         struct parser *parser)
{
    struct text columns = {0};
    if (keeps_all_columns(parser->options)) {
        EACH_CHILD (child, object)
            if (child->key.length)
                kept_add(&columns, child->key, text_of(child, parser->out));
    } else {
        for (struct span rest = span_of(parser->options->keep_columns); rest.data;) {
            const struct span name = next_kept_name(&rest);
            const struct tree_node *found = NULL;
            EACH_CHILD (child, object)
                found = !found && names_match(child->key, name) ? child : found;
            /* An object within this one may have had it. */
            kept_add(&columns, name,
                     found ? text_of(found, parser->out) : kept_value(record->origin.kept, name));
        }
    }
    record->origin.kept = kept_finish(&columns, parser->out);
}

void label_record(struct record *record, const struct tree_node *object, const struct keys *keys,
                  bool outermost, struct parser *parser)
{
    const struct read_options *options = parser->options;
    const struct tree_node *answer = keys->member[ROLE_ANSWER];
    if (options->keep_columns[0] && !(record->origin.kept && keys->lists_puzzles))
        keep_members(record, object, parser);
    if (!record->origin.id.data)
        record->origin.id = text_of(keys->member[ROLE_ID], parser->out);
    if (answer) {
        const struct span text = text_of(answer, parser->out);
        value_to_answer(text.data ? text : span_of(""), record);
    }
    if (keys->member[ROLE_RULES])
        EACH_CHILD (child, object)
            if (role_of_member(child, options) == ROLE_RULES)
                apply_rule_column(record, child->key, text_of(child, parser->out), parser->out);
    if (answer && keys->two_answers)
        reading_note_graded(parser->reading, answer->key);
    const unsigned present = 1U << ROLE_PUZZLE |
                             (record->origin.answer.data ? 1U << ROLE_ANSWER : 0) |
                             (record->origin.id.data || keys->member[ROLE_ID] ? 1U << ROLE_ID : 0);
    const enum role missing = missing_role(options, present);
    if (missing != ROLE_NONE && outermost && record->result.status != STATUS_ERROR)
        reject_object(object, missing, options, record);
    if (options->titles_are_ids && !record->origin.id.data)
        record->origin.id = text_of(node_member(object, "title"), parser->out);
}
