/* From text in any encoding to UTF-8, through iconv. */
#pragma once

#include "read/input/stream.h"

bool encoding_is_known(const char *name);
/*
 * Decodes the bytes that have been `taken` from the stream, and then the rest. With no encoding,
 * it is named from their first line that is not ASCII. A byte that makes no sense becomes
 * U+FFFD and its value in hex. Returns NULL, with the fault set, if it cannot.
 */
struct byte_stream *decoder_open(struct byte_stream *encoded, const char *encoding,
                                 struct span taken);
void decoder_close(struct byte_stream *stream);
