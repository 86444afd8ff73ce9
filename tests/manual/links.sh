#!/usr/bin/env bash
# Usage: links.sh SOURCE_TREE
# Checks that each relative link in the manual leads to a file, and each anchor to a heading.

# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/pages.sh"

# As GitHub names them: in lower case, with hyphens for spaces, and without other punctuation.
anchors_of() {
    lines_of "$1" prose | sed -nE 's/^[0-9]+:#+ +//p' | tr '[:upper:] ' '[:lower:]-' |
        tr -cd 'a-z0-9_\n\200-\377-'
}

count=0
for page in "${pages[@]}"; do
    lines_of "$page" prose >text
    grep -oE '\]\([^)]*\)' text | sed 's/^..//; s/.$//' >links || true
    while IFS= read -r link; do
        [[ $link != *://* ]] || continue
        file=$page
        [[ $link == '#'* ]] || file=${page%/*}/${link%%#*}
        [[ -e $file ]] || fail "$page: there is no file for $link"
        if [[ $link == *'#'* ]]; then
            anchors_of "$file" >anchors
            grep -qxF -- "${link#*#}" anchors || fail "$page: there is no heading for $link"
        fi
        count=$((count + 1))
    done <links
done
((count > 0)) || fail "the manual has no links"

for page in "$root"/docs/*.md; do
    grep -qF "](docs/${page##*/})" "$root/README.md" || fail "the README does not link to $page"
done
echo "$count links resolve"
