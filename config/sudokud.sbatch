#!/usr/bin/env bash
#SBATCH --job-name=sudokud
#
# Spreads one file over a Slurm job array, and joins the results into those of a single run.
#
#   sudokud.sbatch SHARDS INPUT OUTPUT [COMMAND [FLAG...]]
#   sudokud.sbatch 16 puzzles.txt solutions.csv.gz solve --timeout 5m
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
shards=$1 input=$2 output=$3 command=${4:-solve} flags=("${@:5}")
program=${SUDOKUD:-sudokud}
parts=$output.parts

# A part has the output's own ending, so that sudokud chooses the same format for it.
name=${output##*/}
case ${name,,} in
*.gz) compress=gzip name=${name%.*} ;;
*.zst) compress=zstd name=${name%.*} ;;
*) compress='cat' ;;
esac

# Whatever a result depends on. The parts of two runs are joined only if this is the same.
describe_run() {
    echo "$shards $command $(stat -Lc '%s %y' -- "$input") $(realpath -- "$input")"
    "$program" --version | cut -d' ' -f1,2
    "$program" config "${flags[@]}" | grep -vE '^(threads|kernel) '
}

# sudokud makes the file only if the run reaches its end, whatever the exit status.
run_shard() {
    local part=$parts/$1 seed=() status=0
    [[ $(describe_run) == "$(<"$parts/run")" ]] || fail 'the input or the settings have changed'
    [[ ! -s $parts/seed ]] || seed=(--seed "$(<"$parts/seed")")
    rm -f -- "$part.$name"
    "$program" "$command" "${flags[@]}" "${seed[@]}" --shard "$1/$shards" -o "$part.$name" -- "$input" || status=$?
    [[ -e $part.$name && $status -le 2 ]] || fail "shard $1 ended with status $status"
    echo "$status" >"$part.status"
    sync -- "$part.$name" "$part.status"
    mv -- "$part.$name" "$part"
}

refuse() {
    rm -f -- "$parts/trial" "$parts/trial.$name" "$parts/trial.log"
    rmdir --ignore-fail-on-non-empty -- "$parts"
    fail "$*"
}

# A trial on one puzzle shows a usage error, the format, and the seed that every shard must share.
refuse_unless_joinable() {
    local task=$command trial=$parts/trial.$name
    rm -f -- "$trial"
    echo 1234341221434321 >"$parts/trial"
    "$program" "$command" "${flags[@]}" --shard 1/1 -o "$trial" -- "$parts/trial" 2>"$parts/trial.log" || true
    [[ -e $trial ]] || refuse "$(<"$parts/trial.log")"
    "$program" config "${flags[@]}" >"$parts/trial" || refuse 'give only settings as flags'
    [[ $task != solve ]] || task=$(sed -n 's/^task = "\(.*\)";.*/\1/p' "$parts/trial")
    [[ $task != dedupe && $task != compare ]] || refuse "$task must see the whole file; run it on one machine"
    case $(head -c 6 -- "$trial" | tr -d '\0') in
    'index,' | '{"inde') ;;
    '['* | '<'* | %PDF* | *PNG* | PK*) refuse 'that format cannot be joined; use csv, jsonl, line or grid' ;;
    *) [[ $task != check ]] || refuse "check's mean accuracy cannot be joined; use csv or jsonl" ;;
    esac
}

missing_shards() {
    for ((k = 1; k <= shards; k++)); do
        [[ -e $parts/$k ]] || echo "$k"
    done | paste -sd,
}

# Keeps one CSV header. For line and grid, adds up the summaries and takes the longest time.
join_parts() {
    awk -v shards="$shards" '
        BEGIN { for (ARGC = 1; ARGC <= shards; ARGC++) ARGV[ARGC] = ARGC }
        FNR == 1 { csv = in_header = /^index,line,/; quotes = 0 }
        in_header { if (NR == FNR) print; quotes += gsub(/"/, ""); in_header = quotes % 2; next }
        csv { print; next }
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
                n = split("unique multiple solved unsolvable valid complete partial invalid timeout error", names)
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
[[ ! -e $output || -f $output ]] || fail "$output is not a file"
for word in "$input" "${flags[@]}"; do
    [[ ! $output -ef $word && ! $output -ef ${word#*=} && ! $output -ef ${word#-c} ]] || fail "$output is both an input and the output"
done
command -v "$compress" >/dev/null || fail "$compress is not installed"
[[ ! -d $parts || -e $parts/run || -z $(ls -A -- "$parts") ]] || fail "$parts is in the way"
mkdir -p -- "$parts"
refuse_unless_joinable
if [[ ! -e $parts/run ]]; then
    sed -n 's/.*the seed is //p' "$parts/trial.log" >"$parts/seed"
    describe_run >"$parts/run"
fi
[[ $(describe_run) == "$(<"$parts/run")" ]] || fail "$parts is from another input or other settings; delete it to start afresh"
[[ ! -s $parts/seed ]] || echo "sudokud.sbatch: the seed is $(<"$parts/seed")" >&2

missing=$(missing_shards)
if [[ -n $missing ]]; then
    echo "sudokud.sbatch: running shards $missing of $shards" >&2
    # Whether a task has failed is judged by its part, below.
    sbatch --wait --array="$missing" --cpus-per-task="${CPUS:-1}" --output="$parts/%a.log" "$0" "$@" >&2 || true
    missing=$(missing_shards)
    [[ -z $missing ]] || fail "shards $missing failed; see the logs in $parts, and run this again"
fi

# As in a single run, an old file keeps its mode, and a symbolic link is followed.
model=$parts/1
[[ ! -e $output ]] || model=$output
install -m "$(stat -Lc %a -- "$model")" /dev/null "$parts/joined"
(cd -- "$parts" && join_parts) | "$compress" >"$parts/joined" || fail 'the parts could not be joined'
mv -- "$parts/joined" "$(realpath -- "$output")"
status=$(sort -n -- "$parts"/*.status | tail -n 1)
rm -r -- "$parts"
exit "$status"
