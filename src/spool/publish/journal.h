/*
 * A journal is written after a group of results has been synced, and before any is published. So if
 * it names a staged file that is no longer there, that result has been published. It is not synced
 * itself: losing it in a power cut only means that its inputs are answered again.
 *
 * It is a run of fields, each ending in a NUL:
 *
 *   "work" or "outbox"                                       where the results are staged
 *   folder's id, path, staged name, extension, "done" or "failed"      for each input
 *   "end"
 *
 * An entry whose first byte has been overwritten with "-" is struck out.
 */
#pragma once

#include "spool/claim/claim.h"

struct journal {
    char name[ID_BYTES];
    atomic_uint claims; /* the two publishers may share one from an earlier run */
};

/* Covers the group's claims that are staged and untroubled. Returns 0 or an errno value. */
int journal_write(const struct layout *layout, struct claim_list *group);
/* Deletes the journal along with its last claim; or just forgets it, if not `from_disk`. */
void journal_release(const struct layout *layout, struct claim *claim, bool from_disk);
/* For a claim whose staged result has vanished: its journal must not outlive that. */
int journal_revoke(const struct layout *layout, struct claim *claim);
/* Takes just this claim out of its journal, whose other entries still hold. */
int journal_strike(const struct layout *layout, struct claim *claim);

/* Finds how far an earlier run had got with each claim, and deletes staged files of no use. */
int journal_recover(struct claims *claims);
