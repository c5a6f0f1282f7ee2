#include "read/tree/path.h"

#include "read/notation/builder.h"

const struct tree_node *child_named(const struct tree_node *parent, struct span name)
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
