/* From text in any encoding to UTF-8, and telling text from what is none. */
#pragma once

#include "base/text.h"
#include "read/input/stream.h"

/* True for a head that no library needs to look at. */
bool is_plain_text(struct span head);
/* The setting, unless a byte-order mark overrules it, or else the name that ICU finds. NULL for
 * 8-bit text that the setting does not name. */
const char *encoding_of(struct span head, const char *setting, struct fault *fault);
/* If the head, once decoded, is no text, says what it is and what to send instead. Returns false
 * for text. */
bool describe_binary(struct span head, struct span decoded, struct text *description);

bool encoding_is_known(const char *name);
/*
 * Decodes the bytes that have been `taken` from the stream, and then the rest. With no encoding,
 * libmagic names it from their first line that is not ASCII. A byte that makes no sense becomes
 * U+FFFD and its value in hex. Returns NULL, with the fault set, if it cannot.
 */
struct byte_stream *decoder_open(struct byte_stream *encoded, const char *encoding,
                                 struct span taken);
void decoder_close(struct byte_stream *stream);
