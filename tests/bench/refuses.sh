# shellcheck shell=bash
# For the tests of the program that is the argument.

program=$1

# refuses CAUSE ARGUMENT...
refuses() {
    local status=0
    "$program" "${@:2}" >stdout 2>stderr || status=$?
    if [[ $status != 2 ]] || ! grep -qF -- "$1" stderr; then
        fail "${*:2} gave $status: $(cat stderr)"
    fi
}
