/* .work/version: the number of the layout, and the spool's random id, each on a line. */
#pragma once

#include <stdbool.h>

enum { SPOOL_ID_BYTES = 17 };

/*
 * Gives the spool's id, and brings an earlier layout up to date. The caller holds the lock. False,
 * having said why, on failure; `path` is that of .work, for such a message.
 */
bool version_open(int work, const char *path, char id[SPOOL_ID_BYTES]);
