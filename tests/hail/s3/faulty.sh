#!/usr/bin/env bash
# A real server behind a proxy that makes things go wrong. The fourth argument is hail_growing_parts.

# shellcheck source=tests/hail/s3/servers.sh
source "$(dirname "$0")/servers.sh"
growing_parts=$4

start_seaweedfs
start_proxy
part='^PUT .*partNumber'
creation='^POST .*uploads='
completion='^POST .*uploadId='

# in_bucket SIZE PREFIX: puts a new file `in` on the proxy's bucket and two directories.
in_bucket() {
    mkdir -p p0 p1
    bucket=s3:$proxy/one/$2
    all=("$bucket" p0 p1)
    "$helper" data "$1" "$1" >in
    expect 0 put --record record --data 1 "${@:3}" in "${all[@]}"
}

# patiently FUNCTION ARGUMENT...: for a case with a short `timeout`, which a busy machine can make
# the healthy miss too. If it fails, it is run again with a longer one.
patiently() {
    for timeout in 1 4 16; do
        "$@" &
        wait $! && return
    done
}

begin "an upload outlasts failures of every step"
rules "lose-reply 1 $creation" "slow-down 1 list-type" "internal 1 $part" "drop 1 $part" \
    "corrupt 1 $part" "request-timeout 1 $part" "error-in-200 1 $part" "error-in-200 1 $completion" \
    "lose-reply 1 $completion"
in_bucket 9000000 main
(($(requests ' PUT ') >= 7 && $(requests ' POST ') == 5)) || fail "$(cat "$scratch/proxy/log")"
[[ -z $(keys one main uploads) ]] || fail "the upload whose reply was lost is still there"
size=$(stat -c %s "$(share p0)")
rows="^GET .*hail bytes=(?!0-63|$((size - 1))-)"

title="a get asks for each byte once, in few requests"
rules
gets_the_file "$bucket"
asked=$(awk -F'[ =-]' '/ bytes=[1-9]/ { sum += $(NF - 1) - $(NF - 2) + 1 } END { print sum }' "$scratch/proxy/log")
((asked == size - 64 + 1 && $(requests .) < 20)) || fail "$(cat "$scratch/proxy/log")"

title="an audit counts its requests, and makes many at once over kept connections"
rules "latency always $rows"
expect 0 audit --record record "${all[@]}"
said "$bucket: $(requests .) requests"
connections=$(cut -d' ' -f1 "$scratch/proxy/log" | sort -u | wc -l)
at_once=$(cut -d' ' -f2 "$scratch/proxy/log" | sort -n | tail -1)
((connections <= 32 && at_once >= 8)) || fail "$connections connections, and $at_once at once"
rules
expect 0 audit --max-requests 20 --record record "${all[@]}"
(($(requests .) <= 20)) || fail "it made $(requests .) requests"
said "sampled 16 of"

title="reads outlast failures"
outlasts_failures() {
    rules "slow-down 3 $rows" "too-many 2 $rows" "cut 3 $rows" "drop 2 $rows" "web-page 1 $rows" \
        "error-in-200 1 $rows" "stall 1 $rows" "trickle 1 $rows"
    expect 0 audit --timeout $((4 * timeout)) --samples 20 --record record "${all[@]}"
}
patiently outlasts_failures
rules "cut 4 $rows"
gets_the_file "$bucket"
(($(requests ' bytes=') >= 11)) || fail "nothing was asked for again"

title="Retry-After is obeyed"
rules "retry-after 1 list-type"
began=${EPOCHREALTIME/./}
expect 0 audit --samples 1 --record record "${all[@]}"
((${EPOCHREALTIME/./} - began >= 1000000)) || fail "it did not wait"

title="a server that ignores ranges is read through, and not once for each sample"
rules "ignore-range always bytes="
expect 0 audit --record record "${all[@]}"
said "ignores ranges"
(($(requests ' bytes=') <= 4)) || fail "it made $(requests ' bytes=') requests"
rules "ignore-range always bytes="
gets_the_file "$bucket"
(($(requests ' bytes=') <= 4)) || fail "it made $(requests ' bytes=') requests"
rules "ignore-range always $rows"
expect 0 audit --record record "${all[@]}"

title="a failure that lasts is unreachable, and never damage"
# is_unreachable FAULT PATTERN WORDS
is_unreachable() {
    rules "$1 always $2"
    expect 1 audit --timeout "$timeout" --samples 4 --record record "${all[@]}"
    printed "unreachable ok ok"
    said "$3"
    keeps_secrets stdout stderr
    [[ $(requests redirected) == 0 ]] || fail "it followed a redirect"
}
patiently is_unreachable internal "$rows" "500 InternalError"
patiently is_unreachable denied "$rows" "403 AccessDenied"
patiently is_unreachable error-in-200 "$rows" "something other"
patiently is_unreachable web-page "$rows" "something other"
patiently is_unreachable redirect "$rows" "redirects are not followed"
patiently is_unreachable stall "$rows" "no progress for"
patiently is_unreachable echo "$rows" "answered 403"
patiently is_unreachable web-page list-type "not as S3 would"
patiently is_unreachable endless list-type "does not end"
for pattern in "$rows" "bytes=$((size - 1))-" bytes=0- list-type; do
    rules "denied always $pattern"
    expect 1 audit --full --record record "${all[@]}"
    printed "unreachable ok ok"
    expect 3 get --record record --output out "$bucket"
    names_as_damaged ""
done
expect 1 audit --record record "s3:$dead/one" p0 p1
printed "unreachable ok ok"

title="a session's token is sent and signed"
rules "token always ."
AWS_SESSION_TOKEN=the/token+ expect 0 audit --samples 1 --record record "${all[@]}"
expect 1 audit --samples 1 --record record "${all[@]}"
said InvalidToken

title="an upload that has vanished is not mistaken for the share that it was to replace"
spoil one main/ 5000 1
rules "no-upload always $completion"
expect 2 repair --record record "${all[@]}"
said NoSuchUpload
[[ -z $(keys one main uploads) ]] || fail "it left its upload"

begin "a server that is slow but moving is waited for"
is_waited_for() {
    rm -rf ./*
    rules "sip 1 $part" "spaces 1 $completion"
    in_bucket 7500000 slow --timeout $((2 * timeout))
    [[ $(requests ' POST ') == 2 ]] || fail "$(cat "$scratch/proxy/log")"
}
patiently is_waited_for

begin "an upload that fails is aborted"
mkdir p0
echo small >in
is_aborted() {
    rules "$1"
    expect 2 put --timeout "$timeout" --record "record$BASHPID" --data 1 in "s3:$proxy/one/$BASHPID" p0
    said "nothing was left behind"
    (($(requests ' DELETE ') > 0)) || fail "it did not get as far as the upload"
    holds_nothing one "$BASHPID/"
}
patiently is_aborted "denied always $part"
patiently is_aborted "internal always $part"
patiently is_aborted "error-in-200 always $completion"
rules "denied always ^(PUT|DELETE)"
expect 2 put --record record --data 1 in "s3:$proxy/one/failed" p0
said "delete --record record --force"
rules
expect 0 delete --force --record record "s3:$proxy/one/failed" p0
holds_nothing one failed

begin "one place behind two hosts is noticed, even if it lists uploads only by their whole key"
rules 'no-uploads always prefix=[^.]*&uploads='
in_bucket 1000 twice
expect 2 put --record second --data 1 in "$bucket" "s3:$server/one/twice"
said "are the same provider"
expect 2 move --record record "$bucket" "s3:$server/one/twice"
expect 0 audit --record record

begin "listings come a page at a time"
rules
in_bucket 1000 paged
key=$(keys one paged/)
for other in "${key%00.hail}"{0,00.a,00.b}; do
    s3 PUT "one/$other" --upload-file in
    s3 POST "one/$key?uploads=" >/dev/null
done
rules "pages always ^GET /one\\?"
expect 0 audit --record record "${all[@]}"
(($(requests continuation-token) >= 3)) || fail "$(cat "$scratch/proxy/log")"
expect 0 delete --record record "${all[@]}"
[[ $(keys one paged/ | wc -l) == 3 && -z $(keys one paged/ uploads) ]] || fail "$(keys one paged/ uploads)"

begin "parts that outgrow memory wait in a file, from which they can be sent again"
"$helper" data 30000000 1 >in
mkdir spool
rules "internal 1 partNumber=3"
TMPDIR=$PWD/spool "$growing_parts" "s3:$proxy/two" <in
[[ $(awk '/PUT/ { print $NF }' "$scratch/proxy/log" | sort -n | xargs) == "5242881 10485762 14271357 14271357" ]] ||
    fail "$(cat "$scratch/proxy/log")"
s3 GET "two/$(keys two "")" --output out
same in out
[[ -z $(ls spool) ]] || fail "it left $(ls spool)"
! TMPDIR=$PWD/nowhere "$growing_parts" "s3:$proxy/three" <in 2>stderr || fail "it needed no file"
said "cannot keep a part in"
holds_nothing three ""
