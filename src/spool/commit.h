/* Sync, journal, publish, sync, archive: the steps that make a group of staged results safe. */
#pragma once

#include <pthread.h>

#include "spool/claim.h"

struct publishing {
    struct layout *layout;
    atomic_bool durable, keep_inputs;
    pthread_mutex_t naming; /* so that two drops of one name are settled one after the other */
};

/* Takes each claim as far as it can; one that falls short of STAGE_ARCHIVED has its trouble set. */
void commit_group(struct publishing *publishing, struct claim_list *group);
