/*
 * One value as a tree: JSON, a literal of Python, C or NumPy, a table's row or an XML element. The
 * nodes lie in one array, each before its descendants:
 *
 *     {"id": 7, "rows": [1, 2]}      object(5)  7(1)  list(3)  1(1)  2(1)      (size)
 */
#pragma once

#include "base/arena.h"
#include "base/text.h"

enum { MAX_NESTING = 64 };

enum node_kind { NODE_OBJECT, NODE_LIST, NODE_STRING, NODE_WORD /* a number, null or a name */ };

struct tree_node {
    struct span key;  /* `data` is NULL if it has none */
    struct span text; /* of a string or a word */
    uint64_t line;
    uint32_t size; /* in nodes, itself included */
    enum node_kind kind;
};

struct tree {
    struct tree_node *nodes;
    uint32_t count, capacity;
    uint32_t depth, open[MAX_NESTING];
    struct span key; /* for the next node */
    uint64_t line;   /* the same */
    bool failed;     /* memory has run out */

    /* While a text is parsed. */
    struct span source;  /* strings are left in it if they have no escapes */
    struct arena *arena; /* and else go here */
    const char *counted; /* where `line` has been counted to; NULL if the source is one line */
    struct json *json;   /* yajl's handle, kept for the next value */
};

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here
#define EACH_CHILD(child, parent)                                                         \
    for (const struct tree_node *child = (parent) + 1; child < (parent) + (parent)->size; \
         child += child->size)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool is_container(const struct tree_node *node)
{
    return node->kind == NODE_OBJECT || node->kind == NODE_LIST;
}

static inline bool is_empty(const struct tree_node *node)
{
    return is_container(node) ? node->size == 1 : node->text.length == 0;
}

/* A list of one string counts as that string. */
static inline const struct tree_node *unwrapped(const struct tree_node *node)
{
    while (node->kind == NODE_LIST && node->size > 1 && node[1].size == node->size - 1)
        node++;
    return node;
}

uint32_t node_children(const struct tree_node *node);
bool node_is_null(const struct tree_node *node);
/* NULL if the object has no such key. */
const struct tree_node *node_member(const struct tree_node *object, const char *key);
/* As JSON has it, unlike a name of Python's or a number such as `7.` or `007`. */
bool is_json_word(struct span word);
void node_write_json(const struct tree_node *node, struct text *out);

/* Empties the tree, for nodes from that line on. */
void tree_start(struct tree *tree, uint64_t line);
/* These return false if the tree is too deep, or memory runs out. */
bool tree_add(struct tree *tree, enum node_kind kind, struct span text);
bool tree_open(struct tree *tree, enum node_kind kind);
void tree_close(struct tree *tree);
/* For the parsers: the next node stands at that place in the source. */
void tree_reach(struct tree *tree, const char *place);
