#!/usr/bin/env bash
# Usage: inline_alone.sh HEADER CC CXX [FLAG...]
# The header works when it is copied by itself, in strict C99 and C++11. The flags allow the multiplier.

set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
header=$(realpath "$1")
# shellcheck source=tests/support/scratch.sh
source "$here/../support/scratch.sh"

cp "$header" "$here/inline_alone.c" .
strict=(-O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Wcast-qual -Werror)
for compiler in "$2 -std=c99" "$3 -x c++ -std=c++11 -Wold-style-cast"; do
    read -ra compile <<<"$compiler"
    "${compile[@]}" "${strict[@]}" "${@:4}" -DGF2N_INLINE_PORTABLE inline_alone.c -o program
    path=$(./program) || fail "$compiler: a wrong result"
    [[ $path == portable ]] || fail "$compiler: GF2N_INLINE_PORTABLE gives $path"
    # This CPU may lack the multiplier. The contract suite runs that code where it can.
    "${compile[@]}" "${strict[@]}" "${@:4}" -S inline_alone.c -o program.s
    (($# == 3)) || grep -qE '^\s+v?(pclmul|pmull)' program.s || fail "$compiler: no multiplier with ${*:4}"
done
