/* Asking the daemon to give up a file. */
#pragma once

#include "spool/client/sender.h"

enum cancel_outcome {
    CANCEL_DONE,     /* it is in failed/ */
    CANCEL_PENDING,  /* the request stands, and the daemon has yet to act on it */
    CANCEL_DELAYED,  /* it has been given up, but trouble keeps it from failed/ for now */
    CANCEL_TOO_LATE, /* it has been answered */
    CANCEL_NOT_FOUND,
    CANCEL_FAILED, /* errno says why */
};

/* Cancels every waiting or running drop of a path in the inbox, and waits a while for that. */
enum cancel_outcome cancel_path(const struct sender *sender, const char *path);
