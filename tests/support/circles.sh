#!/bin/sh
# circles.sh OBJECT...: fails, and names the files, if their calls of each other make a circle.
# Only code that refers to a function counts, so a table of tasks or formats is no circle.
set -eu
calls=$(
    {
        nm -A --defined-only --extern-only "$@"
        objdump -r "$@"
    } | awk '
        $2 == "T" { sub(/:.*/, "", $1); home[$3] = $1 }
        /file format/ { file = $1; sub(/:$/, "", file) }
        /^RELOCATION RECORDS/ { in_code = $4 ~ /^\[\.text/ }
        in_code && $2 ~ /^R_/ { sub(/[-+]0x.*/, "", $3); if ($3 in home) print file, home[$3] }'
)
[ -n "$calls" ] || { echo "$0: found no calls at all" >&2; exit 1; }
echo "$calls" | sort -u | tsort >/dev/null
