#include "read/single.h"

#include "read/value.h"

void read_one_puzzle(struct span text, const struct read_options *options, struct records *out)
{
    text = records_keep(out, span_trim(text, " \t\r\n"));
    struct record *record = records_add(out, 0, FORM_LINE);
    value_to_puzzle(text.data ? text : span_of(""), options->box, record, out);
}
