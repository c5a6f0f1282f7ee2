/* Talking to systemd. Without it, these do nothing. */
#pragma once

#include "base/clock.h"
#include "base/macros.h"

/* Loads libsystemd, if a service manager is listening. */
void notify_open(void);
void notify(const char *format, ...) PRINTF_LIKE(1, 2);
/* How often to send "WATCHDOG=1"; FOREVER if there is no watchdog. */
nanos notify_watchdog_period(void);
