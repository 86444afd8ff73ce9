#!/usr/bin/env bash
# gf2n-gen tables, and the program's command line.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

expect 0 "Usage:" --help
expect 0 "gf2n-gen 1." --version
expect 2 "a command is required"
expect 2 "unknown command" frobnicate
expect 2 "--out is required" tables m
expect 2 "--out needs a value" tables m --out
expect 2 "unknown option --in" tables m --in d
expect 2 "expected one manifest" tables --out d
expect 2 "absent.txt: cannot read it" tables absent.txt --out d
expect 2 "cannot read it" tables . --out d

# The committed tables are what the manifest gives, to the byte.
expect 0 "wrote" tables "$source_dir/tables/fields.txt" --out fresh
diff -r -x '*.txt' fresh "$source_dir/tables" || fail "the tables are stale: run tools/dev tables"

# How a manifest was typed or saved makes no difference.
printf '8 x^8+x^4+x^3+x^2+1\n8 0x11B name=aes\n64 x^64+x^4+x^3+x+1\n' >plain.txt
printf '24 x^3+x+1 over 8\n64 x^4+x^2+2x+1 over 16\n' >>plain.txt
printf '\xEF\xBB\xBF# fields\r\n\r\n\t64\t1 + X + X**3 + X**4 + X**64 # ours\r\n' >typed.txt
printf '64\tX^4 + X^2 + 2*X + 1\tOver\t16 # Luo\r\n24 1+x+x^3 OVER 8\r\n' >>typed.txt
printf '\f\n \v # page 2\n8  8, 4, 3, 1, 0  NAME = AES\r\n  8 0X11D' >>typed.txt
expect 0 "field_8_aes.h" tables plain.txt --out plain
expect 0 "field_8_aes.h" tables typed.txt --out=typed
diff -r plain typed || fail "the form of the manifest changed the tables"
cat >pasted.txt <<'END'
8  Poly(x**8 + x**4 + x**3 + x**2 + 1, x, modulus=2)
8  Primitive polynomial = D^8+D^4+D^3+D+1 (283 decimal) name = aes
64 [64 4 3 1 0]
24 f(y) = y^3 + y + 1 over 8
64 y^4 = y^2 + 2y + 1 over 16
END
expect 0 "field_8_aes.h" tables pasted.txt --out pasted
diff -r plain pasted || fail "the form of a modulus changed the tables"
grep -q "gf2n8_aes_mul" plain/gf2n/typed.h || fail "name= gave no functions"
grep -qF 'T(24_over8, 24, 8, "x^3+x+1 over 8")' plain/field_list.h || fail "a tower is not listed"
grep -qF "field_coefficients[] = {1, 2, 1, 0};" plain/tower_64_over16.h || fail "wrong coefficients"
for header in field_8.h field_8_aes.h; do
    grep -qF "default_modulus[] = {0x000000000000001d}" plain/$header || fail "$header: wrong default"
done

# A bad line is named with its cause, and the tables stay as they were.
refuse() {
    printf '16 x^16+x^12+x^3+x+1\n\n%s\n' "$1" >bad.txt
    expect 2 "bad.txt:3: $2" tables bad.txt --out typed
    diff -r plain typed || fail "'$1' changed the tables"
}
refuse "8 x^8+x^4+1" "the modulus is reducible: it has the factor x^2+x+1"
refuse "8 0x1B" "the modulus x^4+x^3+x+1 does not have degree 8; is its leading term x^8 missing?"
refuse "8 x^9+x+1" "the modulus x^9+x+1 does not have degree 8"
refuse "8 0x0" "the modulus 0 does not have degree 8"
refuse "8 0x11B" "the default modulus of degree 8 is x^8+x^4+x^3+x^2+1 and never changes"
refuse "16 0x1100B" "this repeats the field gf2n16 of bad.txt:1"
refuse "16 0x1100B name=twin" "this is the default modulus"
refuse "8" "the modulus is missing"
refuse "x^8+x^4+x^3+x^2+1" "expected a degree"
refuse "1 x+1" "degree 1 is not between"
refuse "99999999999999999999 x+1" "degree 99999999999999999999 is not between"
refuse "8 285" "cannot read the polynomial at '285': a bare number is ambiguous"
refuse "8 x^8+x^4+x^4+1" "cannot read the polynomial at 'x^4+1': a term is repeated"
refuse "8 0x11B name=a-b" "a name is"
refuse "8 0x11B name=a name=b" "name= is given twice"
refuse "8 0x11D memory=lots" "memory= takes a count of bytes"
refuse "8 0x11D memory=-1" "memory= takes a count of bytes"
refuse "8 0x11D memory=64 512" "unknown option '512'"
refuse "8 0x11D memory=1G" "memory= is at most 256M"
refuse "8 0x11D memory=1K memory=2K" "memory= is given twice"
refuse "24 x^3+x+1 over 8 memory=1K" "a tower takes no memory="
refuse "8 0x11B colour=red" "unknown option"
refuse "8 f(x) = 0x11B colour=red" "unknown option"
refuse "8 name=0x11D" "the modulus is missing"
refuse "16 x^2+x+6 over 8" "the modulus is reducible: it has the factor x+2"
refuse "32 x^2+x+1 over 16" "the modulus is reducible"
refuse "64 x^4+x^2+6x+1 over 8" "the modulus x^4+x^2+6x+1 does not have degree 8, as GF(2^64) over"
refuse "48 x^6+x^3+32 over 8" "the tower of degree 48 is x^6+x^2+x+32 over 8 and never changes"
refuse "40 x^3+x+1 over 16" "the degree of a tower over GF(2^16) is a multiple of 16"
refuse "136 x^17+x^3+1 over 8" "the degree of a tower over GF(2^8) is a multiple of 8 from 16 to 128"
refuse "8 x+1 over 8" "the degree of a tower"
refuse "24 x^3+x+1 over 8 name=mine" "a tower takes no name="
refuse "12 x^3+x+1 over 4" "a tower is over 8 or over 16, not over '4'"
refuse "24 x^3+x+1 over" "a tower is over 8 or over 16"
refuse "24 2x^3+x+1 over 8" "the leading coefficient"
refuse "24 over 8" "cannot read the polynomial"
refuse "16 x^2+x+256 over 8" "cannot read the polynomial at '256'"
printf '24 x^3+x+1 over 8\n24 x^3+x^2+1 over 8\n' >twice.txt
expect 2 "twice.txt:2: this repeats the tower 24_over8 of twice.txt:1" tables twice.txt --out typed
echo "# nothing" >empty.txt
expect 2 "lists no field" tables empty.txt --out typed
printf '\xFF\xFE8\0' >wide.txt
expect 2 "UTF-16" tables wide.txt --out typed

# A field or tower that leaves the manifest loses its header. A person's own file is never touched.
echo "64 x^64+x^4+x^3+x+1" >one.txt
echo "mine" >typed/field_notes.h
expect 0 "removed typed/field_8.h" tables one.txt --out typed
[[ -f typed/field_notes.h && ! -e typed/field_8_aes.h ]] || fail "the wrong files were removed"
[[ ! -e typed/tower_24_over8.h ]] || fail "a stale tower was kept"
echo "mine" >typed/field_8_aes.h
echo "mine" >typed/field_8.h.new
cp -r typed before
expect 2 "will not replace it" tables plain.txt --out typed
diff -r before typed || fail "a refused run left changes behind"

# A write that fails leaves no file behind.
echo "64 x^64+x^4+x^3+x+1" >one.txt
(
    trap '' XFSZ
    ulimit -f 1
    expect 2 "cannot write it" tables one.txt --out cramped
)
[[ -z $(find cramped -type f) ]] || fail "a failed write left $(find cramped -type f)"
