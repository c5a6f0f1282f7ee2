#include "read/tree/tree.h"

#include <stdlib.h>

#include "base/escape.h"

bool node_is_null(const struct tree_node *node)
{
    return node->kind == NODE_WORD && (span_is(node->text, "null") || span_is(node->text, "none") ||
                                       span_is(node->text, "nan"));
}

const struct tree_node *node_member(const struct tree_node *object, const char *key)
{
    EACH_CHILD (child, object)
        if (child->key.data && span_is(child->key, key))
            return child;
    return NULL;
}

void node_write_json(const struct tree_node *node, struct text *out)
{
    if (node->kind == NODE_WORD) {
        text_add_span(out, node->text);
    } else if (node->kind == NODE_STRING) {
        escape_json(out, node->text);
    } else {
        text_add_char(out, node->kind == NODE_OBJECT ? '{' : '[');
        EACH_CHILD (child, node) {
            text_add(out, child > node + 1 ? "," : "");
            if (node->kind == NODE_OBJECT) {
                escape_json(out, child->key);
                text_add_char(out, ':');
            }
            node_write_json(child, out);
        }
        text_add_char(out, node->kind == NODE_OBJECT ? '}' : ']');
    }
}

void tree_start(struct tree *tree, struct span source, struct arena *arena)
{
    tree->count = tree->depth = 0;
    tree->key = (struct span){0};
    tree->source = source;
    tree->arena = arena;
}

bool tree_add(struct tree *tree, enum node_kind kind, struct span text, size_t offset)
{
    if (tree->count == tree->capacity) {
        const uint32_t capacity = MAX(2 * tree->capacity, 128);
        struct tree_node *nodes = reallocarray(tree->nodes, capacity, sizeof *nodes);
        tree->failed |= !nodes;
        if (!nodes)
            return false;
        tree->nodes = nodes;
        tree->capacity = capacity;
    }
    tree->nodes[tree->count++] = (struct tree_node){tree->key, text, 1, (uint32_t)offset, kind};
    tree->key = (struct span){0};
    return true;
}

bool tree_open(struct tree *tree, enum node_kind kind, size_t offset)
{
    if (tree->depth == MAX_NESTING)
        return false;
    tree->open[tree->depth++] = tree->count;
    return tree_add(tree, kind, (struct span){0}, offset);
}

void tree_close(struct tree *tree)
{
    const uint32_t index = tree->open[--tree->depth];
    tree->nodes[index].size = tree->count - index;
    tree->key = (struct span){0};
}

struct span tree_keep(struct tree *tree, struct span text)
{
    if ((uintptr_t)text.data - (uintptr_t)tree->source.data < tree->source.length)
        return text;
    char *copy = arena_take(tree->arena, text.length);
    tree->failed |= !copy;
    return copy ? (struct span){memcpy(copy, text.data, text.length), text.length} : span_of("");
}
