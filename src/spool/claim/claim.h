/* A file that has been taken out of the inbox, from then until its input is archived. */
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "spool/disk/stamp.h"
#include "spool/disk/tree.h"
#include "spool/watch/gate.h"

enum { ID_BYTES = 17, CLAIM_BUCKETS = 1 << 14 };

/* Under .work/claims. Files taken together share one, since making it costs more than a rename. */
struct claim_folder {
    uint64_t id;
    unsigned claims;
};

/* How far the result has come. Each stage begins with the step that is tried again on failure. */
enum stage {
    STAGE_CLAIMED,
    STAGE_STAGED,    /* it is whole */
    STAGE_JOURNALED, /* it is safe, and a journal says so */
    STAGE_PUBLISHED,
    STAGE_ARCHIVED,
};

/* The error of a claim whose sender has not finished with it after all. That is nobody's fault. */
#define STILL_BEING_WRITTEN ETXTBSY

struct trouble {
    int error; /* an errno value, or 0 */
    const char *doing;
};

TAILQ_HEAD(claim_list, claim);

struct claim {
    /* For the one thread that is working on it. */
    TAILQ_ENTRY(claim) link;
    enum stage stage;
    struct trouble trouble;
    struct stamp input;    /* as it was when its job began */
    nanos started;         /* that job */
    char staged[ID_BYTES]; /* the name of its result, and of its checkpoint */
    bool has_checkpoint;
    bool refused;    /* its result does not come from its contents */
    bool bulky;      /* its input or its result is large */
    bool is_private; /* fewer may read its result than may read the status */
    struct reply reply;
    struct journal *journal;
    uint32_t journal_offset; /* of its entry */
    char *numbered_result;   /* set if it was not published under the plain name */

    /* For the main thread. */
    TAILQ_ENTRY(claim) link_of_all;
    LIST_ENTRY(claim) link_by_hash;
    struct claim_list *queue; /* the one in which it waits to run, if any */
    struct attempt *attempt;
    uint8_t tier, places;
    enum weight weight;    /* as far as an attempt has shown it */
    bool tried, announced; /* since the daemon's start */
    atomic_bool cancelled; /* a publisher reads it too */
    unsigned failures, postponements;
    nanos retry_at;

    /* Guarded by claims.naming, if the path has other claims. */
    struct claim *older, *newer; /* drops of the same path */
    bool superseded, archived;
    uint64_t published_in; /* the number of that commit */

    /* These never change. */
    struct claim_folder *folder;
    uint64_t hash, inode; /* of the path; of the input */
    nanos arrived;        /* in the inbox, by the file system's clock */
    bool recovered;       /* from before the daemon's start */
    const char *path;     /* within the inbox; it is the end of `location` */
    char location[];      /* within .work/claims */
};

/* Every claim of the spool, oldest first. For the main thread alone, but for `naming`. */
struct claims {
    const struct layout *layout;
    pthread_mutex_t naming; /* so that two drops of one path are settled one after the other */
    struct claim_list all;
    size_t count;
    uint64_t last_id;
    struct claim_folder *filling;
    int filling_fd;
    LIST_HEAD(, claim) by_hash[CLAIM_BUCKETS]; /* the newest of each path */
};

void claims_init(struct claims *claims, const struct layout *layout);
/* Forgets them; they stay on disk. */
void claims_free(struct claims *claims);
/* Finds those that an earlier run has left. Returns 0 or an errno value. */
int claims_load(struct claims *claims);
/* Moves a file into .work. Returns 0 or an errno value; ENOENT if it has gone or changed. */
int claims_take(struct claims *claims, const struct arrival *arrival, struct claim **taken);
/* Call after a run of claims_take(). */
void claims_close_folder(struct claims *claims);
/* For a claim that has been archived. */
void claims_remove(struct claims *claims, struct claim *claim);
/* A name that this spool has never used. */
uint64_t claims_new_id(struct claims *claims);
/* These give NULL if there is none. */
struct claim *claims_newest(const struct claims *claims, const char *path);
struct claim *claims_find(const struct claims *claims, uint64_t folder, const char *path);

size_t claim_list_length(const struct claim_list *list);
void id_to_name(uint64_t id, char name[ID_BYTES]);
bool id_from_name(const char *name, uint64_t *id);
/* Gives a folder and a name by which the input can be reached. */
int claim_open_parent(const struct layout *layout, const struct claim *claim,
                      struct parent *parent);
/*
 * Returns 0 or an errno value: ENXIO if the input is not a regular file, or STILL_BEING_WRITTEN.
 * The caller closes `fd` in any case.
 */
int claim_open_input(const struct layout *layout, const struct claim *claim, int *fd,
                     struct stat *status);
