# shellcheck shell=bash

# Tries a command until it succeeds, for up to a minute.
wait_for() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || { echo "FAILED to see: $*" >&2 && return 1; }
        sleep 0.1
    done
}

must_fail() {
    if "$@" >/dev/null 2>&1; then
        echo "FAILED: this should not have worked: $*" >&2
        return 1
    fi
}

passed() {
    echo "ok: $*"
}
