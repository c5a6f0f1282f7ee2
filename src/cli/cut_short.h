/* Telling whether a file's sender is likely to add to it, before the daemon takes it. */
#pragma once

#include "read/options.h"

/*
 * True if the file ends in the middle of a record. The daemon's loop waits for the answer, so it is
 * false for what would take long to read: a large file, or one that is not text.
 */
bool file_is_cut_short(int fd, uint64_t size, const struct read_options *options);
