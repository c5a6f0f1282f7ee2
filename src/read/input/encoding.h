/* From text in any encoding to UTF-8, and telling text from what is none. */
#pragma once

#include "base/text.h"
#include "read/input/stream.h"

/* True for a head that no library needs to look at. */
bool is_plain_text(struct span head);
/* "UTF-16" or "UTF-32" if it starts with such a byte-order mark; else NULL. */
const char *encoding_by_mark(struct span head);

/* The name of its encoding if that is UTF-16 or UTF-32 with no mark; else NULL. */
const char *wide_encoding_of(struct span head, struct fault *fault);
/* If it is no text, says what it is and what to send instead. Returns false for text. */
bool describe_binary(struct span head, struct text *description);

bool encoding_is_known(const char *name);
/* NULL, with the fault set, if it cannot. A byte that makes no sense becomes U+FFFD. */
struct byte_stream *decoder_open(struct byte_stream *encoded, const char *encoding);
void decoder_close(struct byte_stream *stream);
