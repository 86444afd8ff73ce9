#!/usr/bin/env bash
# Usage: across_tiers.sh PROGRAM SETTING/SETTING/...
# Parity that was written under one GF2N_DISABLE rebuilds the data under every other.

set -euo pipefail
IFS=/ read -ra tiers <<<"$2"
for writer in "${tiers[@]}"; do
    for reader in "${tiers[@]}"; do
        echo "Encoding without '$writer', and rebuilding without '$reader'"
        GF2N_DISABLE=$writer "$1" encode | GF2N_DISABLE=$reader "$1" rebuild
    done
done
