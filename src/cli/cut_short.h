/* Telling whether a file's sender is likely to add to it, before the daemon takes it. */
#pragma once

#include "read/options.h"

/*
 * True if the file ends before its first record, or in the middle of one. The daemon's loop waits
 * for the answer, so it is false for what would take long to read: a large file, or any but text.
 */
bool file_is_cut_short(int fd, uint64_t size, const struct read_options *options);
