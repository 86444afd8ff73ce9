#!/usr/bin/env bash
# Each allocation of each command is made to fail in turn. The command must do its work or exit
# with 2 and say why. It must lose nothing, and must not blame a provider's data.
# Here the third argument is the library of scarce_memory.c.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# at_every_allocation USUAL_STATUS CHECK ARGUMENT...: each run starts from a copy of `start`.
at_every_allocation() {
    local step
    for ((step = 1; ; step++)); do
        title="$3, with allocation $step failing"
        rm -rf home p?
        cp -r start/* .
        with_fault no-memory . $step "${@:3}"
        [[ -e fired ]] || break
        [[ $status == "$1" || $status == 2 ]] || fail "it exited with $status: $(cat stdout stderr)"
        [[ $status == "$1" ]] || grep -qiE "memory|thread" stderr || fail "it said: $(cat stderr)"
        $2
    done
    [[ $status == "$1" && $step -gt 3 ]] || fail "it exited with $status after too few steps"
}

after_put() {
    if [[ $status == 0 ]]; then
        expect 0 get --record home/record --output - p?
        same stdout in
    fi
    [[ ! -e home/record ]] || expect 0 delete --force --record home/record p?
    unchanged "$before" p?
}

after_get() {
    [[ $status == 2 && $(head -c 4 home/out | tr -d '\0') == old ]] || same in home/out
    [[ $(ls -A home) == out ]] || fail "it left $(ls -A home)"
}

after_audit() {
    unchanged "$before" p?
}

after_repair() {
    [[ $status == 0 ]] || expect 0 repair --record record p?
    expect 0 audit --full --record record p?
    gets_the_file p0 p1
}

begin "scarce memory"
store 20000 2 4
flip p1 0 10000
mkdir home start
echo old >home/out
cp -r home p? start
before=$(snapshot p?)

at_every_allocation 0 after_put put --record home/record --data 2 in p?
at_every_allocation 0 after_get get --record record --output home/out p?
at_every_allocation 1 after_audit audit --record record p?
at_every_allocation 0 after_repair repair --record record p?

after_move() {
    expect 0 audit --full --record home/record
}

begin "scarce memory, as a record is updated"
store 20000 2 4
mkdir home start p4
mv record home
cp -r home p? start
at_every_allocation 0 after_move move --record home/record p0 p4
