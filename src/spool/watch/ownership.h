/*
 * One inbox has one daemon, whichever spools they serve. The daemon marks its inbox with a lock on
 * the folder itself, which leaves no file there and ends with the process. Where the file system
 * has no such locks, every folder looks free.
 */
#pragma once

#include <stdbool.h>

/* False if another daemon has the folder. The mark lasts until the descriptor is closed. */
bool take_ownership(int folder);
/* True if the folder has been marked through any other descriptor. */
bool is_owned_elsewhere(int folder);
