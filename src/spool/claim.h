/* A file that has been taken out of the inbox, from then until its input is archived. */
#pragma once

#include <sys/queue.h>

#include "spool/gate.h"
#include "spool/tree.h"

enum { ID_BYTES = 17 };

/* A folder under .work/claims. Files taken together share one, since making it costs more than a
 * rename. */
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

struct trouble {
    int error; /* an errno value, or 0 */
    const char *doing;
};

struct claim {
    TAILQ_ENTRY(claim) link; /* in the one list of whoever is working on it */
    TAILQ_ENTRY(claim) link_of_all;
    struct claim_folder *folder;
    uint64_t hash, size;   /* of the path; of the input */
    atomic_bool contested; /* another claim has had the same path */
    enum stage stage;
    char staged[ID_BYTES];
    struct reply reply;
    struct journal *journal;
    bool recovered;    /* from an earlier run, in which a rival may have superseded it */
    bool tried;        /* in this run */
    bool bulky;        /* its input or its result is large */
    file_name *result; /* set if it was published under a numbered name */

    struct trouble trouble;
    unsigned failures;
    nanos retry_at;

    struct request request;
    struct mailbox *reply_to;
    void *work;
    nanos started;
    unsigned slot; /* among those running */
    char path[];
};

TAILQ_HEAD(claim_list, claim);

/* Every claim of the spool, oldest first. For the daemon's main thread alone. */
struct claims {
    const struct layout *layout;
    struct claim_list all;
    size_t count;
    uint64_t last_id;
    struct claim_folder *filling;
    int filling_fd;
    uint16_t by_hash[1 << 16]; /* how many have a hash that ends so */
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

size_t claim_list_length(const struct claim_list *list);
void id_to_name(uint64_t id, char name[ID_BYTES]);
bool id_from_name(const char *name, uint64_t *id);
/* Opens the folder in .work that holds the input. */
int claim_open_parent(const struct layout *layout, uint64_t folder, const char *path,
                      struct parent *parent);
