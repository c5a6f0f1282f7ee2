#include "grid/piece.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_failure(enum status status)
{
    return status == STATUS_UNSOLVABLE || status == STATUS_INVALID || status == STATUS_WRONG ||
           status == STATUS_TIMEOUT || status == STATUS_PARTIAL;
}

void tally_count(struct tally *tally, const struct record *records, size_t count, uint64_t limit)
{
    *tally = (struct tally){.records = count};
    tally->ends_mid_record = count && records[count - 1].origin.flaw == FLAW_CUT_SHORT;
    for (const struct record *record = records; record < records + count; record++) {
        const struct result *result = &record->result;
        if (result->status == STATUS_PENDING)
            abort(); /* a task has left a record without a verdict */
        if (result->advisory) {
            tally->records--;
            continue;
        }
        tally->by_status[result->status]++;
        tally->cut_short += result->cut_short;
        if (result->status == STATUS_UNIQUE)
            continue;
        tally->accuracy += result->accuracy;
        tally->failures += is_failure(result->status) || result->falls_short;
        const bool solved = result->status == STATUS_SOLVED || result->status == STATUS_MULTIPLE;
        tally->cut_short += solved && !result->complete && result->solutions < limit;
        if (result->status == STATUS_ERROR && result->message && !*tally->first_error)
            (void)snprintf(tally->first_error, sizeof tally->first_error, "%s", result->message);
    }
}

void tally_add(struct tally *total, const struct tally *later)
{
    total->records += later->records;
    total->ends_mid_record = later->records ? later->ends_mid_record : total->ends_mid_record;
    total->accuracy += later->accuracy;
    total->failures += later->failures;
    total->cut_short += later->cut_short;
    for (size_t status = 0; status < COUNT_OF(total->by_status); status++)
        total->by_status[status] += later->by_status[status];
    if (!*total->first_error)
        memcpy(total->first_error, later->first_error, sizeof total->first_error);
}

void tally_describe(const struct tally *tally, struct text *out)
{
    text_format(out, "%" PRIu64 " puzzle%s", tally->records, tally->records == 1 ? "" : "s");
    char separator = ':';
    for (size_t status = 0; status < COUNT_OF(tally->by_status); status++)
        if (tally->by_status[status]) {
            text_format(out, "%c %" PRIu64 " %s", separator, tally->by_status[status],
                        status_names[status].text);
            separator = ',';
        }
    const uint64_t graded = tally->by_status[STATUS_CORRECT] + tally->by_status[STATUS_WRONG];
    if (graded)
        text_format(out, "; mean accuracy %.*f", ACCURACY_DECIMALS,
                    (double)tally->accuracy / (double)graded / (double)FULL_ACCURACY);
}
