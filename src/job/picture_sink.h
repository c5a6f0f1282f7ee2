/* Results as a picture, which is made whole once every record is known. */
#pragma once

#include "job/destination.h"
#include "job/sink.h"
#include "write/format.h"

/* The report's options are copied, and the descriptor stays open. NULL if memory has run out. */
struct sink *picture_sink_create(struct destination output, const struct report *report);
