#!/usr/bin/env bash
# A new field is one line: extends the manifest in a copy of the source tree, edits nothing else,
# and rebuilds. Usage: new_field.sh GF2N-GEN [SOURCE-TREE]

tree=$(cd "${2:-$(dirname "$0")/../..}" && pwd)
set -- "$(realpath "${1:?the path of gf2n-gen is required}")" "$tree"
# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

quietly() {
    "$@" >log 2>&1 || fail "$*: $(tail -n 40 log)"
}

build() {
    quietly cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$@"
}

regenerate() {
    expect 0 "wrote" tables small/fields.txt --out small
}

# The tables get a directory of their own, as the tests expect every released field in tables/.
mkdir small
cp -R "$source_dir"/{CMakeLists.txt,bench,cmake,examples,include,src,tests,tools} .
printf '8 0x11D\n64 x^64+x^4+x^3+x+1\n' >small/fields.txt
regenerate
quietly cmake -S . -B build -DGF2N_TABLES_DIR="$PWD/small" \
    -DCMAKE_BUILD_TYPE=Quick -DCMAKE_C_FLAGS=-O1 -DGF2N_WITHOUT=avx512,gfni,vpclmul \
    -DGF2N_BUILD_TOOLS=OFF -DGF2N_BUILD_EXAMPLES=OFF -DGF2N_INSTALL=OFF
build gf2n

cat >>small/fields.txt <<'END'
61 x^61+x^5+x^2+x+1
8 0x11B name=aes
128 x^128+x^127+x^126+x^121+1 name=polyval
32 0x104C11DB7 name=dense
24 x^3+x+1 over 8
END
headers=(field_61 field_8_aes field_128_polyval field_32_dense tower_24_over8)
subjects=(61/auto 8_aes/auto 128_polyval/auto 32_dense/auto 24/gf8-log)
regenerate
build gf2n test_contract gf2n-bench

library_dir=$(dirname "$(find "$PWD/build" -name 'libgf2n.so' -o -name 'libgf2n.dylib')")
quietly "${CC:-cc}" -std=c11 -Wall -Wextra -Werror -Iinclude -Ismall tests/gen/new_field.c \
    -L"$library_dir" -Wl,-rpath,"$library_dir" -lgf2n -o known_answers
quietly ./known_answers
quietly build/tests/test_contract

build/gf2n-bench --benchmark_list_tests >benchmarks
for subject in "${subjects[@]}"; do
    grep -q "^mul/$subject" benchmarks || fail "gf2n-bench does not list mul/$subject"
done
quietly build/gf2n-bench --benchmark_min_time=0

# A suite that skipped the new fields would pass too. So damage each, and see that it is caught.
for header in "${headers[@]}"; do
    sed -i.bak 's/field_trace_mask\[\] = {/&1 ^ /' "small/$header.h"
done
build test_contract
! build/tests/test_contract >log 2>&1 || fail "the contract suite passes with damaged tables"
for subject in "${subjects[@]}"; do
    grep -qF " $subject" log || fail "the contract suite does not cover $subject: $(head -n 40 log)"
done
echo "A new field is one line."
