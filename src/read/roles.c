#include "read/roles.h"

#include "read/chars.h"
#include "read/chat.h"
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

/* ---- An entry ---- */

/* The best field so far for each role. A shallower one wins, and then the earlier name. */
struct ranking {
    const struct tree_node *entry;
    struct roles roles;
    unsigned rank[ROLE_NONE]; /* lower is better */
};

enum { RANKS_A_LEVEL = 64, RANK_OF_PROSE = RANKS_A_LEVEL * MAX_NESTING };

/* True if it is the best so far. */
static bool offer(struct ranking *ranking, enum role role, const struct tree_node *field,
                  unsigned rank)
{
    if (ranking->roles.at[role] && rank >= ranking->rank[role])
        return false;
    ranking->roles.at[role] = (uint32_t)(field - ranking->entry);
    ranking->rank[role] = rank;
    return true;
}

/* In a chat, the user gives the puzzle and the model the answer. Any name is preferred to that. */
static void rank_chat(struct ranking *ranking, const struct tree_node *chat, unsigned rank)
{
    const struct exchange exchange = exchange_of(chat);
    if (exchange.question && holds_cells(said_in(exchange.question)->text))
        offer(ranking, ROLE_PUZZLE, said_in(exchange.question), rank + RANKS_A_LEVEL - 1);
    if (exchange.reply)
        offer(ranking, ROLE_ANSWER, exchange.reply, rank + RANKS_A_LEVEL - 1);
}

/* As in "solved": true, or "solutions": 1. */
static bool is_flag_or_count(struct span text)
{
    return text.length && text.length < SMALLEST_PUZZLE && !is_rounded_puzzle(text);
}

/* "question": "Solve this" gives way to a "grid", wherever that is. */
static bool is_only_prose(struct span text)
{
    return text.length && is_letter(text.data[0]) && span_has(text, " ") && !holds_cells(text);
}

static void rank_names(struct ranking *ranking, const struct tree_node *object, unsigned level)
{
    EACH_CHILD (field, object) {
        const struct known_name *name = look_up(field->key);
        const enum role role = name ? name->role : ROLE_NONE;
        if (field->kind == NODE_OBJECT && (role == ROLE_NONE || role == ROLE_PUZZLE) &&
            !is_fpuzzles_object(field)) {
            rank_names(ranking, field, level + RANKS_A_LEVEL);
        } else if (is_chat(field)) {
            rank_chat(ranking, field, level);
        } else if (name && !(name->doubtful && is_flag_or_count(field->text))) {
            const unsigned rank = level + (unsigned)(name - names);
            const bool prose = role == ROLE_PUZZLE && is_only_prose(field->text);
            if (offer(ranking, role, field, rank + prose * RANK_OF_PROSE) && role == ROLE_PUZZLE)
                ranking->roles.named = !name->doubtful;
            if (name->also_reference)
                offer(ranking, ROLE_REFERENCE, field, rank);
        }
    }
}

/* In a result of ours, the fields that we wrote end with `source`. They start the row, except in a
 * workbook, where they follow the user's columns. */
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
    struct ranking ranking = {.entry = entry};
    if (is_chat(entry))
        rank_chat(&ranking, entry, 0);
    else
        rank_names(&ranking, entry, 0);
    find_our_fields(entry, &ranking.roles);
    apply_settings(&ranking.roles, entry, options);
    return ranking.roles;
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
    const uint32_t named = roles.at[ROLE_PUZZLE];
    if (options->column[ROLE_PUZZLE][0] || (named && !is_only_prose(entry[named].text)))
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
