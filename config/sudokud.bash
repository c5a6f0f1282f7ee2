# shellcheck shell=bash
# Completion for sudokud(1). The tests keep these lists in step with --help.

_sudokud() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=''
    local solving='--threads --kernel --max-file-size --task --method --max-solutions --timeout --format --box --seed'
    local serving='--spool --inbox --outbox --settle --rescan --durable --keep-inputs'

    case $before in
    --kernel) choices='auto portable avx2 avx512' ;;
    --task) choices='solve count check rate hint' ;;
    --method) choices='auto backtracking csp csp-heuristics local-search' ;;
    --format) choices='auto grid line csv jsonl html svg' ;;
    --level) choices='easy medium hard evil' ;;
    --symmetry) choices='none rotate180 rotate90 mirror flip diagonal' ;;
    --durable | --keep-inputs) choices='true false' ;;
    --max-solutions) choices='1 2 all' ;;
    esac
    if ((COMP_CWORD == 1)); then
        choices='watch solve count check compare rate hint generate status config --help --version'
    elif [[ $word == -* ]]; then
        case ${COMP_WORDS[1]} in
        watch) choices="--once $serving $solving" ;;
        solve | count) choices="--output --shard --list $solving" ;;
        check | rate) choices="--output --shard $solving" ;;
        hint) choices="--output --shard --all $solving" ;;
        generate) choices="--output --count --level --symmetry $solving" ;;
        compare) choices=$solving ;;
        status) choices='--json' ;;
        config) choices="$serving $solving" ;;
        esac
        choices+=' --config --help'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _sudokud sudokud
