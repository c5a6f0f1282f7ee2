/* Messages on standard error, for the command and the daemon. The library never prints. */
#pragma once

#include <syslog.h> /* the levels */

#include "base/macros.h"

/* Writes one line, with control characters escaped; under journald it carries its level. */
void say(int level, const char *format, ...) PRINTF_LIKE(2, 3);
