/* The "Base64" form of Pieroxy's lz-string, in which f-puzzles packs its links. */
#pragma once

#include "base/text.h"

enum unpacking { UNPACKED, UNPACKING_DAMAGED, UNPACKING_TOO_LONG, UNPACKING_NO_MEMORY };

/*
 * Adds the text, as UTF-8, unless it has over `most` bytes. The payload may be percent-encoded,
 * have spaces for its plus signs, and be followed by anything.
 */
enum unpacking lzstring_unpack(struct span payload, size_t most, struct text *out);
