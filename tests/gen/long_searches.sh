#!/usr/bin/env bash
# gf2n-gen search, over many degrees and the largest ones.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

# The least trinomial or pentanomial of each degree, as Seroussi's rule gives it.
while read -r degree best verdict; do
    expect_lines "$best" search --degree "$degree"
    case $verdict in
    yes) expect_lines "$best" search --degree "$degree" --primitive ;;
    no) expect 1 "It is not primitive" check "$best" --primitive ;;
    *) expect 0 "is irreducible" check "$best" ;; # 2^n - 1 is too hard; math.cpp has more
    esac
done <<'END'
32    x^32+x^7+x^3+x^2+1       no
48    x^48+x^5+x^3+x^2+1       no
64    x^64+x^4+x^3+x+1         yes
80    x^80+x^9+x^4+x^2+1       yes
96    x^96+x^10+x^9+x^6+1      yes
112   x^112+x^5+x^4+x^3+1      no
127   x^127+x+1                yes
128   x^128+x^7+x^2+x+1        yes
163   x^163+x^7+x^6+x^3+1      yes
193   x^193+x^15+1             hard
233   x^233+x^74+1             yes
239   x^239+x^36+1             yes
256   x^256+x^10+x^5+x^2+1     yes
283   x^283+x^12+x^7+x^5+1     yes
409   x^409+x^87+1             yes
512   x^512+x^8+x^5+x^2+1      yes
571   x^571+x^10+x^5+x^2+1     hard
1024  x^1024+x^19+x^6+x+1      no
1536  x^1536+x^21+x^6+x^2+1    hard
2048  x^2048+x^19+x^14+x^13+1  hard
END
expect_lines "x^48+x^9+x^7+x^4+1" search --degree 48 --primitive
expect_lines "x^112+x^11+x^6+x^4+1" search --degree 112 --primitive
expect 2 "2^1536 - 1 cannot be factored quickly" search --degree 1536 --primitive
[[ ! -s stdout ]] || fail "a search that gave up printed a result"
[[ $(wc -l <stderr) == 1 && $(<stderr) != *$'\r'* ]] || fail "progress went to a file"

# Towers beyond those that can be built in. math.cpp has NTL judge them.
for tower in 144:16 4088:8 4096:8 4096:16; do
    expect 0 "over ${tower#*:}  # " search --degree "${tower%:*}" --over "${tower#*:}"
done
# An odd degree has millions of moduli with coefficients 0 and 1, and none is primitive.
expect 0 "over 8" search --degree 200 --over 8 --primitive
expect 0 "It is primitive" check "$(<stdout)" --primitive

if command -v script >/dev/null; then
    # This search would take minutes, so it is ended once the terminal shows its progress.
    script -qfec "echo \$\$ >pid; exec '$gen' search --degree 4096 --count 1000" screen \
        >/dev/null </dev/null &
    for _ in $(seq 1200); do
        ! grep -qs "[0-9] s: " screen || break
        sleep 0.05
    done
    kill "$(<pid)"
    wait
    grep -q "[0-9] s: " screen || fail "no progress showed on a terminal: $(cat screen)"
fi
