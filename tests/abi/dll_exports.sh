#!/usr/bin/env bash
# Usage: dll_exports.sh DLL TABLES_DIRECTORY
# A MinGW build exports what its headers declare, and needs no DLL of the compiler's.

set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
dll=$(realpath "$1")
tables=$(realpath "$2")
# shellcheck source=tests/support/scratch.sh
source "$here/../support/scratch.sh"

x86_64-w64-mingw32-objdump -p "$dll" >tables
diff <(sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\].* //p' tables | sort) \
    <(grep -h '^GF2N_API' "$here"/../../include/gf2n/*.h "$tables"/gf2n/*.h |
        grep -oE 'gf2n[a-z0-9_]*\(' | tr -d '(' | sort) ||
    fail "the exports are not those of the headers"
if grep 'DLL Name:' tables | grep -viE 'kernel32|msvcrt|ucrtbase|api-ms-win-crt'; then
    fail "it needs more than the system's libraries"
fi
echo "The DLL exports the interface, and nothing else"
