/*
 * A checkpoint says how much of a staged result is safe, and how its job can go on from there. It
 * has the staged result's name, and is written only after that result has been synced.
 *
 *   bytes
 *   8      the id of the claim's folder
 *   8, 8   the input's size, and the time of its last change in nanoseconds
 *   8      the fingerprint of the treatment
 *   8, 8   items done, and bytes of the result
 *   1024   the service's own state
 *   rest   the input's path, and a NUL
 *
 * Numbers are in the machine's byte order. On another machine they match no claim, and so the job
 * starts again, as it does whenever anything here disagrees with what is found.
 */
#pragma once

#include "spool/claim/claim.h"

/* Returns 0 or an errno value. Any thread may call it while the claim's job runs. */
int checkpoint_write(const struct layout *layout, const struct claim *claim, uint64_t fingerprint,
                     const struct resume_point *point);
/* False unless it is whole, and was made for this very input under this fingerprint. */
bool checkpoint_read(const struct layout *layout, const struct claim *claim, uint64_t fingerprint,
                     struct resume_point *point);
void checkpoint_delete(const struct layout *layout, struct claim *claim);
/* After the journals: gives each checkpoint to its claim, or deletes it. Returns an errno value. */
int checkpoints_recover(struct claims *claims);
