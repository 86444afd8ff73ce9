#!/usr/bin/env bash
# Versions 1 and 2 of the formats. No file in golden/, and no value here, may ever change.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# The shares were made by a separate program, written from docs/hail-format.md. Each holds the start
# of the numbers from 1, one a line.
golden=$here/golden
numbers() {
    head -c "$1" <(seq 20000) >in
}

begin "2 + 2 in blocks of 64: a full segment of two stripes, and a short one"
numbers 55000
cp "$golden/segments.record" record
id=000102030405060708090a0b0c0d0e0f
for column in 0 1 2 3; do
    mkdir p$column
    cp "$golden/$id.0$column.hail" p$column
done
before=$(snapshot p?)
expect 0 audit --record record p?
for pair in "p0 p1" "p0 p2" "p0 p3" "p1 p2" "p1 p3" "p2 p3"; do
    # shellcheck disable=SC2086 # two providers
    gets_the_file $pair
    names_as_damaged ""
done

title="the wire"
seed=404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f
{
    echo "gf2n-hail owner 1"
    bytes_of "0202000008000000${id}0800000000000000"
    bytes_of "0702000034000000${id}0000000000000000${seed}2802000000000000fe0100004000000064000000"
} >requests
{
    echo "gf2n-hail serve 1"
    bytes_of 00000000080000000100000002000000
    bytes_of 00000000000000002e
    bytes_of 6485d659da61c28ac5bba03b0fa2007c087e9cc2f5fcc1b8d2a5fd415ad7da5f
    bytes_of 13e0339267f832accc744c1b56b3942b99bd08de19db3249260a85acf5b80766
} >replies
expect 0 serve p2 <requests
same stdout replies

title="the same bytes are written again, on any CPU"
for features in "" all; do
    rm p0/* p3/*
    flip p1 640 640
    GF2N_DISABLE=$features expect 0 repair --record record --onto p0 --onto p3 p1 p2
    unchanged "$before" p?
done

begin "1 + 1 with the default sizes, from its parity share alone"
numbers 5000
cp "$golden/defaults.record" record
mkdir p0 p1
cp "$golden/101112131415161718191a1b1c1d1e1f.01.hail" p1
gets_the_file p1
expect 0 repair --record record --onto p0 p1
[[ $(sha256sum <"$(share p0)") == 8e2604b9c44134719375b380c428444dcb1cf8208145581db47391d95f218315* ]] ||
    fail "the data share is not the same"

begin "5 + 4 in blocks of 64, which uses each point up to its fifth power"
numbers 2000
cp "$golden/wide.record" record
make_providers 9
for column in {0..8}; do
    cp "$golden/202122232425262728292a2b2c2d2e2f.0$column.hail" "p$column"
done
before=$(snapshot p?)
expect 0 audit --record record --full p?
gets_the_file p0 p5 p6 p7 p8
names_as_damaged ""
rm p[5-8]/*
expect 0 repair --record record --onto p5 --onto p6 --onto p7 --onto p8 p[0-4]
unchanged "$before" p?

title="a pending record of version 1"
pend record
gets_the_file p0 p5 p6 p7 p8

title="a record of version 1 lists nothing, and stays as it is"
cp "$golden/wide.record" record
expect 2 audit --record record
said "does not list its providers"
mkdir spare
expect 0 move --record record p8 spare
rm p7/*
expect 0 repair --record record --onto p7 p[0-6] spare
same record "$golden/wide.record"
expect 0 info --record record --json
grep -qF '"name": null, "date": null' stdout || fail "$(cat stdout)"

begin "a record of version 2, for the shares of the first case"
numbers 55000
cp "$golden/described.record" record
make_providers 4
for column in 0 1 2 3; do
    cp "$golden/$id.0$column.hail" p$column
done
gets_the_file p1 p3
expect 0 info --record record
same stdout "$golden/described.info"
expect 0 info --record record --json
same stdout "$golden/described.json"
