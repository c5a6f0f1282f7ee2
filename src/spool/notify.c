#include "spool/notify.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "base/log.h"

void notify(const char *format, ...)
{
    char state[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(state, sizeof state, format, arguments);
    va_end(arguments);
    const int error = sd_notify(0, state);
    if (error < 0)
        say(LOG_DEBUG, "cannot notify systemd: %s", strerror(-error));
}

nanos notify_watchdog_period(void)
{
    uint64_t microseconds;
    return sd_watchdog_enabled(0, &microseconds) > 0 ? (nanos)microseconds * MICROSECOND / 3
                                                     : FOREVER;
}
