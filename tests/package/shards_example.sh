#!/usr/bin/env bash
# Usage: shards_example.sh PROGRAM
# The example gets files back whole: an empty one, a tiny one, and its own program.

set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

: >"$scratch/empty"
printf x >"$scratch/tiny"
for file in "$scratch/empty" "$scratch/tiny" "$1"; do
    "$1" "$file" "$scratch/back" >"$scratch/said"
    grep "repaired the damage in shard 6" "$scratch/said"
    cmp "$file" "$scratch/back"
done
