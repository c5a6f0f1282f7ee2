/*
 * One JSON value, or one literal of Python, C or NumPy, as a tree. The nodes lie in one array, each
 * before its descendants:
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
    struct span text; /* of a string or a word; may be overwritten */
    uint32_t size;    /* in nodes, itself included */
    uint32_t offset;  /* in the source, somewhere on the line where it starts */
    enum node_kind kind;
};

struct tree {
    struct tree_node *nodes;
    uint32_t count, capacity;
    uint32_t depth, open[MAX_NESTING];
    struct span key;     /* for the next node */
    struct span source;  /* strings are left in it if they have no escapes */
    struct arena *arena; /* and else go here */
    struct json *json;   /* yajl's handle, kept for the next value */
    bool failed;         /* memory has run out */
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

bool node_is_null(const struct tree_node *node);
/* NULL if the object has no such key. */
const struct tree_node *node_member(const struct tree_node *object, const char *key);
void node_write_json(const struct tree_node *node, struct text *out);

/* For the parsers. Those that can fail return false, if the tree is too deep or memory runs out. */
void tree_start(struct tree *tree, struct span source, struct arena *arena);
bool tree_add(struct tree *tree, enum node_kind kind, struct span text, size_t offset);
bool tree_open(struct tree *tree, enum node_kind kind, size_t offset);
void tree_close(struct tree *tree);
/* A copy that lasts, unless the text is part of the source. */
struct span tree_keep(struct tree *tree, struct span text);
