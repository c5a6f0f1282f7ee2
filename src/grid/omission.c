#include "grid/omission.h"

#include <stdarg.h>
#include <stdio.h>

#define NOT_APPLIED "not applied: "

void record_omit(struct record *record, struct records *records, enum omission_kind kind,
                 const char *format, ...)
{
    struct omission *omitted = (struct omission *)record->origin.omitted; /* made here, below */
    if (!omitted) {
        if (!(record->origin.omitted = omitted = records_take(records, sizeof *omitted)))
            return;
        *omitted = (struct omission){0};
    }
    omitted->kind = MAX(omitted->kind, kind);

    char name[sizeof omitted->names];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    const size_t used = strlen(omitted->names);
    if (!strstr(omitted->names, name) && used + strlen(", ") + strlen(name) < sizeof omitted->names)
        stpcpy(stpcpy(omitted->names + used, used ? ", " : ""), name);
}

void record_qualify(struct record *record)
{
    struct result *result = &record->result;
    if (!record->origin.omitted || result->qualified || result->status == STATUS_ERROR)
        return;
    result->qualified = true;
    const char *names = record->origin.omitted->names, *cause = result->message;
    if (result->holds_anyway || (omits_only_prose(record) && result->status == STATUS_UNIQUE)) {
        record_explain(record, "%s%s" NOT_APPLIED "%s", cause ? cause : "", cause ? "; " : "",
                       names);
        return;
    }
    record_explain(record, NOT_APPLIED "%s; the other rules give %s%s%s", names,
                   status_names[result->status].text, cause ? ": " : "", cause ? cause : "");
    result->status = STATUS_PARTIAL;
}
