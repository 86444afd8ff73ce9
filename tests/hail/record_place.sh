#!/usr/bin/env bash
# put and repair bring no record and share together.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

begin "put writes no record into another file's provider"
store 5000 1 2
mkdir -p a/keys b p0/keys
ln -s p0/keys link
before=$(snapshot a b p?)
for path in p0/new p0/keys/new link/new; do
    expect 2 put --record $path --data 1 in a b
    said "$PWD/p0 holds the share"
    unchanged "$before" a b p?
done

title="nor leaves one in a command's directory"
for path in a/new a/keys/new; do
    expect 2 put --record $path --data 1 --command "touch ran" b "exec:gf2n-hail serve a"
    said "is inside the provider $PWD/a,"
    said "nothing was left behind"
    unchanged "$before" a b p?
    [[ ! -e ran ]] || fail "the input was read"
done

begin "repair puts no share beside the record, or above it"
store 5000 1 2
mkdir -p home/keys new
cp record home
cp record home/keys
ln -s home/keys/record link
rm p1/*
before=$(snapshot home p?)
for path in home/record home/keys/record link; do
    for onto in home "exec:gf2n-hail serve home"; do
        expect 2 repair --record $path --onto "$onto" p0
        said "is inside the provider"
        unchanged "$before" home p?
    done
done

title="a record that is already in a provider does not stop a repair elsewhere"
cp record p0
expect 0 repair --record p0/record --onto new p0
gets_the_file new
