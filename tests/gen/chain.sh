#!/usr/bin/env bash
# gf2n-gen chain, and the cost file.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

expect_cost() {
    expect 0 "" chain "${@:2}"
    [[ $(tail -n 1 stdout) == "cost $1" ]] || fail "gf2n-gen chain ${*:2} printed $(cat stdout)"
}

model=(--degree 127 --mul 45 --sqr 11)
expect_cost 1780 "${model[@]}"
expect_cost 955 "${model[@]}" --table 55,56,58,62,66,70 --max-tables 1
expect_cost 747 "${model[@]}" --table "55, 56, 58, 62, 66, 70"
expect_cost 955 "${model[@]}" --table 55,1 --max-tables 1
expect_cost 95.5 --degree 127 --mul 4.5 --sqr 1.1 --table 5.5 --max-tables 1
expect_lines "steps none;tables none;cost 0" chain --degree 2 --mul 1 --sqr 1
expect_lines "steps 2:1 4:2;tables 2;cost 35" chain --degree 5 --mul 10 --sqr 7 --table 8

expect 2 "degree 1 is not between" chain --degree 1 --mul 1 --sqr 1
expect 2 "degree 4097 is not between" chain --degree 4097 --mul 1 --sqr 1
expect 2 "--sqr is required" chain --degree 127 --mul 1
expect 2 "--mul is negative" chain --degree 127 --mul -1 --sqr 1
expect 2 "--mul must be at least" chain --degree 127 --mul 0 --sqr 1
expect 2 "--sqr is not a number" chain --degree 127 --mul 1 --sqr nan
expect 2 "--sqr is above" chain --degree 127 --mul 1 --sqr 99999999999999999999999
expect 2 "--table is missing" chain "${model[@]}" --table 55,,58
expect 2 "--max-tables takes" chain "${model[@]}" --max-tables -1
expect 2 "--pareto needs --costs" chain "${model[@]}" --pareto
expect 2 "cannot be combined" chain "${model[@]}" --costs costs.txt
expect 2 "absent.txt: cannot read it" chain --degree 127 --costs absent.txt

# A table of 8-bit blocks takes 64 KiB at this degree, and one of 4-bit blocks 8 KiB.
printf '127 mul 45\n127 sqr 11\n127 table 8 55 56 58 62 66 70\n127 table 4 1000\n' >plain.txt
printf '\xEF\xBB\xBF# mine\r\n\t127\tTABLE 8\t55, 56, 58.0, 62, 66, 70 # cached\r\n\r\n' >typed.txt
printf '\f\n127\vSqr 11.000\r\n \v # page 2\n0127 MUL 45' >>typed.txt
for file in plain.txt typed.txt; do
    expect_cost 747 --degree 127 --costs $file
    expect_cost 772 --degree 127 --costs $file --max-bytes 128K
    expect_cost 955 --degree 127 --costs $file --max-bytes 131071
    expect_cost 1780 --degree 127 --costs $file --max-bytes 0
done
expect 0 "bytes" chain --degree 127 --costs plain.txt --pareto
[[ $(awk 'NR > 1 && NR < 5 { printf "%s:%s ", $1, $2 }' stdout) == "0:1780 65536:955 131072:772 " ]] ||
    fail "the frontier is $(cat stdout)"
sed 's/^127/127_mine/' plain.txt >named.txt
expect_cost 747 --degree 127_mine --costs named.txt
expect 2 "no costs for degree 163" chain --degree 163 --costs plain.txt
expect 2 "--max-bytes takes a count of bytes" chain --degree 127 --costs plain.txt --max-bytes -5

refuse() {
    printf '127 sqr 11\n%s\n' "$1" >bad.txt
    expect 2 "$2" chain --degree 127 --costs bad.txt
}
refuse "127 mul -45" "bad.txt:2: the cost of mul is negative"
refuse "127 table 8 55 -1" "bad.txt:2: the cost of table is negative"
refuse "127 mul 4,5" "bad.txt:2: the cost of mul is not a number"
refuse "127 table 8 55,5 56,5" "bad.txt:2: the costs of table have a comma inside a number"
refuse "127 mul 45 46" "bad.txt:2: the cost of mul is not a number"
refuse "127 mul" "bad.txt:2: the cost of mul is missing"
refuse "127 table 8" "bad.txt:2: the cost of table is missing"
refuse "127 table 17 5" "bad.txt:2: after 'table' comes a block size"
refuse "127 sqr 12" "bad.txt:2: sqr is given twice"
refuse $'127 table 8 55\n127 table 8 56' "bad.txt:3: table 8 is given twice"
refuse "127 div 12" "bad.txt:2: expected mul, sqr, table or subfield"
refuse "mul 127 45" "bad.txt:2: expected a degree"
refuse "5000 mul 45" "bad.txt:2: degree 5000 is not between"
refuse "127 mul 45" "incomplete: it has no table line"
refuse "127 table 8 55" "incomplete: it has no mul line"
expect 2 "unexpected 5" chain --degree 127 --mul 45 --sqr 11 5
: >empty.txt
expect 2 "holds no costs" chain --degree 127 --costs empty.txt

# In GF(2^16), a^256 / (a^256 * a) takes 8 squarings, 2 products and the inverse of a byte.
# Every cost leaves out one squaring, which ends any chain.
printf '16 mul 100\n16 sqr 1\n16 table 8 50\n16 subfield 7\n' >subfield.txt
expect_cost 214 --degree 16 --costs subfield.txt
grep -qx "subfield 8" stdout || fail "the plan does not use the subfield: $(cat stdout)"

# The tables follow the costs beside the manifest and each field's budget. Others get estimates.
mkdir mine
cp plain.txt mine/costs.txt
printf '127 x^127+x^63+1 Memory = 64 KiB\n61 x^61+x^5+x^2+x+1\n8 0x11D memory=0\n' >mine/fields.txt
expect 0 "estimated the costs of gf2n61" tables mine/fields.txt --out out
grep -qF "955 cycles, with 65536 bytes" out/field_127.h || fail "the budget or the costs were ignored"
grep -qF "TABLE_COUNT 0" out/field_8.h || fail "memory=0 gave tables"
! grep -qF "TABLE_COUNT 0" out/field_61.h || fail "a field without costs got no tables"
expect 2 "bad.txt: the costs of 127 are incomplete" tables mine/fields.txt --out out --costs bad.txt
