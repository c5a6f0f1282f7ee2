/* What the name of a column, or a JSON key, says of its contents. */
#pragma once

#include "grid/records.h"
#include "read/options.h"

struct meaning {
    enum role role;
    uint8_t rank;  /* of two names for one role, that of the lower rank wins */
    bool doubtful; /* the name is as likely to stand over something else, or to be a title */
};

/* Any letter case will do. A role whose column the options name has no other name. */
struct meaning meaning_of(struct span name, const struct read_options *options);

/* The setting that names a role's column. */
const char *role_setting(enum role role);
/* The first role whose column the options name, though `present` lacks its bit; or ROLE_NONE. */
enum role missing_role(const struct read_options *options, unsigned present);

static inline bool keeps_all_columns(const struct read_options *options)
{
    return strcmp(options->keep_columns, "all") == 0;
}

/* Takes a name off the setting keep_columns. After the last, rest->data is NULL. */
static inline struct span next_kept_name(struct span *rest)
{
    return span_trim(span_cut(rest, ','), " ");
}

/* Adds to a list for reject_missing(). */
void list_name(struct text *list, struct span name);
/* Says that a setting names a column that the input lacks, and lists those that it has. */
void reject_missing(struct record *record, const char *setting, struct span name,
                    struct text *list);
