#include "read/notation/notation.h"

#include "grid/rules.h"
#include "read/notation/variant.h"

static bool states_rule(const struct tree_node *member)
{
    for (unsigned kind = 0; kind < RULE_KINDS; kind++)
        if (span_is(member->key, named_rules[kind].key))
            return span_is(member->text, "true") ||
                   (member->kind == NODE_LIST && member->size > 1 && member[1].kind == NODE_OBJECT);
    return false;
}

/* Other JSON has a "grid" too, but neither a "size" with cells that are objects, nor such rules. */
bool is_fpuzzles_object(const struct tree_node *object)
{
    const struct tree_node *grid = node_member(object, "grid");
    if (!grid || grid->kind != NODE_LIST)
        return false;
    EACH_CHILD (member, object)
        if (states_rule(member))
            return true;
    return grid->size > 2 && grid[1].kind == NODE_LIST && grid[1].size > 1 &&
           grid[2].kind == NODE_OBJECT && node_member(object, "size");
}

/* The first that recognises a text gets it. */
static const struct notation *const notations[] = {
    &hodoku_notation,
    &(const struct notation){is_fpuzzles_json, .parse = read_fpuzzles_json},
    &(const struct notation){is_fpuzzles_link, .parse = read_fpuzzles_link},
    &(const struct notation){is_long_killer, .parse = read_long_killer},
    &(const struct notation){is_solo_id, .parse = read_solo_id},
    &(const struct notation){is_short_killer, .parse = read_short_killer},
    &(const struct notation){is_jigsaw_line, .parse = read_jigsaw_line},
    &(const struct notation){is_pencil_marks, .parse = read_pencil_marks, .omits_boxes = true},
    &link_notation,
    &(const struct notation){is_opaque_link, .parse = read_opaque_link, .only_refuses = true},
};

const struct notation *notation_of(struct span text)
{
    for (size_t i = 0; i < COUNT_OF(notations); i++)
        if (notations[i]->recognises(text))
            return notations[i];
    return NULL;
}

const struct notation *readable_notation_of(struct span text)
{
    const struct notation *notation = notation_of(text);
    return notation && !notation->only_refuses ? notation : NULL;
}
