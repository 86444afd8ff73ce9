#!/usr/bin/env bash
# gf2n-gen check.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

aes="x^8+x^4+x^3+x+1 is irreducible: it defines GF(2^8);It is not primitive"
for form in x^8+x^4+x^3+x+1 0x11B 0X11b 8,4,3,1,0 $' 1 + X + X**3 + X^{4}\t+ x⁸ # AES\r\n' \
    'f(z) = z^8 + z^4 + z^3 + z + 1 over GF(2).' 'Poly(x^8 + x^4 + x^3 + x + 1, GF(2))' '8 4 3 1 0' \
    $'Polynomial:\n    01:\n    1b' $'x^8 + x^4 +\nx^3 + x\n+ 1'; do
    expect_lines "$aes" check "$form"
done
expect 1 "It is not primitive" check 0x11B --primitive
for modulus in 0x11D 0x1100B 0x100400007 127,63,0 239,158,0; do
    expect 0 "It is primitive" check $modulus --primitive
done
expect 0 "undecided" check x^571+x^10+x^5+x^2+1

expect 1 "x^8+x^4+1 is reducible: it has the factor x^2+x+1" check x^8+x^4+1
expect 1 "it has the factor x" check x^8+x^3
expect 1 "it has the factor x^3+x+1" check 0x7F # the product of both irreducible cubics

# Luo's Table I.
expect 0 "19 multiplications" check x^4+x^2+6x+1 --over 8
expect 0 "25 multiplications" check x^4+2x^2+5x+3 --over 8
expect 0 "it defines GF(2^64)" check "X^4+X^2+2X+1 OVER 16" --over 16
expect 0 "it defines GF(2^16)" check x^2+x+32 over 8
expect 0 "it defines GF(2^16)" check "q(y) = y^2 + y + 32 over 8."
expect 1 "it has the factor x+2" check "x^2+x+6 over 8" # (x + 2)(x + 3)
expect 1 "over 16 is reducible" check x^2+x+1 --over 16

# A constant from source code, whose leading term did not fit the word.
while read -r constant width whole; do
    expect 1 "leading term x^$width is missing: $whole is irreducible" check "$constant"
done <<'END'
0x1B      8    x^8+x^4+x^3+x+1
0x1B      64   x^64+x^4+x^3+x+1
0x1D      8    x^8+x^4+x^3+x^2+1
0x100B    16   x^16+x^12+x^3+x+1
0x400007  32   x^32+x^22+x^2+x+1
0xC9      163  x^163+x^7+x^6+x^3+1
0x87      128  x^128+x^7+x^2+x+1
0x425     256  x^256+x^10+x^5+x^2+1
END
expect 1 "leading term x^8 is missing" check "poly = 0b11011;"
expect 1 "constant term is missing: x^163+x^7+x^6+x^3+1 is irreducible" check "(163, 7, 6, 3)"
expect 1 "x^4+x^3+x+1 is reducible: it has the factor x+1" check 0x1B
[[ $(wc -l <stdout) == 3 ]] || fail "0x1B drew a reducible suggestion: $(cat stdout)"

expect 2 "expected one polynomial" check
expect 2 "expected one polynomial" check "# nothing"
expect 2 "expected one polynomial" check $'0x11B\n0x11D'
expect 2 "expected one polynomial" check x^2+x+1 x^5+x^3
expect 2 "it may be decimal, hexadecimal or a degree" check 187
expect 2 "write 0x187 for hexadecimal, 0xbb for decimal, or run gf2n-gen search --degree 187" check 187
expect 2 "0b100011101 for binary" check 100011101
expect 2 "0o435 for octal" check 0435
expect 2 "a hexadecimal number needs 0x before it; write 0x11d" check 11D
expect 2 "a list of coefficients is ambiguous" check "[1 0 1 1 1 0 0 0 1]"
expect 2 "a base field other than GF(2)" check "Poly(x^4 + x^2 + 6x + 1, GF(2^8))" --over 8
expect 2 "a tower's modulus is a sum" check 4,2,1,0 --over 8
expect 2 "has lost its * or its +" check "x^4+1 x^3"
! grep -q tower stderr || fail "a lost sign was blamed on a tower"
expect 2 "at '?[2j': unexpected text" check $'x^2+x+1\e[2J'
expect 0 "x^8+x^4+x^3+x^2+1 is irreducible" check "x^8+x^4+x^3+x^2+1 = 0x11D"
expect 2 "at '0x11d)': the constant and the terms are different" check "x^8+x^4+x^3+x+1 (0x11D)"
expect 2 "a term is repeated" check x^2+x+x+1
expect 2 "an exponent is above 4096" check x^99999999999999999999+1
expect 2 "the degree of 0 is not between 2 and 4096" check 0x0
expect 2 "the degree of x+1 is not between" check x+1
expect 2 "is not between 2 and 256" check x^257+x+1 --over 16
expect 2 "for a tower, add 'over 8' or 'over 16'" check x^4+x^2+6x+1
expect 2 "the coefficients of a sum are decimal" check x^2+x+0x20 --over 8
expect 2 "outside the base field" check x^2+x+256 --over 8
expect 2 "the leading coefficient of 2x^2+x+1 must be 1" check 2x^2+x+1 --over 8
expect 2 "both over 8 and over 16" check "x^3+x+1 over 8" --over 16
expect 2 "not over '32'" check x^3+x+1 --over 32
