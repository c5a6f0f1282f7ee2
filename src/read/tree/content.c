#include "read/tree/content.h"

#include "read/chat.h"
#include "read/roles.h"

static void note_first(struct content *whole, struct probe probe)
{
    if (!has_blanks(whole->first) && probe.holding > whole->first.holding)
        whole->first = probe;
}

/*
 * [id, puzzle, solution] is one record: it has one grid with blanks, and nothing else but words and
 * full grids. Outside a list, it takes a solution of that puzzle to tell it from a list of puzzles.
 */
static struct content content_of_list(const struct tree_node *list, bool listed,
                                      const struct read_options *options, struct records *records)
{
    struct content whole = {.kind = CONTENT_NOTHING};
    struct puzzle full = {0};
    size_t puzzles = 0, members = 0;
    bool nests = false;
    EACH_CHILD (member, list) {
        const struct content part = content_of(member, true, options, records);
        note_first(&whole, part.first);
        members++;
        puzzles += has_blanks(part.first);
        nests |= part.kind >= CONTENT_ENTRY || (part.kind == CONTENT_ROW && is_container(member));
        if (part.first.holding == HOLDS_FULL_GRID && !full.cells)
            full = part.first.puzzle;
        if (puzzles > 1)
            break;
    }
    const bool is_tuple = puzzles == 1 && members > 1 && !nests &&
                          (listed || (members <= 3 && keeps_clues(&full, &whole.first.puzzle)));
    if (whole.first.holding != HOLDS_NOTHING)
        whole.kind = is_tuple ? CONTENT_ENTRY : CONTENT_COLLECTION;
    whole.is_typical = is_tuple;
    return whole;
}

static bool are_unrelated(struct probe a, struct probe b)
{
    return has_blanks(a) && has_blanks(b) && !keeps_clues(&a.puzzle, &b.puzzle) &&
           !keeps_clues(&b.puzzle, &a.puzzle);
}

/* For an object that has no puzzle under a name of its own. `has_named` says that one lies deeper.
 * The member that holds `seen` is left out. */
static struct content content_of_members(const struct tree_node *object,
                                         const struct tree_node *seen, bool has_named,
                                         const struct read_options *options,
                                         struct records *records)
{
    struct content whole = {.kind = CONTENT_NOTHING};
    size_t members = 0, alike = 0, numbered = 0;
    bool several = false, lists_full_grids = false;
    EACH_CHILD (member, object) {
        const enum role role = role_of_name(member->key, options);
        members++;
        if ((role != ROLE_NONE && role != ROLE_PUZZLE && role != ROLE_SOURCE) ||
            (seen && member <= seen && seen < member + member->size))
            continue;
        const struct content part = content_of(member, false, options, records);
        /* Beside a puzzle of the object's own, a list of strings is more likely a model's steps. */
        const bool has_own = has_named || (has_blanks(whole.first) &&
                                           keeps_clues(&part.first.puzzle, &whole.first.puzzle));
        if (part.kind == CONTENT_COLLECTION && has_blanks(part.first) &&
            (!has_own || member[1].kind == NODE_OBJECT))
            return (struct content){CONTENT_COLLECTION, .first = part.first};
        lists_full_grids |= part.kind == CONTENT_COLLECTION;
        several |= part.kind == CONTENT_SEVERAL || are_unrelated(whole.first, part.first);
        alike += has_blanks(part.first) && member->size == object[1].size;
        numbered += part.first.holding != HOLDS_NOTHING && is_row_number(member->key);
        note_first(&whole, part.first);
    }
    if (numbered || (lists_full_grids && !has_blanks(whole.first)))
        whole.kind = CONTENT_COLLECTION;
    else if (several || (members > 1 && alike == members))
        whole.kind = CONTENT_SEVERAL;
    else if (whole.first.holding != HOLDS_NOTHING)
        whole.kind = CONTENT_ENTRY;
    return whole;
}

/* As against one that a member has, which may be a record of its own. */
static bool is_own(const struct tree_node *object, const struct tree_node *puzzle,
                   const struct read_options *options)
{
    bool own = is_chat(object) || strchr(options->column[ROLE_PUZZLE], '.');
    EACH_CHILD (member, object)
        own |= member == puzzle ||
               (is_chat(member) && member < puzzle && puzzle < member + member->size);
    return puzzle && own;
}

/* No member is looked into twice, which would double the time at each depth. */
static struct content content_of_object(const struct tree_node *object,
                                        const struct read_options *options, struct records *records)
{
    const struct roles roles = roles_by_name(object, options);
    const struct tree_node *puzzle = field_for(ROLE_PUZZLE, object, &roles);
    const bool own = is_own(object, puzzle, options);
    struct content whole = {.kind = CONTENT_NOTHING};
    if (own)
        whole = content_of(puzzle, false, options, records);
    if (whole.kind >= CONTENT_SEVERAL)
        return (struct content){CONTENT_COLLECTION, whole.first, .by_columns = true};
    if (whole.kind != CONTENT_NOTHING)
        whole.kind = CONTENT_ENTRY;
    else if (!is_chat(object))
        whole = content_of_members(object, own ? puzzle : NULL,
                                   puzzle && !own && probe_value(puzzle, records).holding, options,
                                   records);
    /* Where one has a list of one puzzle, the next may have a longer list. */
    whole.is_typical = whole.kind == CONTENT_ENTRY && (!puzzle || unwrapped(puzzle) == puzzle);
    EACH_CHILD (member, object)
        whole.by_columns |= member->kind == NODE_OBJECT && member->size > 1 &&
                            is_row_number(member[1].key) && whole.kind == CONTENT_COLLECTION;
    return whole;
}

struct content content_of(const struct tree_node *value, bool listed,
                          const struct read_options *options, struct records *records)
{
    struct line_split split;
    const struct probe probe = probe_value(value, records);
    const bool wraps_object = value->kind == NODE_LIST && unwrapped(value)->kind == NODE_OBJECT;
    if (probe.holding != HOLDS_NOTHING && !wraps_object)
        return (struct content){CONTENT_VALUE, probe, .is_typical = unwrapped(value) == value};
    if (split_row(value, &split, records) && split.symbols.count >= MIN_SIZE - 1 &&
        !split.symbols.bad[0])
        return (struct content){.kind = CONTENT_ROW};
    if (value->kind == NODE_OBJECT || is_chat(value))
        return content_of_object(value, options, records);
    if (value->kind == NODE_LIST)
        return content_of_list(value, listed, options, records);
    return (struct content){.kind = CONTENT_NOTHING};
}
