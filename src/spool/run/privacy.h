/* A result is no more readable than its input. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* False if anyone may read the input, so that its result needs no care. */
static inline bool needs_privacy(const struct stat *input)
{
    return (input->st_mode & (S_IRGRP | S_IROTH)) != (S_IRGRP | S_IROTH);
}

/*
 * Opens a result that was made with mode 0600 to those who may read the input, as far as the umask
 * and the daemon's rights allow. Returns true if that is fewer than the umask alone would give.
 */
bool share_like_input(int result, int input, const struct stat *input_status, mode_t umask);
