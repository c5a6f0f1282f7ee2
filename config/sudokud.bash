# shellcheck shell=bash
# Completion for sudokud(1). It asks the program's own --help, and so is never out of step.

_sudokud() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=''
    if ((COMP_CWORD == 1)); then
        choices="$("$program" --help | sed -nE 's/^  ([a-z]+)  +[A-Z].*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$program" help "${COMP_WORDS[1]}" | sed -nE 's/^  (-[a-z], )?(--[a-z-]+).*/\2/p')
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        # A flag's choices stand in brackets on the line below it, as in "(a, b or c)".
        choices=$("$program" help "${COMP_WORDS[1]}" |
            sed -nE "/^  $before /{n; s/ or /, /g; /^ +\(([a-z0-9-]+, )+[a-z0-9-]+\)\$/s/[(),]//gp}")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _sudokud sudokud
