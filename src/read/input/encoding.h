/* From text in any encoding to UTF-8, and telling text from what is none. */
#pragma once

#include "base/text.h"
#include "read/input/stream.h"

/* True for a head that no library needs to look at. */
bool is_plain_text(struct span head);
/* The name that a byte-order mark gives, or else the setting, or else ICU's detector. NULL if the
 * bytes are to be read as they are. */
const char *encoding_of(struct span head, const char *setting, struct fault *fault);
/* If the head, once decoded, is no text, says what it is and what to send instead. Returns false
 * for text. */
bool describe_binary(struct span head, struct text *description);

bool encoding_is_known(const char *name);
/* NULL, with the fault set, if it cannot. A byte that makes no sense becomes U+FFFD. */
struct byte_stream *decoder_open(struct byte_stream *encoded, const char *encoding);
void decoder_close(struct byte_stream *stream);
