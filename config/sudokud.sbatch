#!/usr/bin/env bash
#SBATCH --job-name=sudokud
#
# Spreads one file over a Slurm job array, and joins the results.
#
#   sudokud.sbatch SHARDS INPUT OUTPUT [COMMAND [FLAG...]]
#   sudokud.sbatch 16 puzzles.txt solutions.csv solve --format csv
#
# Run it on a login node: it submits itself, waits, and joins. If a task fails it says which and
# exits with 2; run it again, and only what is missing is done. Parts and logs are kept in
# OUTPUT.parts, which every node must be able to reach. Variables such as SBATCH_PARTITION and
# SBATCH_TIMELIMIT apply as usual; SUDOKUD names the program, and CPUS the processors for each task.
set -euo pipefail

fail() {
    echo "sudokud.sbatch: $*" >&2
    exit 2
}

[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || fail 'usage: sudokud.sbatch SHARDS INPUT OUTPUT [COMMAND [FLAG...]]'
shards=$1 input=$2 output=$3
parts=$output.parts
command=("${@:4}")
((${#command[@]})) || command=(solve)

# A part gets its name only when it is whole.
run_shard() {
    local part=$parts/$1 status=0
    mkdir -p "$parts"
    "${SUDOKUD:-sudokud}" "${command[@]}" --shard "$1/$shards" -o "$part.tmp" -- "$input" 2>"$part.err" || status=$?
    cat "$part.err" >&2
    # Status 2 may mean no more than a bad record; the totals are then the last thing said.
    ((status < 2)) || { ((status == 2)) && tail -n 1 "$part.err" | grep -qE '^sudokud: [0-9]+ puzzles?: '; } || exit "$status"
    echo "$status" >"$part.status"
    sync "$part.tmp"
    mv "$part.tmp" "$part"
}

missing_shards() {
    for ((k = 1; k <= shards; k++)); do
        [[ -e $parts/$k ]] || echo "$k"
    done | paste -sd,
}

# Keeps one CSV header. For line and grid, adds up the summaries and takes the longest time.
join_parts() {
    for ((k = 1; k <= shards; k++)); do
        printf '%s\0' "$parts/$k"
    done | xargs -0 cat -- | awk '
        NR == 1 && /^index,line,/ { header = $0; print; next }
        header != "" { if ($0 != header) print; next }
        /^(# )?Summary: / {
            summed = 1
            for (i = 1; i < NF; i++)
                if ($i ~ /^[0-9]+$/) { name = $(i + 1); gsub(/s?:|,|s$/, "", name); count[name] += $i }
            next
        }
        /^(# )?Time: / { timed = 1; mark = /^#/ ? "# " : ""; if ($(NF - 1) + 0 > time) time = $(NF - 1) + 0; next }
        { print }
        END {
            if (summed) {
                printf "%sSummary: %.0f puzzle%s", mark, count["puzzle"], count["puzzle"] == 1 ? "" : "s"
                n = split("unique multiple solved unsolvable valid complete correct wrong invalid timeout error", names)
                for (i = 1; i <= n; i++)
                    if (count[names[i]]) printf "%s %.0f %s", listed++ ? "," : ":", count[names[i]], names[i]
                print ""
            }
            if (timed) printf "%sTime: %.6f s\n", mark, time
        }'
}

if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
    run_shard "$SLURM_ARRAY_TASK_ID"
    exit
fi

[[ -f $input ]] || fail "$input is not a file"
[[ " ${command[*]} " != *[\ =]@(html|svg|png|pdf)\ * ]] || fail 'pictures cannot be joined'
mkdir -p "$parts"
task="$shards $(stat -Lc '%s %y' -- "$input") ${command[*]}"
[[ -e $parts/task ]] || echo "$task" >"$parts/task"
[[ $(<"$parts/task") == "$task" ]] || fail "$parts is from another input or command; delete it to start afresh"

missing=$(missing_shards)
if [[ -n $missing ]]; then
    echo "sudokud.sbatch: running shards $missing of $shards" >&2
    # Whether a task has failed is judged by its part, below.
    sbatch --wait --array="$missing" --cpus-per-task="${CPUS:-1}" --output="$parts/%a.log" "$0" "$@" >&2 || true
    missing=$(missing_shards)
    [[ -z $missing ]] || fail "shards $missing failed; see the logs in $parts, and run this again"
fi

join_parts >"$output.tmp"
mv -- "$output.tmp" "$output"
status=$(sort -n -- "$parts"/*.status | tail -n 1)
rm -r -- "$parts"
exit "$status"
