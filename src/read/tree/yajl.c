#include "read/tree/yajl.h"

#include <setjmp.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

#include "base/loader.h"

// clang-format off
#define YAJL_FUNCTIONS(F) \
    F(yajl_alloc) F(yajl_config) F(yajl_parse) F(yajl_get_bytes_consumed)
// clang-format on
DEFINE_LIBRARY(yajl, "libyajl.so.2", YAJL_FUNCTIONS);

/* yajl does not check what it allocates, so a failure must never return to it. */
struct json {
    yajl_handle handle;
    struct arena memory;
    jmp_buf out_of_memory;
};

/* The size stands before the bytes. */
static void *reallocate(void *context, void *old, size_t size)
{
    enum { HEADER = _Alignof(max_align_t) };
    struct json *json = context;
    char *bytes = arena_take_aligned(&json->memory, HEADER + size);
    if (!bytes)
        longjmp(json->out_of_memory, 1);
    size_t old_size = 0;
    if (old)
        memcpy(&old_size, (char *)old - HEADER, sizeof old_size);
    memcpy(bytes, &size, sizeof size);
    return old ? memcpy(bytes + HEADER, old, MIN(size, old_size)) : bytes + HEADER;
}

static void *allocate(void *context, size_t size)
{
    return reallocate(context, NULL, size);
}

static void leave_to_arena(void *context, void *bytes)
{
    (void)context, (void)bytes;
}

/* Just past the token that yajl is reporting. */
static const char *place_in(const struct tree *tree)
{
    return tree->source.data + yajl.yajl_get_bytes_consumed(tree->json->handle);
}

static struct tree *reached(struct tree *tree)
{
    if (tree->counted)
        tree_reach(tree, place_in(tree));
    return tree;
}

/* yajl unescapes into a buffer that it uses again. */
static struct span lasting(struct tree *tree, const void *text, size_t length)
{
    if ((uintptr_t)text - (uintptr_t)tree->source.data < tree->source.length)
        return (struct span){text, length};
    char *copy = arena_take(tree->arena, length);
    tree->failed |= !copy;
    return copy ? (struct span){memcpy(copy, text, length), length} : span_of("");
}

static int add_word(void *tree, const char *text, size_t length)
{
    return tree_add(reached(tree), NODE_WORD, lasting(tree, text, length));
}

static int add_null(void *tree)
{
    return tree_add(reached(tree), NODE_WORD, span_of("null"));
}

static int add_boolean(void *tree, int value)
{
    return tree_add(reached(tree), NODE_WORD, span_of(value ? "true" : "false"));
}

static int add_string(void *tree, const unsigned char *text, size_t length)
{
    return tree_add(reached(tree), NODE_STRING, lasting(tree, text, length));
}

static int add_key(void *context, const unsigned char *text, size_t length)
{
    struct tree *tree = context;
    tree->key = lasting(tree, text, length);
    return true;
}

static int open_object(void *tree)
{
    return tree_open(reached(tree), NODE_OBJECT);
}

static int open_list(void *tree)
{
    return tree_open(reached(tree), NODE_LIST);
}

static int close_container(void *tree)
{
    tree_close(tree);
    return true;
}

static const yajl_callbacks callbacks = {
    .yajl_null = add_null,
    .yajl_boolean = add_boolean,
    .yajl_number = add_word,
    .yajl_string = add_string,
    .yajl_map_key = add_key,
    .yajl_start_map = open_object,
    .yajl_start_array = open_list,
    .yajl_end_map = close_container,
    .yajl_end_array = close_container,
};

const char *json_load(void)
{
    return library_load(&yajl_library);
}

static bool run_yajl(struct tree *tree)
{
    struct json *json = tree->json;
    if (setjmp(json->out_of_memory)) {
        tree->failed = true;
        return false;
    }
    if (!json->handle) {
        yajl_alloc_funcs memory = {allocate, reallocate, leave_to_arena, json};
        json->handle = yajl.yajl_alloc(&callbacks, &memory, tree);
        yajl.yajl_config(json->handle, yajl_allow_multiple_values, 1);
        yajl.yajl_config(json->handle, yajl_dont_validate_strings, 1); /* the decoder has */
    }
    return yajl.yajl_parse(json->handle, (const unsigned char *)tree->source.data,
                           tree->source.length) == yajl_status_ok;
}

bool json_parse(struct tree *tree)
{
    if (!tree->json && !(tree->json = calloc(1, sizeof *tree->json))) {
        tree->failed = true;
        return false;
    }
    const bool parsed =
        run_yajl(tree) && tree->depth == 0 && tree->count > 0 && tree->nodes->size == tree->count;
    if (!parsed)
        json_free(tree); /* it cannot go on after an error */
    return parsed;
}

void json_free(struct tree *tree)
{
    if (tree->json)
        arena_free(&tree->json->memory);
    free(tree->json);
    tree->json = NULL;
}
