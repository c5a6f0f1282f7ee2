/* The functions of expat that are used, for the two files that load it. */
#pragma once

#include <expat.h>

#include "base/loader.h"
#include "base/macros.h"
#include "base/span.h"

// clang-format off
#define EXPAT_FUNCTIONS(F) \
    F(XML_ParserCreate) F(XML_ParserFree) F(XML_SetUserData) F(XML_SetElementHandler) \
    F(XML_SetCharacterDataHandler) F(XML_Parse) F(XML_StopParser) F(XML_GetErrorCode) \
    F(XML_ErrorString) F(XML_GetCurrentLineNumber) F(XML_GetCurrentByteIndex) \
    F(XML_GetCurrentByteCount) F(XML_SetEntityDeclHandler) F(XML_GetBuffer) \
    F(XML_ParseBuffer) F(XML_ResumeParser)
// clang-format on
/* The newest expat prefers 64-bit forms of the XML_GetCurrent calls, which the older ones lack. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
DEFINE_LIBRARY(expat, "libexpat.so.1", EXPAT_FUNCTIONS);
#pragma GCC diagnostic pop

/* expat keeps every open element. */
enum { DEEPEST_ELEMENT = 64 };
#define TOO_DEEP "elements are nested more than 64 deep"
/* No file of puzzles needs any, and a few lines of them can swell to megabytes. */
#define HAS_ENTITIES "it declares entities of its own"

#define ENTITY_PARAMETERS                                                                         \
    const char *name MAYBE_UNUSED, int is_parameter MAYBE_UNUSED, const char *value MAYBE_UNUSED, \
        int length MAYBE_UNUSED, const char *base MAYBE_UNUSED,                                   \
        const char *system_id MAYBE_UNUSED, const char *public_id MAYBE_UNUSED,                   \
        const char *notation MAYBE_UNUSED

/* Without its namespace's prefix. */
static inline struct span local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return span_of(colon ? colon + 1 : name);
}
