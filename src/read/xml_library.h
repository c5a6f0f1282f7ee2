/* The functions of expat that are used, for the two files that load it. */
#pragma once

#include <expat.h>

#include "base/loader.h"
#include "base/span.h"

// clang-format off
#define EXPAT_FUNCTIONS(F) \
    F(XML_ParserCreate) F(XML_ParserFree) F(XML_SetUserData) F(XML_SetElementHandler) \
    F(XML_SetCharacterDataHandler) F(XML_Parse) F(XML_StopParser) F(XML_GetErrorCode) \
    F(XML_ErrorString) F(XML_GetCurrentLineNumber) F(XML_GetCurrentByteIndex) \
    F(XML_GetCurrentByteCount)
// clang-format on
DEFINE_LIBRARY(expat, "libexpat.so.1", EXPAT_FUNCTIONS);

/* Without its namespace's prefix. */
static inline struct span local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return span_of(colon ? colon + 1 : name);
}
