#!/usr/bin/env bash
# Usage: includes.sh DIRECTORY FOLDER...
# Holds each folder of the directory to including only from itself and those named before it.

set -euo pipefail
cd "$1"
order=" ${*:2} "
status=0
for folder in */; do
    folder=${folder%/}
    if [[ $order != *" $folder "* ]]; then
        echo "$1/$folder has no place in the order of includes" >&2
        status=1
        continue
    fi
    allowed="${order%%" $folder "*} $folder "
    while IFS=: read -r file line directive; do
        included=${directive#*[\"<]}
        [[ $directive == *\"* || $order == *" ${included%%/*} "* ]] || continue # another project's
        if [[ $allowed != *" ${included%%/*} "* || $included == *../* ]]; then
            echo "$1/$file:$line: $folder may not include ${included%[\">]*}" >&2
            status=1
        fi
    done < <(grep -rnE '^ *# *include ["<][^">]*/' "$folder")
done
exit $status
