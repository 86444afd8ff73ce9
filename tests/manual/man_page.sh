#!/usr/bin/env bash
# Usage: man_page.sh PAGE PROGRAM
# Checks that each command and option in the program's --help has an entry in its man page: a
# subsection, or the tag of a paragraph. A mention in the synopsis or the text is not enough.

set -euo pipefail
export LC_ALL=C
page=$1
program=$2

help=$("$program" --help)
commands=$(sed -nE "s/^(Usage:)? +${program##*/} +([a-z]+) .*/\2/p" <<<"$help")
options=$(grep -oE -- '--[a-z][a-z0-9_-]*' <<<"$help")
entries=$(awk '/^\.SS / || tagged { print } { tagged = /^\.TP/ }' "$page" |
    sed -E 's/\\-/-/g; s/\\f[BIRP]/ /g' | tr -cs 'a-z0-9_-' '\n')

status=0
while read -r word; do
    if [[ -n $word ]] && ! grep -qxF -- "$word" <<<"$entries"; then
        echo "FAILED: $page has no entry for $word" >&2
        status=1
    fi
done < <(printf '%s\n' "$commands" "$options" | sort -u)
exit $status
