#include "spool/status/notify.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "base/loader.h"
#include "base/log.h"

#define SYSTEMD_FUNCTIONS(F) F(sd_notify) F(sd_watchdog_enabled)
DEFINE_LIBRARY(systemd, "libsystemd.so.0", SYSTEMD_FUNCTIONS);

static bool listening;

void notify_open(void)
{
    if (!getenv("NOTIFY_SOCKET"))
        return;
    const char *failure = library_load(&systemd_library);
    if (failure)
        say(LOG_WARNING, "cannot notify systemd: %s", failure);
    listening = !failure;
}

void notify(const char *format, ...)
{
    if (!listening)
        return;
    char state[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(state, sizeof state, format, arguments);
    va_end(arguments);
    const int error = systemd.sd_notify(0, state);
    if (error < 0)
        say(LOG_DEBUG, "cannot notify systemd: %s", strerror(-error));
}

nanos notify_watchdog_period(void)
{
    uint64_t microseconds;
    return listening && systemd.sd_watchdog_enabled(0, &microseconds) > 0
               ? (nanos)microseconds * MICROSECOND / 3
               : FOREVER;
}
