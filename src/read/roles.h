/*
 * Which field of an entry is its puzzle, its answer and so on. An entry is a tree node with the
 * fields of one record: a table's row, a JSON object, an XML element, or the grids of one line.
 */
#pragma once

#include "grid/records.h"
#include "read/options.h"
#include "read/tree/path.h"

/* Places are counted in nodes from the entry, so one table's rows share them. 0 is nowhere. */
struct roles {
    uint32_t at[ROLE_NONE];
    uint32_t first_of_ours, last_of_ours; /* in a result of ours, the fields that we wrote */
    bool named;                           /* a name has said for sure which is the puzzle */
};

static inline bool is_ours(const struct roles *roles, uint32_t at)
{
    return roles->first_of_ours <= at && at <= roles->last_of_ours;
}

static inline const struct tree_node *field_for(enum role role, const struct tree_node *entry,
                                                const struct roles *roles)
{
    return roles->at[role] ? entry + roles->at[role] : NULL;
}

/* In any letter case. A role whose column the options name has no other name. */
enum role role_of_name(struct span name, const struct read_options *options);
/* By names alone, at any depth, the shallowest first. */
struct roles roles_by_name(const struct tree_node *entry, const struct read_options *options);
/* Where no name tells, the first grid with blanks is the puzzle, and another grid the reference. */
struct roles roles_of(const struct tree_node *entry, const struct read_options *options,
                      struct records *records);

/* As against "auto", "all" and none. */
static inline bool lists_kept_columns(const struct read_options *options)
{
    const char *setting = options->keep_columns;
    return *setting && strcmp(setting, "auto") != 0 && strcmp(setting, "all") != 0;
}

/* Takes a name off the setting keep_columns. After the last, rest->data is NULL. */
static inline struct span next_kept_name(struct span *rest)
{
    return span_trim(span_cut(rest, ','), " ");
}
