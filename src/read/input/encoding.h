/* Naming the encoding of a text, and telling text from what is none. */
#pragma once

#include "base/text.h"
#include "read/input/stream.h"

/* U+FFFD, which a decoder puts for a byte that makes no sense. */
#define REPLACEMENT "\xef\xbf\xbd"

/* True for a head that no library needs to look at. */
bool is_plain_text(struct span head);
/* The setting, unless a byte-order mark overrules it, or else the name that ICU finds. NULL for
 * 8-bit text that the setting does not name. */
const char *encoding_of(struct span head, const char *setting, struct fault *fault);
/* The sample starts at the first byte that is not ASCII. NULL after a fault. */
const char *encoding_of_8_bit_text(struct span sample, struct fault *fault);
/* If the head, once decoded, is no text, says what it is and what to send instead. Returns false
 * for text. */
bool describe_binary(struct span head, struct span decoded, struct text *description);
