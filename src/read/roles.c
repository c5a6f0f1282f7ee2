#include "read/roles.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/escape.h"
#include "read/chars.h"
#include "read/notation/builder.h"
#include "read/notation/notation.h"
#include "read/notation/value.h"
#include "read/words.h"

/* ---- A name ---- */

struct known_name {
    struct span text;
    enum role role;
    bool doubtful;       /* it is as likely to stand over a flag or a count, or to be a title */
    bool also_reference; /* if no other column is */
};

// clang-format off
#define NAME(text) {text, sizeof(text) - 1}

/* Of two names for one role, the earlier wins. */
static const struct known_name names[] = {
    {NAME("id"), .role = ROLE_ID},
    {NAME("puzzle_id"), .role = ROLE_ID},

    {NAME("puzzle"), .role = ROLE_PUZZLE},
    {NAME("puzzles"), .role = ROLE_PUZZLE},
    {NAME("quizzes"), .role = ROLE_PUZZLE},
    {NAME("quiz"), .role = ROLE_PUZZLE},
    {NAME("question"), .role = ROLE_PUZZLE},
    {NAME("questions"), .role = ROLE_PUZZLE},
    {NAME("board"), .role = ROLE_PUZZLE},
    {NAME("grid"), .role = ROLE_PUZZLE},
    {NAME("unsolved"), ROLE_PUZZLE, .doubtful = true},
    {NAME("sudoku"), ROLE_PUZZLE, .doubtful = true},

    {NAME("solution"), .role = ROLE_REFERENCE},
    {NAME("solutions"), ROLE_REFERENCE, .doubtful = true},
    {NAME("solved"), ROLE_REFERENCE, .doubtful = true},
    {NAME("expected_answer"), .role = ROLE_REFERENCE},
    {NAME("ideal"), .role = ROLE_REFERENCE},
    {NAME("target"), ROLE_REFERENCE, .doubtful = true},
    {NAME("targets"), ROLE_REFERENCE, .doubtful = true},

    {NAME("prediction"), .role = ROLE_ANSWER},
    {NAME("predictions"), .role = ROLE_ANSWER},
    {NAME("response"), .role = ROLE_ANSWER},
    {NAME("reply"), .role = ROLE_ANSWER},
    {NAME("completion"), .role = ROLE_ANSWER},
    {NAME("model_answer"), .role = ROLE_ANSWER},
    {NAME("model_output"), .role = ROLE_ANSWER},
    {NAME("output"), .role = ROLE_ANSWER},
    {NAME("answer"), ROLE_ANSWER, .also_reference = true},
    {NAME("answers"), ROLE_ANSWER, .also_reference = true},

    {NAME("source"), .role = ROLE_SOURCE},

    {NAME("cages"), .role = ROLE_RULES},
    {NAME("regions"), .role = ROLE_RULES},
    {NAME("layout"), .role = ROLE_RULES},
    {NAME("jigsaw"), .role = ROLE_RULES},
    {NAME("diagonal"), .role = ROLE_RULES},
    {NAME("constraints"), .role = ROLE_RULES},
    {NAME("rules"), .role = ROLE_RULES},
    {NAME("ruleset"), .role = ROLE_RULES},
    {NAME("variant"), .role = ROLE_RULES},
};
// clang-format on

/* It is asked of every key of every object, where a call to strncasecmp() costs more than this. */
static bool is_known_name(struct span name, struct span known)
{
    if (name.length != known.length)
        return false;
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] != known.data[i] && (name.data[i] | 0x20) != known.data[i])
            return false;
    return true;
}

static const struct known_name *look_up(struct span name)
{
#pragma GCC unroll 64 /* so that only names of the right length are tried */
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_known_name(name, names[i].text))
            return &names[i];
    return NULL;
}

enum role role_of_name(struct span name, const struct read_options *options)
{
    for (enum role role = 0; role < ROLE_NONE; role++)
        if (options->column[role][0] && span_is(name, options->column[role]))
            return role;
    const struct known_name *known = look_up(name);
    if (!known || (known->role == ROLE_PUZZLE && options->column[ROLE_PUZZLE][0]))
        return ROLE_NONE;
    return known->role;
}

/* ---- A path ---- */

static const struct tree_node *child_named(const struct tree_node *parent, struct span name)
{
    struct span rest = name;
    int index = parent->kind == NODE_LIST ? take_number(&rest) : -1;
    EACH_CHILD (child, parent)
        if (names_match(child->key, name) || (!rest.length && index-- == 0))
            return child;
    return NULL;
}

/* Looks only so many objects deep. A name may itself have dots, as a flattened table's do. */
static const struct tree_node *find_at_depth(const struct tree_node *entry, struct span path,
                                             unsigned depth, bool *goes_deeper)
{
    const struct tree_node *found = depth ? NULL : child_named(entry, path);
    for (struct span rest = path; !depth && !found && (span_cut(&rest, '.'), rest.data);) {
        const struct tree_node *parent = child_named(entry, span_between(path.data, rest.data - 1));
        found = parent ? find_at_depth(parent, rest, 0, goes_deeper) : NULL;
    }
    EACH_CHILD (child, entry) {
        *goes_deeper |= !depth && child->kind == NODE_OBJECT;
        if (depth && !found && child->kind == NODE_OBJECT)
            found = find_at_depth(child, path, depth - 1, goes_deeper);
    }
    return found;
}

const struct tree_node *find_field(const struct tree_node *entry, struct span path)
{
    const struct tree_node *found = NULL;
    bool goes_deeper = true;
    for (unsigned depth = 0; goes_deeper && !found; depth++) {
        goes_deeper = false;
        found = find_at_depth(entry, path, depth, &goes_deeper);
    }
    return found;
}

/* ---- An entry ---- */

struct search {
    const struct tree_node *entry;
    struct roles roles;
    unsigned rank[ROLE_NONE]; /* of the best so far; lower is better */
};

enum { RANKS_A_LEVEL = 64, RANK_OF_PROSE = RANKS_A_LEVEL * MAX_NESTING };

/* True if it is the best so far. */
static bool offer(struct search *search, enum role role, const struct tree_node *field,
                  unsigned rank)
{
    if (search->roles.at[role] && rank >= search->rank[role])
        return false;
    search->roles.at[role] = (uint32_t)(field - search->entry);
    search->rank[role] = rank;
    return true;
}

bool is_chat(const struct tree_node *list)
{
    return list->kind == NODE_LIST && list->size > 1 && list[1].kind == NODE_OBJECT &&
           node_member(list + 1, "role") && node_member(list + 1, "content");
}

/* If the user speaks once, that is the puzzle, and the last reply is the answer. */
static void search_chat(struct search *search, const struct tree_node *list, unsigned rank)
{
    const struct tree_node *question = NULL, *reply = NULL;
    EACH_CHILD (message, list) {
        const struct tree_node *role = node_member(message, "role"),
                               *content = node_member(message, "content");
        if (!role || !content || (question && span_is(role->text, "user")))
            return;
        if (span_is(role->text, "user"))
            question = content;
        else if (question && span_is(role->text, "assistant"))
            reply = content;
    }
    if (question && holds_cells(question->text))
        offer(search, ROLE_PUZZLE, question, rank + RANKS_A_LEVEL - 1);
    if (reply)
        offer(search, ROLE_ANSWER, reply, rank + RANKS_A_LEVEL - 1);
}

/* As in "solved": true, or "solutions": 1. */
static bool is_flag_or_count(struct span text)
{
    return text.length && text.length < (size_t)MIN_SIZE * MIN_SIZE && !is_rounded_puzzle(text);
}

/* "question": "Solve this" gives way to a "grid", wherever that is. */
static bool is_only_prose(struct span text)
{
    return text.length && is_letter(text.data[0]) && span_has(text, " ") && !holds_cells(text);
}

static void search_names(struct search *search, const struct tree_node *object, unsigned level)
{
    EACH_CHILD (field, object) {
        const struct known_name *name = look_up(field->key);
        const enum role role = name ? name->role : ROLE_NONE;
        if (field->kind == NODE_OBJECT && (role == ROLE_NONE || role == ROLE_PUZZLE) &&
            !notation_of_object(field)) {
            search_names(search, field, level + RANKS_A_LEVEL);
        } else if (is_chat(field)) {
            search_chat(search, field, level);
        } else if (name && !(name->doubtful && is_flag_or_count(field->text))) {
            const unsigned rank = level + (unsigned)(name - names);
            const bool prose = role == ROLE_PUZZLE && is_only_prose(field->text);
            if (offer(search, role, field, rank + prose * RANK_OF_PROSE) && role == ROLE_PUZZLE)
                search->roles.named = !name->doubtful;
            if (name->also_reference)
                offer(search, ROLE_REFERENCE, field, rank);
        }
    }
}

/* Our results start with the same fields, and those that they have kept come after `source`. */
/* They end with `source`. They start a row of text, and in a workbook follow the user's columns. */
static void find_our_fields(const struct tree_node *entry, struct roles *roles)
{
    if (!roles->at[ROLE_SOURCE] || !node_member(entry, "status"))
        return;
    if (span_is(entry[1].key, "index") && span_is(entry[2].key, "line"))
        roles->first_of_ours = 1;
    for (uint32_t at = 1; !roles->first_of_ours && at + 2 < roles->at[ROLE_SOURCE]; at++)
        if (span_is(entry[at].key, "solution") && span_is(entry[at + 1].key, "status") &&
            span_is(entry[at + 2].key, "message") && node_member(entry, "guesses"))
            roles->first_of_ours = at;
    roles->last_of_ours = roles->first_of_ours ? roles->at[ROLE_SOURCE] : 0;
}

static void apply_settings(struct roles *roles, const struct tree_node *entry,
                           const struct read_options *options)
{
    for (enum role role = 0; role < ROLE_NONE; role++) {
        if (!options->column[role][0])
            continue;
        const struct tree_node *field = find_field(entry, span_of(options->column[role]));
        const uint32_t at = field ? (uint32_t)(field - entry) : 0;
        for (enum role other = 0; other < ROLE_NONE; other++)
            if (roles->at[other] == at && !options->column[other][0] &&
                !(role == ROLE_ANSWER && other == ROLE_REFERENCE))
                roles->at[other] = 0;
        roles->at[role] = at;
        if (role == ROLE_PUZZLE) {
            roles->named = at;
            roles->at[ROLE_SOURCE] = 0;
        }
    }
}

struct roles roles_by_name(const struct tree_node *entry, const struct read_options *options)
{
    struct search search = {.entry = entry};
    if (is_chat(entry))
        search_chat(&search, entry, 0);
    else
        search_names(&search, entry, 0);
    find_our_fields(entry, &search.roles);
    apply_settings(&search.roles, entry, options);
    return search.roles;
}

/* The first few fields that hold a grid and have no role, in the entry's order. */
struct grid_fields {
    size_t count;
    struct {
        uint32_t at;
        struct probe probe;
    } items[8];
};

static void find_grids(const struct tree_node *entry, const struct tree_node *parent,
                       const struct roles *roles, struct grid_fields *found,
                       struct records *records)
{
    EACH_CHILD (field, parent) {
        const uint32_t at = (uint32_t)(field - entry);
        const struct known_name *name = look_up(field->key);
        bool taken = name && name->role != ROLE_PUZZLE && name->role != ROLE_SOURCE;
        for (enum role role = 0; role < ROLE_SOURCE; role++)
            taken |= roles->at[role] == at;
        if (taken || found->count == COUNT_OF(found->items))
            continue;
        const struct probe probe = probe_value(field, records);
        found->items[found->count].at = at;
        found->items[found->count].probe = probe;
        found->count += probe.holding != HOLDS_NOTHING;
        if (probe.holding == HOLDS_NOTHING && field->kind == NODE_OBJECT)
            find_grids(entry, field, roles, found, records);
    }
}

/* A solution may stand before its puzzle. Any other first grid is the puzzle, even if damaged. */
static size_t index_of_puzzle(const struct grid_fields *found)
{
    for (size_t i = 1; found->items[0].probe.holding == HOLDS_FULL_GRID && i < found->count; i++)
        if (found->items[i].probe.holding != HOLDS_FULL_GRID)
            return i;
    return 0;
}

struct roles roles_of(const struct tree_node *entry, const struct read_options *options,
                      struct records *records)
{
    struct roles roles = roles_by_name(entry, options);
    const struct tree_node *named = field_for(ROLE_PUZZLE, entry, &roles);
    if (options->column[ROLE_PUZZLE][0] || (named && !is_only_prose(named->text)))
        return roles;
    struct grid_fields found;
    found.count = 0;
    find_grids(entry, entry, &roles, &found, records);
    if (found.count == 0)
        return roles;
    const size_t puzzle = index_of_puzzle(&found);
    roles.at[ROLE_PUZZLE] = found.items[puzzle].at;
    roles.named = false;
    /* A prompt may repeat the puzzle, which is then no answer to it. */
    const struct puzzle *clues = &found.items[puzzle].probe.puzzle;
    for (size_t i = 0; i < found.count && !roles.at[ROLE_REFERENCE]; i++) {
        const struct probe *other = &found.items[i].probe;
        if (i != puzzle && !options->column[ROLE_REFERENCE][0] &&
            (other->holding == HOLDS_FULL_GRID ||
             (!roles.at[ROLE_ANSWER] && !keeps_clues(clues, &other->puzzle))))
            roles.at[ROLE_REFERENCE] = found.items[i].at;
    }
    return roles;
}

/* ---- A column that is missing ---- */

enum role missing_role(const struct roles *roles, const struct read_options *options)
{
    enum role role = 0;
    while (role < ROLE_NONE && (!options->column[role][0] || roles->at[role]))
        role++;
    return role;
}

static void list_names(const struct tree_node *entry, struct text *list)
{
    enum { LONGEST_LIST = 2000 };
    EACH_CHILD (field, entry) {
        if (field->key.length == 0 || list->length > LONGEST_LIST)
            continue;
        text_add(list, list->length ? ", " : "");
        struct span rest = field->key;
        while (rest.length && field->key.length - rest.length < MAX_NAME_BYTES)
            utf8_next(&rest);
        escape_plain(list, span_between(field->key.data, rest.data));
        text_add(list, list->length > LONGEST_LIST ? " and more" : "");
    }
}

void reject_with_names(struct record *record, const struct tree_node *entry, const char *format,
                       ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    record_reject(record, record->origin.line, "%s", cause);
    struct text list = {0};
    if (entry)
        list_names(entry, &list);
    if (record->result.message)
        record_explain(record, "%s %s", record->result.message,
                       list.length ? text_string(&list) : "no named columns");
    record->result.lost_message |= list.failed;
    text_free(&list);
}

void reject_missing_role(struct record *record, enum role role, const struct tree_node *entry,
                         const struct read_options *options)
{
    static const char *const settings[] = {[ROLE_PUZZLE] = "puzzle_column",
                                           [ROLE_ANSWER] = "answer_column",
                                           [ROLE_REFERENCE] = "solution_column",
                                           [ROLE_ID] = "id_column",
                                           [ROLE_NONE] = NULL};
    reject_with_names(record, entry, "%s names '%s', but the input has", settings[role],
                      options->column[role]);
    record->origin.flaw = role == ROLE_PUZZLE ? FLAW_NO_PUZZLE_COLUMN : FLAW_OTHER;
}
