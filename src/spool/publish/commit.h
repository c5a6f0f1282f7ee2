/* Sync, journal, publish, sync, archive: the steps that make a group of staged results safe. */
#pragma once

#include "spool/claim/claim.h"

/* What the publishers share. */
struct publishing {
    struct layout *layout;
    struct claims *claims;
    atomic_bool durable, keep_inputs;
    _Atomic uint64_t commits;
    _Atomic nanos syncfs_failed;        /* when it last did */
    uint64_t last_number[FOLDER_COUNT]; /* see struct target */
};

/* Takes each claim as far as it can; one that falls short of STAGE_ARCHIVED has its trouble set. */
void commit_group(struct publishing *publishing, struct claim_list *group);
