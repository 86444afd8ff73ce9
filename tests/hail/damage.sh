#!/usr/bin/env bash
# Providers that lose, alter or swap shares: what get and audit make of them.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# Two segments of 4 + 2: 4080 rows, and then 417 data rows and 40 server rows.
store_two_segments() {
    store $((16 * 235 * 240 + 100000)) 4 6 --block-size 64
    before=$(snapshot "${all[@]}")
}

# audits STATUS "VERDICTS" [PROVIDER...]: sampling every row, and reading everything, must agree.
audits() {
    local providers=("${@:3}")
    (($# > 2)) || providers=("${all[@]}")
    expect "$1" audit --record record --samples 100000 "${providers[@]}"
    printed "$2"
    expect "$1" audit --record record --full "${providers[@]}"
    printed "$2"
}

repairs_everything() {
    expect 0 repair --record record "${all[@]}"
    unchanged "$before" "${all[@]}"
}

begin "an audit says what it could have missed"
store_two_segments
expect 0 audit --record record "${all[@]}"
said "sampled 128 of up to 4080 rows per segment, in 2 segments"
said "1% of a segment is missed with probability 0.27, and to 5% with 0.0013"

begin "missing shares and providers"
store_two_segments
rm p1/*
gets_the_file "${all[@]}"
said "p1: its share is missing"
audits 1 "ok missing ok ok ok ok"
audits 1 "ok ok ok ok ok" p0 p2 p3 p4 p5
said "only 5 of the 6 shares"
rm -r p4
gets_the_file "${all[@]}"
said "p4: cannot open the directory"
expect 1 audit --record record "${all[@]}"
printed "unverified missing unverified unverified unreachable unverified"
said "--full settles it"
expect 1 audit --record record --full "${all[@]}"
printed "ok missing ok ok unreachable ok"
rm p0/*
cannot_get_the_file "${all[@]}"
said "it needs 4 of its 6 shares, and 3 could be reached"
audits 3 "missing missing unverified unverified unreachable unverified"

begin "truncated and lengthened shares"
store_two_segments
for size in 0 10 64 100001 -1 +1; do
    truncate -s $size "$(share p2)"
    gets_the_file "${all[@]}"
    names_as_damaged p2
    audits 1 "ok ok damaged ok ok ok"
    repairs_everything
done
truncate -s -2000 p?/*
gets_the_file "${all[@]}"
repairs_everything

begin "one bit, in each kind of row of each column"
store_two_segments
for place in 0:0 1:4079 2:4080 3:4496 4:4497 5:4536; do
    flip "p${place%:*}" $((${place#*:} * 64 + 63)) 1
    gets_the_file "${all[@]}"
    names_as_damaged "$([[ $place != [023]:* ]] || echo "p${place%:*}")" # the data rows that it needs
    expect 1 audit --quiet --record record --samples 4080 "${all[@]}"
    [[ $(<stdout) == "damaged p${place%:*}" ]] || fail "audit printed $(<stdout)"
    repairs_everything
done

begin "every header damaged"
store_two_segments
for provider in "${all[@]}"; do
    flip "$provider" -64 64
done
gets_the_file "${all[@]}"
audits 1 "damaged damaged damaged damaged damaged damaged"
repairs_everything

begin "swapped contents"
store_two_segments
swap_contents p0 p5
gets_the_file p0 p1 p2 p5
audits 1 "damaged ok ok ok ok damaged"
repairs_everything

begin "an intact body under another column's header"
store_two_segments
dd if="$(share p1)" of="$(share p0)" bs=64 count=1 conv=notrunc status=none
gets_the_file p0 p1 p2 p3
names_as_damaged p0
audits 1 "damaged ok ok ok ok ok"
rm p4/* p5/*
expect 0 repair --record record --onto p4 --onto p5 p0 p1 p2 p3
unchanged "$before" "${all[@]}"

begin "another file's share"
store_two_segments
mkdir q{0..5}
expect 0 put --record other --data 4 --block-size 64 in q{0..5}
cp "$(share q3)" "$(share p3)"
gets_the_file "${all[@]}"
names_as_damaged p3
audits 1 "ok ok ok damaged ok ok"
audits 1 "ok ok ok missing ok ok" p0 p1 p2 q3 p4 p5
repairs_everything

begin "n - l - 1 liars with one mask"
store 100000 7 16 --block-size 64
before=$(snapshot "${all[@]}")
lie p0 p2 p3 p6 p7 p10 p11 p15
gets_the_file "${all[@]}"
names_as_damaged "p0 p2 p3 p6 p7 p10 p11" # it has enough without p15
expect 1 audit --record record "${all[@]}"
printed "damaged ok damaged damaged ok ok damaged damaged ok ok damaged damaged ok ok ok damaged"
repairs_everything

begin "exactly l good providers among liars, and then one fewer"
store_two_segments
lie p1 p4
gets_the_file "${all[@]}"
names_as_damaged "p1 p4"
expect 1 audit --record record "${all[@]}"
printed "unverified unverified unverified unverified unverified unverified"
expect 1 audit --record record --full "${all[@]}"
printed "ok damaged ok ok damaged ok"
lie p5
cannot_get_the_file "${all[@]}"
expect 3 audit --record record --full "${all[@]}"
! grep -q ^ok stdout || fail "a provider was called ok"

begin "thin damage on every provider at once"
store_two_segments
for provider in "${all[@]}"; do
    flip "$provider" 0 64 $((227 * 64)) 20           # the same rows
    flip "$provider" $((${provider#p} * 64 + 70)) 1 $((227 * 64)) 20 # and rows of its own
done
gets_the_file "${all[@]}"
names_as_damaged "${all[*]}"
repairs_everything

begin "exactly l providers, with a flipped bit"
store_two_segments
flip p4 1000 1
flip p0 $((4000 * 64)) 1
gets_the_file p0 p2 p4 p5
names_as_damaged "p0 p4"

begin "a liar that is right until the last data row, where a good provider has a flipped bit"
store 1000000 2 3
before=$(snapshot "${all[@]}")
flip p0 $((122 * 4096)) $((21 * 4096))
flip p1 $((122 * 4096 + 7)) 1
gets_the_file "${all[@]}"
names_as_damaged "p0 p1"
repairs_everything

begin "two such liars, and flipped bits in more rows than the server code can erase"
store $((200 * 240)) 4 6 --block-size 64
before=$(snapshot "${all[@]}")
flip p0 $((170 * 64)) $((51 * 64))
flip p1 $((170 * 64)) $((51 * 64))
flip p2 $((170 * 64)) 1 65 31
gets_the_file "${all[@]}"
repairs_everything

begin "a segment that is lost, after one that is not"
store_two_segments
for provider in p0 p1 p2; do
    flip $provider $((4100 * 64)) $((100 * 64))
done
cannot_get_the_file "${all[@]}"
said "byte 902400"
expect 3 get --record record --output - "${all[@]}"
same stdout <(head -c $((902400 + 20 * 240)) in)

begin "a bad sector costs only its rows"
store 100000 2 3 --block-size 4096
with_fault bad-sector p1 1 get --record record --output out p1 p2
[[ $status == 0 ]] || fail "$(cat stderr)"
same in out
names_as_damaged p1

begin "a second claim, with a copied header, does not displace the share"
store_two_segments
for column in 0 1 2 3; do
    cp -r p$column "liar$column"
    lie "liar$column"
done
gets_the_file liar0 p0 p1 liar1 liar2 p2 p3 liar3
audits 1 "damaged ok ok damaged damaged ok ok damaged ok" liar0 p0 p1 liar1 liar2 p2 p3 liar3 p4
mkdir greedy
cp liar?/* greedy
gets_the_file greedy p0 p1 p2 p3

begin "more false claims than can be tried in turn"
store 3000 4 16 --block-size 64
liar=5
for column in 0 0 0 1 1 2 2 3 3 4 4; do
    rm p$liar/*
    cp p$column/* p$liar
    "$helper" data $((33 * 64)) $liar | dd of="$(share p$liar)" bs=64 seek=1 conv=notrunc status=none
    liar=$((liar + 1))
done
mixed=(p0 p5 p6 p7 p1 p8 p9 p2 p10 p11 p12 p13 p3 p14 p4 p15)
gets_the_file "${mixed[@]}"
names_as_damaged "p5 p6 p7 p8 p9 p10 p11 p12 p13 p14 p15"
expect 1 audit --record record --full "${mixed[@]}"
lie p3 p4
cannot_get_the_file "${mixed[@]}"
said "only 64 of the combinations were tried"

begin "a copy of a share is not a second witness"
store 1000 2 4
cp -r p0 copy
expect 1 audit --record record p0 copy p1
printed "unverified unverified unverified"
cannot_get_the_file p0 copy

begin "two copies that are each damaged in another segment"
store_two_segments
cp -r p0 copy
flip p0 0 $((4080 * 64))
flip copy $((4080 * 64)) $((457 * 64))
gets_the_file p0 copy p1 p2 p3
