#include "read/detect.h"

extern const struct syntax picture_syntax;

const struct syntax *const syntaxes[] = {
    &picture_syntax,
    &sheet_syntax,
    NULL,
};

bool detect_syntax(const struct head *head, const struct syntax **found)
{
    for (const struct syntax *const *syntax = syntaxes; (*found = *syntax); syntax++) {
        const enum verdict verdict =
            (*syntax)->media >> head->medium & 1 ? (*syntax)->recognises(head) : VERDICT_NO;
        if (verdict != VERDICT_NO)
            return verdict == VERDICT_YES;
    }
    return true;
}
