#!/usr/bin/env bash
# gf2n-gen search.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

expect_lines "x^32+x^7+x^3+x^2+1" search --degree 32
expect_lines "x^32+x^7+x^6+x^2+1" search --degree 32 --primitive
expect 0 "over 8  # " search --degree 144 --over 8

# Trinomials come before pentanomials, and a short list is no failure.
expect_lines "x^5+x^2+1;x^5+x^3+1;x^5+x^3+x^2+x+1" search --degree 5 --count 3
expect_lines "x^4+x+1;x^4+x^3+1" search --degree=4 --count=10 --primitive
grep -q "found 2 of 10" stderr || fail "a short list was not explained"

# Prints a number that orders moduli by coefficients outside GF(2), and then by terms.
cost_of() {
    local term terms cost=0
    IFS=+ read -ra terms <<<"$1"
    for term in "${terms[@]}"; do
        [[ $term == x* || $term == 1 ]] && cost=$((cost + 1)) || cost=$((cost + 101))
    done
    echo "$cost"
}

# The built-in towers are Luo's Table II. The search does at least as well for each.
compared=0
while read -r degree published _ base; do
    expect 0 "over $base  # " search --degree "$degree" --over "$base"
    line=$(<stdout)
    (($(cost_of "${line%% *}") <= $(cost_of "$published"))) || fail "$line is worse than $published"
    expect 0 "is irreducible: it defines GF(2^$degree)" check "$line"
    compared=$((compared + 1))
done < <(grep -E '^[0-9].* over ' "$source_dir/tables/fields.txt")
((compared >= 14)) || fail "only $compared towers were compared"

# Table V's counts: m^2 + 4m - 1 look-ups, or m^2 + 2m if every coefficient is 0 or 1.
expect_lines "x^4+x^2+6x+1 over 8  # 19 multiplications, 31 look-ups" search --degree 32 --over 8
expect_lines "x^5+x^2+1 over 16  # 25 multiplications, 35 look-ups" search --degree 80 --over 16

expect 0 "over 16" search --degree 48 --over 16 --primitive
expect 0 "It is primitive" check "$(<stdout)" --primitive

# After its degree, a result is a line of the manifest.
echo "61 $("$gen" search --degree 61)" >found.txt
echo "40 $("$gen" search --degree 40 --over 8)" >>found.txt
expect 0 "tower_40_over8.h" tables found.txt --out found

expect 2 "--degree is required" search
expect 2 "search takes only options, not '64'" search 64
expect 2 "--degree is given twice" search --degree 8 --degree 9
expect 2 "unknown option --primitive=yes" search --degree 8 --primitive=yes
for degree in 0 1 -8 4097 99999999999999999999 8.0 eight; do
    expect 2 "degree $degree is not between 2 and 4096" search --degree $degree
done
for count in 0 -1 1001 99999999999999999999 all; do
    expect 2 "count $count is not between 1 and 1000" search --degree 8 --count $count
done
for degree in 16 40 4088; do
    expect 2 "a multiple of 16 from 32 to 4096, not $degree" search --degree $degree --over 16
done
expect 2 "not over '4'" search --degree 64 --over 4

if [[ -w /dev/full ]]; then
    status=0
    "$gen" search --degree 512 --count 1000 >/dev/full 2>stderr || status=$?
    [[ $status == 2 && $(<stderr) == *"cannot write"* ]] || fail "a failed write went unreported"
fi
