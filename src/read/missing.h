/* The errors for a column that a setting names, and that the input lacks. */
#pragma once

#include "read/roles.h"

/* The first role whose column the options name in vain, or ROLE_NONE. */
enum role missing_role(const struct roles *roles, const struct read_options *options);
/* Says that, and lists the entry's names. The entry may be NULL. */
void reject_missing_role(struct record *record, enum role role, const struct tree_node *entry,
                         const struct read_options *options);
/* Ends the message with the names of the entry's fields. */
void add_names_to_message(struct record *record, const struct tree_node *entry);
