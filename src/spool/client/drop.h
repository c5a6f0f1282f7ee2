/* Dropping a file safely, and finding the result of that very drop. */
#pragma once

#include "spool/client/sender.h"

struct drop {
    char path[PATH_MAX + NAME_MAX]; /* within the inbox */
    struct stamp stamp;
    /* Set by drop_await(). */
    uint8_t exit_status;
    char extension[sizeof((struct reply){0}.extension)]; /* of the result */
    struct text summary;
};

/* Up to the end of `from`. Returns 0 or an errno value. */
int copy_contents(int from, int to);
/*
 * Copies `input` to that path in the inbox, whole and synced. It replaces nothing: if the name
 * stays taken, the copy gets a number. Returns 0 or an errno value.
 */
int drop_file(const struct sender *sender, int input, const char *path, bool will_wait,
              struct drop *drop);
/* Waits for the result, and opens it. -1, having said why, on failure. */
int drop_await(const struct sender *sender, struct drop *drop);
/* For every drop that was made with `will_wait`. */
void drop_forget(const struct sender *sender, struct drop *drop);
