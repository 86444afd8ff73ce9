#!/usr/bin/env bash
# Usage: programs.sh SOURCE_TREE STATIC_LIBRARY COMPILER [FLAG...]
# Compiles and runs the manual's C blocks. A program ends with the closing brace of its main, so
# it may span several blocks. It must succeed, and print exactly what its comments of the form
# /* prints: LINE */ say. It needs at least one.

library=$(realpath "$2")
compiler=("${@:3}")
# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/pages.sh"

compiler+=(-std=c99 -O1 -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wmissing-prototypes
    -I"$root/include" -I"$root/tables")

# check_program PLACE: of program.c
check_program() {
    sed -n 's|.*/\* prints: \(.*\) \*/$|\1|p' program.c >expected
    [[ -s expected ]] || fail "$1: the program does not say what it prints"
    "${compiler[@]}" program.c "$library" -o program || fail "$1: the program does not compile"
    ./program >actual || fail "$1: the program exited with $?"
    diff -u expected actual || fail "$1: the program printed something else"
}

count=0
for page in "${pages[@]}"; do
    lines_of "$page" c >lines
    start=
    while IFS= read -r line; do
        number=${line%%:*} text=${line#*:}
        start=${start:-$number}
        printf '#line %s "%s"\n%s\n' "$number" "${page##*/}" "$text" >>program.c
        if [[ $text == "}" ]] && grep -q '^int main(' program.c; then
            check_program "$page:$start" </dev/null
            rm program.c
            start=
            count=$((count + 1))
        fi
    done <lines
    [[ -z $start ]] || fail "$page:$start: this code belongs to no main"
done
((count > 0)) || fail "the manual has no programs"
echo "$count programs print what the manual says"
