#include "write/xlsx/sheet_names.h"

#include <locale.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

#include "base/escape.h"

struct taken_name {
    wchar_t lowered[LONGEST_SHEET_NAME + 1]; /* since Excel ignores letter case */
    unsigned copies;                         /* the last number that was tried after it */
};

static int compare_names(const void *a, const void *b)
{
    return wcscmp(((const struct taken_name *)a)->lowered, ((const struct taken_name *)b)->lowered);
}

static bool is_forbidden(uint32_t code)
{
    return code < ' ' || code == 0xfffe || code == 0xffff ||
           (code < 0x80 && is_one_of((char)code, "[]:*?/\\"));
}

/* "Monday", or for a later copy "Monday (2)". */
static void spell(struct span wanted, unsigned copy, struct text *out)
{
    char suffix[16] = "";
    if (copy > 1)
        (void)snprintf(suffix, sizeof suffix, " (%u)", copy);
    out->length = 0;
    for (size_t units = strlen(suffix); wanted.length;) {
        const uint32_t code = utf8_next(&wanted);
        if ((units += code > 0xffff ? 2 : 1) > LONGEST_SHEET_NAME)
            break;
        utf8_add(out, is_forbidden(code) || (code == '\'' && !out->length) ? '_' : code);
    }
    if (span_ends(text_span(out), "'"))
        out->data[out->length - 1] = '_';
    text_add(out, suffix);
}

/* The tree's entry for the name, with `copies` of 0 if it is new. NULL if memory has run out. */
static struct taken_name *look_up(struct sheet_names *names, struct span name)
{
    struct taken_name *key = calloc(1, sizeof *key);
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    for (size_t i = 0; key && name.length; i++) {
        const wint_t code = utf8_next(&name);
        key->lowered[i] = (wchar_t)(unicode ? towlower_l(code, unicode) : towlower(code));
    }
    if (unicode)
        freelocale(unicode);
    struct taken_name **found = key ? tsearch(key, &names->taken, compare_names) : NULL;
    if (!found || *found != key)
        free(key);
    return found ? *found : NULL;
}

bool sheet_names_add(struct sheet_names *names, struct span wanted)
{
    if (span_is(wanted, "History")) /* Excel keeps this one for itself */
        wanted = span_of("History_");
    struct text name = {0};
    spell(wanted, 1, &name);
    struct taken_name *const first = look_up(names, text_span(&name)), *entry = first;
    while (entry && entry->copies && !name.failed) {
        spell(wanted, ++first->copies, &name);
        entry = look_up(names, text_span(&name));
    }
    if (entry)
        entry->copies = 1;
    (void)snprintf(names->last, sizeof names->last, "%s", text_string(&name));
    const bool good = entry && !name.failed;
    text_free(&name);
    return good;
}

void sheet_names_free(struct sheet_names *names)
{
    tdestroy(names->taken, free);
}
