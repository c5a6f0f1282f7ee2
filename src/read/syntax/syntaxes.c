#include "read/syntax/syntax.h"

const struct syntax *const inner_syntaxes[] = {
    &xml_syntax, &progress_syntax, &brackets_syntax, &table_syntax, NULL,
};
