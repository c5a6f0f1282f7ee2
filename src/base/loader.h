/*
 * Shared libraries that are loaded when a file first needs them, so that a plain `solve` does not
 * pay for their start. Nothing links to them, so debian/control lists them by hand.
 *
 *     #include <expat.h>
 *     #define EXPAT_FUNCTIONS(F) F(XML_ParserCreate) F(XML_Parse)
 *     DEFINE_LIBRARY(expat, "libexpat.so.1", EXPAT_FUNCTIONS);
 *
 *     const char *failure = library_load(&expat_library);
 *     if (!failure)
 *         parser = expat.XML_ParserCreate(NULL);
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct library {
    const char *file;
    const char *names; /* of its functions, each with a NUL after it; an empty one is the last */
    void *pointers;    /* room for their addresses, in that order */
    atomic_bool loaded;
    char failure[256];
};

/* Returns NULL once every function can be called, or else a sentence for the user. Any thread may
 * call it at any time; after a failure it tries again, since a daemon may only have been short of
 * descriptors. A library is never unloaded. */
const char *library_load(struct library *library);

/* A name may be a macro, as ICU's are, so it is expanded before it is quoted. */
#define LIBRARY_QUOTE(text) #text
// NOLINTBEGIN(bugprone-macro-parentheses): these are names, not expressions
#define LIBRARY_POINTER(function) __typeof__(function) *function;
#define LIBRARY_NAME(function) LIBRARY_QUOTE(function) "\0"

/* Defines `name`, a struct with a typed pointer for each function, and `name_library`. */
#define DEFINE_LIBRARY(name, file_name, FUNCTIONS) \
    static struct {                                \
        FUNCTIONS(LIBRARY_POINTER)                 \
    } name;                                        \
    static struct library name##_library = {       \
        .file = file_name, .names = FUNCTIONS(LIBRARY_NAME), .pointers = &name}
// NOLINTEND(bugprone-macro-parentheses)
