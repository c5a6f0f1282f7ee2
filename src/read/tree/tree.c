#include "read/tree/tree.h"

#include <stdlib.h>

#include "base/escape.h"
#include "read/chars.h"

uint32_t node_children(const struct tree_node *node)
{
    uint32_t count = 0;
    EACH_CHILD (child, node)
        count++;
    return count;
}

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

/* False if there are none. */
static bool take_digits(struct span *rest)
{
    const size_t before = rest->length;
    *rest = skip_chars(*rest, CHAR_DIGIT);
    return rest->length < before;
}

static bool take_one_of(struct span *rest, const char *set)
{
    const bool found = rest->length && is_one_of(rest->data[0], set);
    *rest = span_after(*rest, found);
    return found;
}

bool is_json_word(struct span word)
{
    if (span_equals(word, span_of("true")) || span_equals(word, span_of("false")))
        return true;
    take_one_of(&word, "-");
    if (!(take_one_of(&word, "0") || take_digits(&word)) ||
        (take_one_of(&word, ".") && !take_digits(&word)))
        return false;
    if (!take_one_of(&word, "eE"))
        return word.length == 0;
    take_one_of(&word, "+-");
    return take_digits(&word) && word.length == 0;
}

void node_write_json(const struct tree_node *node, struct text *out)
{
    if (node_is_null(node)) {
        text_add(out, "null");
    } else if (node->kind == NODE_WORD && is_json_word(node->text)) {
        text_add_span(out, node->text);
    } else if (!is_container(node)) {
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

void tree_start(struct tree *tree, uint64_t line)
{
    tree->count = tree->depth = 0;
    tree->key = (struct span){0};
    tree->line = line;
}

bool tree_add(struct tree *tree, enum node_kind kind, struct span text)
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
    tree->nodes[tree->count++] = (struct tree_node){tree->key, text, tree->line, 1, kind};
    tree->key = (struct span){0};
    return true;
}

bool tree_open(struct tree *tree, enum node_kind kind)
{
    if (tree->depth == MAX_NESTING)
        return false;
    tree->open[tree->depth++] = tree->count;
    return tree_add(tree, kind, span_of(""));
}

void tree_close(struct tree *tree)
{
    const uint32_t index = tree->open[--tree->depth];
    tree->nodes[index].size = tree->count - index;
    tree->key = (struct span){0};
}

void tree_reach(struct tree *tree, const char *place)
{
    if (!tree->counted)
        return;
    tree->line += count_line_ends(span_between(tree->counted, place));
    tree->counted = place;
}
