/* A setting is declared once, in a row that yields its flag, its key, its check and its help. */
#pragma once

#include "base/text.h"

enum setting_scope {
    SCOPE_GLOBAL,
    SCOPE_PROFILE, /* a profile may set it too */
};

/* Its value is plain data, at `offset` in the struct of all settings. */
struct setting {
    const char *name; /* the key; the flag has - for _ */
    size_t offset, size;
    const struct setting_type *type;
    enum setting_scope scope;
    unsigned group; /* for the table's owner to say which commands it acts on */
    const char *initial, *help;
    uint64_t least, most;
    const char *unlimited; /* the word that stands for `most`, if there is one */
    const void *choices;
};

/* How a value stands in a configuration file. */
enum literal {
    LITERAL_STRING,
    LITERAL_BOOL,
    LITERAL_NUMBER, /* or a string, if a word or past 32 bits; a fraction too, if `most` is 0 */
    LITERAL_LIST,   /* of strings; as text, each has a newline after it */
};

struct setting_type {
    const char *placeholder; /* in --help */
    enum literal literal;
    bool lists_choices; /* so --help shows its description */
    bool (*parse)(const struct setting *setting, const char *text, void *value);
    /* As the text that `parse` takes. */
    void (*show)(const struct setting *setting, const void *value, struct text *out);
    /* What it takes, as in "a time from 1ms to 24h". */
    void (*describe)(const struct setting *setting, struct text *out);
};

extern const struct setting_type type_switch, /* a bool */
    type_number,                              /* a uint64_t from `least` to `most` */
    type_size,                                /* the same, in bytes */
    type_duration,                            /* the same, in nanoseconds */
    type_path,                                /* a char array, with at least `least` characters */
    type_text,                                /* the same */
    type_list,   /* a char array, with a newline after each item; its flag may be repeated */
    type_choice, /* an enum; `choices` has its names, and then a NULL */
    type_row;    /* one of `choices`: pointers to structs that start with a name, then a NULL */

/* Finds the text among names that end with a NULL. */
bool choice_parse(const char *const *choices, const char *text, unsigned *choice);
/* Takes true and false, and also yes, no, on, off, 1 and 0. */
bool switch_parse(const char *text, bool *on);
/* Adds "--max-solutions" for "max_solutions". */
void flag_of_setting(const struct setting *setting, struct text *out);
