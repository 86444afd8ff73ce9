#!/usr/bin/env bash
# gf2n-gen, past each of its limits.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/../gen/lib.sh"

# repeat COUNT TEXT
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# These two take the message, and read the file from standard input.
refuses_manifest() {
    expect 2 "$1" tables /dev/stdin --out out
    [[ ! -e out ]] || fail "a refused manifest left tables"
}

refuses_costs() {
    expect 2 "$1" chain --degree 8 --costs /dev/stdin
}

# 2^64 + 8 and 2^32 + 8 would pass if they wrapped around.
for huge in 4294967304 18446744073709551624 "$(repeat 60000 9)"; do
    for degree in 4097 "$huge"; do
        expect 2 "is not between 2 and 4096" search --degree "$degree" --primitive
        expect 2 "is not between 2 and 4096" chain --degree "$degree" --mul 1 --sqr 1
        expect 2 "an exponent is above 4096" check "x^$degree+x+1"
        refuses_manifest "is not between 2 and 4096" <<<"$degree x^8+x^4+x^3+x^2+1"
        refuses_manifest "an exponent is above 4096" <<<"8 $degree,4,3,2,0"
        refuses_costs "is not between 2 and 4096" <<<"$degree mul 1"
    done
    for count in 1001 "$huge"; do
        expect 2 "is not between 1 and 1000" search --degree 4096 --count "$count"
    done
    for coefficient in 65536 "$huge"; do
        expect 2 "outside the base field" check "x^2+x+$coefficient" --over 16
    done
    for memory in 268435457 257M "$huge" "${huge}G"; do
        refuses_manifest "memory= is at most 256M" <<<"4096 4096,27,15,1,0 memory=$memory"
    done
    for cost in 100000000.001 "$huge"; do
        expect 2 "is above 100000000" chain --degree 4096 --mul 1 --sqr 1 --table "1,$cost"
        refuses_costs "is above 100000000" <<<"8 mul $cost"
    done
    for bits in 17 "$huge"; do
        refuses_costs "a block size of 1 to 16 bits" <<<"8 table $bits 1"
    done
done

for degree in 144 4096; do
    for base in 8 16; do
        refuses_manifest "to 128, not $degree" <<<"$degree x^$((degree / base))+x+1 over $base"
    done
done
expect 2 "is not between 2 and 4096" search --degree 4104 --over 8
expect 2 "is not between 2 and 4096" search --degree 4112 --over 16
for length in 257 4096; do
    expect 2 "is not between 2 and 256" check "x^$length+x+2" --over 16
done
expect 2 "is not between 2 and 512" check "x^513+x+2" --over 8

for length in 33 1000000; do
    refuses_manifest "a name is 1 to 32" < <(echo "8 0x11B name=$(repeat $length a)")
done
expect 0 "is irreducible" check "0x$(repeat $((65536 - 5)) 0)11B"
expect 2 "longer than 64 KiB" check "0x$(repeat $((65536 - 4)) 0)11B"
refuses_manifest "longer than 64 KiB" < <(echo "8 $(repeat 250000 'x + ')1")

{ echo "8 0x11D" && repeat $((1048576 - 8)) '\n'; } >full.txt
expect 0 "wrote" tables full.txt --out full
echo >>full.txt
for refuses in refuses_manifest refuses_costs; do
    $refuses "larger than 1 MiB" <full.txt
    $refuses "larger than 1 MiB" </dev/zero
    $refuses "larger than 1 MiB" < <(yes)
done

# Too little memory is named. A sanitizer cannot start under such a cap.
if (ulimit -v 60000 && "$gen" --version) &>/dev/null; then
    (
        ulimit -v 60000
        expect 2 "gf2n-gen: out of memory" chain --degree 4095 --mul 100 --sqr 10 --table 30,40,50
    )
fi

# Nearly a whole file of words that are joined into one, or of lines.
refuses_manifest "a name is 1 to 32" < <(echo "8 0x11B name$(repeat 500000 ' =')")
refuses_manifest "memory= takes a count" < <(echo "8 0x11D memory=1$(repeat 500000 ' k')")
refuses_manifest "this repeats" < <(repeat 130000 '8 0x11D\n')
refuses_costs "is above 100000000" < <(echo "8 table 4$(repeat 500000 ' 1') 100000001")
