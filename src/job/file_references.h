#pragma once

#include "job/references.h"
#include "read/reader.h"

/*
 * `paths` has a newline after each. A bad record fails the job, since what it stood for would be
 * missed. NULL if memory has run out.
 */
struct references *file_references_create(const char *paths, const struct read_options *options);
