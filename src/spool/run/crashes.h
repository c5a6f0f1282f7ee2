/*
 * Finding the file that keeps crashing the daemon. At a fault, a signal handler adds a line to
 * .work/crashes: the claim that was running, as ID-HASH, if it was alone; otherwise "-". Being
 * killed adds nothing, so nothing is blamed for it.
 */
#pragma once

#include "spool/claim/claim.h"

struct crashes {
    struct text lines; /* as the last run left them */
    unsigned count;
};

/* Reads the file, and sets the whole process's handlers. Returns 0 or an errno value. */
int crashes_open(struct crashes *crashes, const struct layout *layout);
void crashes_close(struct crashes *crashes);
/* Says which claim is running alone; NULL if none is, or several are. */
void crashes_watch(const struct claim *alone);
/* How often the claim has crashed the daemon by itself. */
unsigned crashes_strikes(const struct crashes *crashes, const struct claim *claim);
/* For when no claim that saw a crash is left. */
void crashes_forget(struct crashes *crashes);
