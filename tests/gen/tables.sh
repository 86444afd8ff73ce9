#!/usr/bin/env bash
# gf2n-gen tables, and the program's command line.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

expect 0 "Usage:" --help
expect 0 "gf2n-gen 0." --version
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
printf '\xEF\xBB\xBF# fields\r\n\r\n\t64\t1 + X + X**3 + X**4 + X**64 # ours\r\n' >typed.txt
printf '8  8, 4, 3, 1, 0  NAME = AES\r\n  8 0X11D' >>typed.txt
expect 0 "field_8_aes.h" tables plain.txt --out plain
expect 0 "field_8_aes.h" tables typed.txt --out=typed
diff -r plain typed || fail "the form of the manifest changed the tables"
grep -q "gf2n8_aes_mul" plain/gf2n/typed.h || fail "name= gave no functions"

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
refuse "16 0x1100B name=twin" "this repeats the field gf2n16"
refuse "8" "the modulus is missing"
refuse "x^8+x^4+x^3+x^2+1" "expected a degree"
refuse "1 x+1" "degree 1 is not between"
refuse "99999999999999999999 x+1" "degree 99999999999999999999 is not between"
refuse "8 285" "cannot read the polynomial at '285': a bare number is ambiguous"
refuse "8 x^8+x^4+x^4+1" "cannot read the polynomial at 'x^4+1': a term is repeated"
refuse "8 0x11B name=a-b" "a name is"
refuse "8 0x11B name=a name=b" "name= is given twice"
refuse "8 0x11B colour=red" "unknown option"
echo "# nothing" >empty.txt
expect 2 "lists no field" tables empty.txt --out typed
printf '\xFF\xFE8\0' >wide.txt
expect 2 "UTF-16" tables wide.txt --out typed

# A field that leaves the manifest loses its header. A person's own file is never touched.
echo "64 x^64+x^4+x^3+x+1" >one.txt
echo "mine" >typed/field_notes.h
expect 0 "removed typed/field_8.h" tables one.txt --out typed
[[ -f typed/field_notes.h && ! -e typed/field_8_aes.h ]] || fail "the wrong files were removed"
echo "mine" >typed/field_8_aes.h
cp -r typed before
expect 2 "will not replace it" tables plain.txt --out typed
diff -r before typed || fail "a refused run left changes behind"
