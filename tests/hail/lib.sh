# shellcheck shell=bash
# For the tests of gf2n-hail. They get the program, hail_helper and the library of faults as
# arguments. Keys are fresh on every run, so each case is one whose outcome no key changes.

set -euo pipefail
shopt -s nullglob
export LC_ALL=C

hail=$1
helper=$2
faults=$3
scratch=$(realpath "$(mktemp -d)")
clear_up() {
    local job
    for job in $(jobs -p); do
        kill "$job" 2>/dev/null || :
    done
    rm -rf "$scratch"
}
trap clear_up EXIT
# shellcheck disable=SC2034 # the scripts that include this one use it
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
cd "$scratch"

# An exec: provider can then say gf2n-hail, wherever it was built.
mkdir bin
ln -s "$hail" bin/gf2n-hail
PATH=$scratch/bin:$PATH

# LD_PRELOAD would split the build's own path at any space.
ln -s "$faults" faults.so
faults=$scratch/faults.so

# eventually CONDITION: waits a minute or more for a shell command to succeed. It is a program, so
# that providers can use it.
cat >bin/eventually <<'END'
#!/bin/sh
for _ in $(seq 1200); do
    eval "$1" && exit
    sleep 0.05
done
echo "FAILED: it never happened that $1" >&2
exit 1
END
chmod +x bin/eventually

fail() {
    echo "FAILED: ${title:-}: $*" >&2
    exit 1
}

# begin TITLE: starts a case in an empty directory.
begin() {
    title=$1
    cd "$scratch"
    rm -rf case
    mkdir case
    cd case
}

# expect STATUS ARGUMENT...: runs gf2n-hail, and keeps its output in stdout and stderr.
expect() {
    local wanted=$1 status=0
    shift
    "$hail" "$@" >stdout 2>stderr || status=$?
    [[ $status == "$wanted" ]] || fail "gf2n-hail $* exited with $status: $(cat stderr)"
}

said() {
    grep -qF -- "$1" stderr || fail "it did not say '$1': $(cat stderr)"
}

said_nothing() {
    [[ ! -s stderr ]] || fail "it said: $(cat stderr)"
}

# printed "WORD...": the first words of the lines on standard output.
printed() {
    [[ $(cut -d' ' -f1 stdout | paste -sd' ') == "$1" ]] || fail "wanted '$1': $(cat stdout stderr)"
}

same() {
    cmp -s "$1" "$2" || fail "$1 and $2 differ"
}

# make_providers N: makes p0, p1 and so on, and lists them in `all`.
make_providers() {
    local j
    all=()
    for ((j = 0; j < $1; j++)); do
        all+=("p$j")
    done
    mkdir -p "${all[@]}"
}

# store SIZE L N [OPTION...]: puts a new file `in` on N providers, under the record `record`.
store() {
    make_providers "$3"
    "$helper" data "$1" "$1" >in
    expect 0 put --record record --data "$2" "${@:4}" in "${all[@]}"
}

# The path of the one share in a directory.
share() {
    local found=("$1"/*.hail)
    ((${#found[@]} == 1)) || fail "$1 has ${#found[@]} shares"
    echo "${found[0]}"
}

# flip DIRECTORY OFFSET SIZE [STEP COUNT]: damages its share. The offset counts from the first row.
flip() {
    "$helper" xor "$(share "$1")" $(($2 + 64)) "${@:3}"
}

# lie DIRECTORY...: each keeps its header, and applies the same mask to every other byte.
lie() {
    local directory
    for directory; do
        flip "$directory" 0 $(($(stat -c %s "$(share "$directory")") - 64))
    done
}

# swap_contents DIRECTORY DIRECTORY: each share keeps its name.
swap_contents() {
    local first second
    first=$(share "$1")
    second=$(share "$2")
    mv "$first" held
    mv "$second" "$first"
    mv held "$second"
}

# The names and contents of everything in the directories.
snapshot() {
    find "$@" -type f -exec cksum {} + | sort -k3
}

# unchanged SNAPSHOT DIRECTORY...
unchanged() {
    [[ $(snapshot "${@:2}") == "$1" ]] || fail "changed: $(diff <(echo "$1") <(snapshot "${@:2}"))"
}

gets_the_file_once() {
    rm -f out
    expect 0 get --record record --output out "$@"
    same in out
}

# A busy machine can make a healthy provider seem slow, which changes what get reads and says.
gets_the_file() {
    for _ in 1 2 3 4; do
        gets_the_file_once "$@"
        grep -qF "was slow" stderr || break
    done
}

# names_as_damaged "PROVIDER...": exactly these, in what get said.
names_as_damaged() {
    [[ $(sed -n 's/^gf2n-hail: \(.*\): its share is damaged$/\1/p' stderr | paste -sd' ') == "$1" ]] ||
        fail "wanted '$1' named: $(cat stderr)"
}

# Also checks that the file which was there is still there.
cannot_get_the_file() {
    local parts
    echo old >out
    expect 3 get --record record --output out "$@"
    said "cannot be recovered"
    parts=(./*.part)
    [[ $(<out) == old && ${#parts[@]} == 0 ]] || fail "a failed get left its mark"
}

# with_fault FAULT PATH STEP ARGUMENT...: runs gf2n-hail under faults.c, waits for its children as
# well, and sets `status`. The file `fired` exists if the step was reached.
with_fault() {
    rm -f fired
    status=$(
        exec 9>&1 2>/dev/null
        FAULT=$1 FAULT_PATH=$PWD/$2 FAULT_STEP=$3 FAULT_LOG=$PWD/fired LD_PRELOAD=$faults \
            ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 \
            "$hail" "${@:4}" >stdout 2>stderr && echo 0 || echo $?
    )
}

# exited STATUS: after with_fault.
exited() {
    [[ $status == "$1" ]] || fail "it exited with $status: $(cat stderr)"
}

# pend RECORD: makes it what a copy would be that was taken while its put ran.
pend() {
    edit_fields "$1" 's/^state .*/state pending/; s/^length .*/length 0/'
}

# edit_fields RECORD SCRIPT: changes it with sed, and gives it the right checksum again.
edit_fields() {
    sed -i "/^checksum/d; $2" "$1"
    seal "$1"
}

# lists RECORD PROVIDER...: exactly these directories, in this order.
lists() {
    local wanted=("${@:2}")
    [[ $(sed -n 's/^provider //p' <("$hail" info --record "$1")) == "$(printf '%s\n' "${wanted[@]/#/$PWD/}")" ]] ||
        fail "wanted ${wanted[*]} listed: $("$hail" info --record "$1")"
}

# seal FILE: adds the checksum to the other lines of a record.
seal() {
    local sum
    sum=$(tr '\nA-Z' ' a-z' <"$1" | b2sum --length 128)
    echo "checksum ${sum%% *}" >>"$1"
}

# bytes_of HEX
bytes_of() {
    # shellcheck disable=SC2001 # a pattern cannot repeat its match before bash 5.2
    printf %b "$(sed 's/../\\x&/g' <<<"$1")"
}
