/*
 * How a sender speaks to the daemon: by files in a hidden folder of the inbox. That needs no right
 * but the one to drop files, works over a share, and outlasts a restart. The sender makes the
 * folder, and whoever finds it empty removes it.
 *
 *   cancel-INODE            holds a path in the inbox; deleted when that file has left the spool
 *   delayed-INODE           the same, renamed by the daemon: the file has been given up, but some
 *                           trouble keeps its result from the outbox
 *   wait-INODE-MODIFIED     is there before its file is; deleted when the result has been published
 *   receipt-INODE-MODIFIED  "EXIT-STATUS INODE SIZE MODIFIED EXTENSION SUMMARY", of that result;
 *                           written before that, and deleted by the sender
 */
#pragma once

#include "spool/claim/claim.h"

#define TICKET_FOLDER ".sudokud-tickets"

enum ticket_kind { TICKET_CANCEL, TICKET_DELAYED, TICKET_WAIT, TICKET_RECEIPT };

void ticket_name(enum ticket_kind kind, struct stamp input, file_name name);
/* -1 if there are no tickets. */
int tickets_open(const struct layout *layout);

/* These do nothing unless there is such a ticket for the claim. */
void ticket_write_receipt(int tickets, int staging, const struct claim *claim);
void ticket_close(int tickets, enum ticket_kind kind, const struct claim *claim);
/* Tells whoever has cancelled a claim that is in trouble not to wait for it. */
void ticket_answer_early(const struct layout *layout, const struct claim *claim);

struct cancel_ticket {
    const char *path;
    uint64_t inode;
    nanos posted; /* by the file system's clock */
};

/* Has the file cancelled. Returns false if it is no longer in the spool. */
typedef bool cancel_function(void *context, const struct cancel_ticket *ticket);
/* Passes on each cancel ticket; and if `sweep`, deletes receipts that nobody has come for. */
void tickets_read(const struct layout *layout, bool sweep, cancel_function *cancel, void *context);
