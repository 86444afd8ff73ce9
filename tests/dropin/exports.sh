#!/usr/bin/env bash
# Usage: exports.sh SOURCE_DIRECTORY LIBRARY_DIRECTORY
# Each drop-in has the original's name, exports just what its header declares, and stands alone.

set -euo pipefail

fail() {
    echo "$*" >&2
    exit 1
}

for pair in isal/isal.h:libisal.so.2 rs_vand/rs_vand.h:liberasurecode_rs_vand.so.1; do
    header=$1/${pair%:*} name=${pair#*:}
    dynamic=$(readelf -d "$2/$name")
    grep -qF "soname: [$name]" <<<"$dynamic" || fail "$name has another SONAME"
    if grep NEEDED <<<"$dynamic" | grep -vE '\[(libc\.so|ld-linux)'; then
        fail "$name links more than the C library"
    fi
    diff <(nm -D --defined-only "$2/$name" | awk '{ print $3 }' | sort) \
        <(sed -n 's/^[a-z][a-z0-9_]* \*\?\([a-z0-9_]*\)(.*/\1/p' "$header" | sort) ||
        fail "$name does not export what $header declares"
done
