/*
 * Folders that must not lie in one another. Results or archives under the inbox would be taken for
 * new drops without end, and so would those that are mirrored into an inbox under their own folder.
 * What is under .work may be deleted.
 */
#pragma once

#include "spool/disk/layout.h"

/* The folders must exist. False, having said why, if they cannot work. */
bool folders_lie_apart(const struct layout *layout);
