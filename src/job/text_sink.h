/* Results as text, written to a descriptor as they come. */
#pragma once

#include "job/destination.h"
#include "job/sink.h"
#include "write/format.h"

/*
 * The report's options are copied, and its format and outline are settled later. The descriptor
 * stays open, and must stand at the checkpoint's `output_bytes`. With `lists`, every solution is
 * written, in the line format. NULL if memory has run out.
 */
struct sink *text_sink_create(struct destination output, const struct report *report, bool lists,
                              const struct checkpoint *resume);
