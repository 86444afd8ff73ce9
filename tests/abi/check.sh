#!/usr/bin/env bash
# Usage: check.sh LIBRARY [--record]
# Holds a shared library, built with debug information, to the released interface. --record adds
# its new functions and values to that interface, once it has passed; nothing removes one.

set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
library=$(realpath "$1")
# shellcheck source=tests/support/scratch.sh
source "$here/../support/scratch.sh"

readelf --sections "$library" | grep debug_info >/dev/null || fail "$1 has no debug information"
nm -D --defined-only "$library" | awk '{ print $3 }' | LC_ALL=C sort >symbols.txt
# Paths keep their last folders, because abidiff skips a unit that has the path of an earlier one.
abidw --headers-dir "$here/../../include" --headers-dir "$here/../../tables/gf2n" \
    --drop-private-types --exported-interfaces-only --no-architecture --no-corpus-path \
    --no-comp-dir-path --no-elf-needed --no-show-locs --type-id-style hash "$library" |
    sed -E "/<abi-instr /s#path='[^']*/(src|instances)/#path='#" >libgf2n.abi
# abidw tells a public header from a private one by its name alone. A gf2n_hash is the caller's.
if grep "<class-decl name='gf2n_" libgf2n.abi | grep -vE "is-declaration-only|name='gf2n_hash'"; then
    fail "an opaque type shows its members: a header in src has the name of a public one"
fi

is_compatible_with() {
    abidiff --no-added-syms "$1" libgf2n.abi
}

is_compatible_with "$here/libgf2n.abi" || fail "this breaks programs that were built for a release"
removed=$(LC_ALL=C comm -23 "$here/symbols.txt" symbols.txt)
[[ -z $removed ]] || fail "these are no longer exported: $removed"

if [[ ${2:-} == --record ]]; then
    cp symbols.txt libgf2n.abi "$here"
fi
# names DIRECTORY: the functions and enum values
names() {
    cat "$1/symbols.txt"
    grep -o "<enumerator .*>" "$1/libgf2n.abi" | sort -u
}
diff <(names "$here") <(names .) || fail "if those are meant to be public, run: $0 $1 --record"

# The controls: a release that differed in any of these ways must be told from this library.
expect_break() {
    local status=0
    sed "$2" "$here/libgf2n.abi" >altered.abi
    is_compatible_with altered.abi >/dev/null || status=$?
    ((status & 4)) || fail "abidiff overlooks $1"
}
expect_break "a function that is gone" "s/gf2n_horner/gf2n_horner2/g"
expect_break "a renumbered status" "s/'GF2N_ERR_LIMIT' value='3'/'GF2N_ERR_LIMIT' value='33'/"
expect_break "another parameter" "/<function-decl name='gf2n_scale' /{n;p}"
expect_break "a handle that is gone" "/<function-decl name='gf2n_erasure_encode' /{n;d}"
other_handle=$(grep -A 1 "<function-decl name='gf2n_iso_apply' " libgf2n.abi | grep -o "type-id='[^']*'")
expect_break "another kind of handle" "/<function-decl name='gf2n_mul' /{n;s/type-id='[^']*'/$other_handle/}"
expect_break "a type of another size" "/<class-decl name='gf2n233_t'/s/size-in-bits='256'/size-in-bits='320'/"
echo "All $(wc -l <symbols.txt) exported functions are as released"
