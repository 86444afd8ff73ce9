#!/usr/bin/env bash
# Fields that a manifest might add, at the edges of each way of reducing. Building the library for
# them all would take minutes, so this compiles only the typed kernels. The third argument is cc.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"
cc=$3

cat >fields.txt <<'END'
2   2,1,0                                         # no chain at all
65  65,18,0                                       # 63 spare bits
71  71,6,0                                        # the highest tails that one word product folds
166 166,37,0
97  97,33,0            name=edge                  # the highest that shifts fold, and just past it
97  97,34,0            name=past
151 151,88,0           name=past
129 129,124,0          name=high  memory=0        # a dense reciprocal, and no tables
192 192,7,2,1,0                                   # no spare bits, and a subfield
129 0x370f5fafefb2114c018923f6565d3e199 name=dense
END
expect 0 "wrote" tables fields.txt --out tables

isas=("-DGF2N_ISA_HEADER=\"isa/portable.h\"")
if grep -qw pclmulqdq /proc/cpuinfo 2>/dev/null; then
    isas+=("-DGF2N_ISA_HEADER=\"isa/x86_128.h\" -mpclmul")
fi
flags=(-std=c11 -Itables -I"$source_dir"/{include,src,tools})
"$cc" "${flags[@]}" -O1 -c "$source_dir"/{src/base/pages,tools/reference/{random,reference}}.c

for header in tables/field_[0-9]*.h; do
    for isa in "${isas[@]}"; do
        read -ra isa_flags <<<"$isa"
        "$cc" "${flags[@]}" "${isa_flags[@]}" -DGF2N_FIELD_HEADER="\"${header#*/}\"" -DGF2N_ISA=one \
            -DGF2N_ISA_NEEDS=0 -DGF2N_SCALAR "$source_dir/tests/gen/unusual_field.c" ./*.o -o check
        ./check || fail "$header gives wrong results with $isa"
    done
done
