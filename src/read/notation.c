#include "read/notation.h"

#include "read/variant/variant.h"

/* Other JSON has a "grid" too, but not one of objects. */
static bool is_fpuzzles_object(const struct tree_node *object)
{
    const struct tree_node *grid = node_member(object, "grid");
    return grid && grid->kind == NODE_LIST && grid->size > 2 && grid[1].kind == NODE_LIST &&
           grid[1].size > 1 && grid[2].kind == NODE_OBJECT && node_member(object, "size");
}

/* The first that recognises a text gets it. */
static const struct notation *const notations[] = {
    &hodoku_notation,
    &(const struct notation){is_fpuzzles_json, is_fpuzzles_object, .parse = read_fpuzzles_json},
    &(const struct notation){is_fpuzzles_link, .parse = read_fpuzzles_link},
    &(const struct notation){is_long_killer, .parse = read_long_killer},
    &(const struct notation){is_solo_id, .parse = read_solo_id},
    &(const struct notation){is_short_killer, .parse = read_short_killer},
    &(const struct notation){is_jigsaw_line, .parse = read_jigsaw_line},
    &(const struct notation){is_pencil_marks, .parse = read_pencil_marks},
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

const struct notation *notation_of_object(const struct tree_node *object)
{
    for (size_t i = 0; i < COUNT_OF(notations); i++)
        if (notations[i]->recognises_object && notations[i]->recognises_object(object))
            return notations[i];
    return NULL;
}
