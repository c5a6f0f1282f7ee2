/*
 * Moves results into the outbox and inputs into the archive, so that the plain name is always the
 * newest drop's. When a drop is published before an older one of its path, it leaves a marker
 * beside that one, which then takes a numbered name.
 */
#pragma once

#include "spool/claim/claim.h"

/* One commit's view of a folder that it moves files into. */
struct target {
    struct claims *claims;
    uint64_t commit;
    int folder;
    uint64_t *last_number; /* see rename_to_numbered(); guarded by claims.naming */
};

/* Both return 0 or an errno value. */
int place_result(const struct target *outbox, int staging, struct claim *claim);
int place_input(const struct target *archive, const struct parent *from, struct claim *claim);
