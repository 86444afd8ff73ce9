#!/usr/bin/env bash
# Every command, straight to real servers.

# shellcheck source=tests/hail/s3/servers.sh
source "$(dirname "$0")/servers.sh"

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=test \
    -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem 2>/dev/null
start_rclone --cert "$scratch/certificate.pem" --key "$scratch/key.pem"
secure=$server
start_rclone
rclone=$server
start_seaweedfs
seaweedfs=$server

for server in "$rclone" "$seaweedfs"; do
    begin "three buckets and a disk, on $server"
    mkdir disk
    all=("s3:$server/one/trip" "s3:$server/two/trip/deeper/" "s3:$server/three" disk)
    "$helper" data 18000000 1 >in
    expect 0 put --record record --data 2 in "${all[@]}"
    gets_the_file "${all[@]:1:2}"
    expect 0 audit --record record "${all[@]}"
    read -r count bytes < <(sed -n 's/.*three: \([0-9]*\) requests, \([0-9]*\) bytes.*/\1 \2/p' stderr)
    ((count > 100 && count <= 132 && bytes > 128 * 4096 && bytes < 128 * 5120)) || fail "$(cat stderr)"

    expect 0 audit --json --samples 1 --record record
    [[ $(grep -oE '"requests": ?5, ?"bytes": ?[0-9]{4}}' stdout | wc -l) == 3 ]] || fail "$(cat stdout)"

    s3 GET "one/$(keys one trip/)" --output sound
    spoil one trip/ 1000000 3000000
    s3 DELETE "three/$(keys three "")"
    expect 1 audit --full --record record "${all[@]}"
    printed "damaged ok missing ok"
    expect 0 repair --record record --onto "${all[2]}" "${all[@]}"
    s3 GET "one/$(keys one trip/)" --output mended
    same sound mended
    spoil one trip/ 1000000 3000000
    expect 1 audit --record record "${all[@]}"
    printed "damaged ok ok ok"
    s3 PUT "one/$(keys one trip/)" --data-binary "" --header "Content-Type: text/plain"
    expect 1 audit --record record "${all[@]}"
    printed "damaged ok ok ok"
    expect 0 move --record record "${all[1]}" "s3:$server/two/moved"
    holds_nothing two trip/
    rm -r disk
    gets_the_file
    expect 1 delete --force --record record "${all[0]}" "s3:$server/two/moved" "${all[2]}"
    for bucket in one two three; do
        holds_nothing $bucket ""
    done

    begin "awkward prefixes, and a server behind exec:, on $server"
    all=("s3:$server/one/a b+c&d=é~*" "s3:$server/one/100%25%3F<" "exec:gf2n-hail serve s3:$server/one/far")
    echo small >in
    expect 0 put --record record --data 1 in "${all[@]}"
    expect 0 audit --record record "s3:$server/one/a%20b%2Bc%26d%3D%C3%A9~%2A" "${all[@]:1}"
    expect 0 delete --record record
    holds_nothing one ""

    begin "one place that is named twice, on $server"
    echo small >in
    for twin in "s3:$server/one/x/" "s3:HTTP${server#http}/one/%78" "exec:gf2n-hail serve s3:$server/one/x"; do
        expect 2 put --record record --data 1 in "s3:$server/one/x" "$twin"
        said "are the same provider"
        holds_nothing one ""
    done
    expect 0 put --record record --data 1 in "s3:$server/"{one,one/x,one/xy,two/x}
    expect 0 delete --record record "s3:$server/"{one,one/x,one/xy,two/x}

    begin "a refused key and a missing bucket are unreachable, on $server"
    mkdir p0 p1
    echo small >in
    all=("s3:$server/one/refused" p0 p1)
    expect 0 put --record record --data 1 in "${all[@]}"
    for wrong in AWS_SECRET_ACCESS_KEY=wrong/secret AWS_ACCESS_KEY_ID=OTHERTESTKEYID; do
        (export "${wrong?}" && expect 1 audit --record record "${all[@]}")
        printed "unreachable ok ok"
        said "the server answered 403"
        keeps_secrets stdout stderr record
    done
    expect 1 audit --record record "s3:$server/nowhere" p0 p1
    printed "unreachable ok ok"
    said "NoSuchBucket; create the bucket first"
    expect 0 delete --record record "${all[@]}"

    begin "a put that fails or is killed leaves no upload, on $server"
    all=("s3:$server/one/failed" "s3:$server/two/failed")
    expect 2 put --record record --data 1 --command "head -c 1000000 /dev/zero; false" "${all[@]}"
    said "nothing was left behind"
    holds_nothing one ""
    for whom in "the program" "its servers too"; do
        rm -f started
        setsid "$hail" put --record record --data 1 --command "echo \$\$ >started; exec sleep 60" \
            "${all[@]}" &
        disown
        eventually "test -s started"
        [[ -n $(keys one "" uploads) ]] || fail "there is no upload"
        if [[ $whom == "the program" ]]; then
            kill -KILL $! "$(<started)"
        else
            kill -KILL -- -$! "$(<started)"
        fi
        eventually "! pgrep --session $! --runstates R,S,D >/dev/null"
        [[ $whom != "the program" ]] || holds_nothing one ""
        expect 0 delete --force --record record "${all[@]}"
        holds_nothing one ""
        holds_nothing two ""
    done
done

# The directory that rclone serves stands in for a mount of its bucket, where no upload shows.
begin "a move between a bucket and its mount keeps the share"
mkdir p0
"$helper" data 50000 1 >in
for prefix in mounted unmounted; do
    bucket=s3:$rclone/three/$prefix mount=$scratch/rclone/three/$prefix
    expect 0 put --record $prefix --data 1 in "$bucket" p0
    before=$(snapshot "$mount")
    if [[ $prefix == mounted ]]; then
        expect 0 move --record $prefix "$bucket" "$mount"
    else
        expect 0 move --record $prefix "$mount" "$bucket"
    fi
    unchanged "$before" "$mount"
    expect 0 audit --full --record $prefix
done

title="a move is not taken in by a listing from a cache"
expect 0 put --record hidden --data 1 in "$mount" p0 # rclone goes on listing what it saw before
before=$(snapshot "$mount")
if "$hail" move --timeout 2 --record hidden "$mount" "$bucket" 2>stderr; then
    unchanged "$before" "$mount"
else
    [[ $(snapshot "$mount") == "$before" ]] || said "is missing or may not be sound"
fi

begin "the manual's walk-through"
mkdir photos disk "$HOME/.aws"
echo smile >photos/one
printf "[%s]\naws_access_key_id = $AWS_ACCESS_KEY_ID\naws_secret_access_key = $AWS_SECRET_ACCESS_KEY\n" \
    north south west >"$HOME/.aws/credentials"
# shellcheck disable=SC2016 # these are Markdown's
sed -n '/^```sh$/,/^```$/{/^```/d;p}' "$s3_tests/../../../docs/hail-s3.md" |
    sed "s|https://s3.north.example/backups|$seaweedfs/one|; s|https://s3.south.example/backups|$rclone/two|
        s|https://s3.west.example/backups|$seaweedfs/three|; s|/mnt/disk|disk \&\& rm -r photos disk/*|
        s|audit.*|& \|\| :|" >steps
! grep -q https: steps || fail "it names a server that is not the test's"
env -u AWS_ACCESS_KEY_ID -u AWS_SECRET_ACCESS_KEY bash -e -o pipefail steps >stdout 2>stderr || fail "$(cat stderr)"
printed "ok ok ok missing"
[[ $(<photos/one) == smile ]] || fail "it did not come back"

begin "each profile has its own account, and one that only reads can audit"
mkdir p0
printf '[%s]\naws_access_key_id = %s\naws_secret_access_key = %s\n' reader READERKEYID reader/secret \
    me@example.com "$AWS_ACCESS_KEY_ID" "$AWS_SECRET_ACCESS_KEY" >"$HOME/.aws/credentials"
echo small >in
(
    export AWS_ACCESS_KEY_ID=other AWS_SECRET_ACCESS_KEY=other AWS_SESSION_TOKEN=other
    expect 0 put --record record --data 1 in "s3:me@example.com@$seaweedfs/one/p" p0
    keeps_secrets stdout stderr record
    expect 0 audit --record record "s3:reader@$seaweedfs/one/p" p0
    expect 2 put --record second --data 1 in "s3:reader@$seaweedfs/one/p" p0
    said "403 AccessDenied"
)
expect 1 audit --record record "s3:nobody@$seaweedfs/one/p" p0
said "has no line [nobody]"
AWS_ACCESS_KEY_ID="" expect 1 audit --record record "s3:$seaweedfs/one/p" p0
said "set AWS_ACCESS_KEY_ID"
for name in "s3:http://TESTKEYID:test/secret@${seaweedfs#http://}/one" "s3:TESTKEYID:test/secret@$seaweedfs/one" \
    "s3:$seaweedfs/one?X-Amz-Credential=TESTKEYID"; do
    expect 2 audit --record record "$name" p0
    said "may have no key"
    keeps_secrets stdout stderr
done

begin "TLS is verified"
mkdir p0
echo small >in
expect 2 put --record record --data 1 in "s3:$secure/one/tls" p0
said "certificate is not trusted"
export AWS_CA_BUNDLE=$scratch/certificate.pem
expect 0 put --record record --data 1 in "s3:$secure/one/tls" p0
gets_the_file "s3:$secure/one/tls"
openssl req -x509 -key "$scratch/key.pem" -subj /CN=test -addext subjectAltName=DNS:other.invalid \
    -out other.pem
start_rclone --cert "$PWD/other.pem" --key "$scratch/key.pem"
AWS_CA_BUNDLE=$PWD/other.pem expect 1 audit --record record "s3:$server/one/tls" p0
said "is for another host"
unset AWS_CA_BUNDLE

begin "memory does not grow with the share"
mkdir p0
# The process that takes the most is put's own, so a server's is measured behind exec:.
measured="exec:/usr/bin/time --format %M --output kilobytes gf2n-hail serve s3:$seaweedfs/two/large"
expect 0 put --record record --data 1 --command "head -c 70000000 /dev/zero" "$measured" p0
(($(<kilobytes) < 50000)) || fail "storing took $(<kilobytes) kB"
expect 0 audit --full --record record "$measured" p0
(($(<kilobytes) < 50000)) || fail "reading took $(<kilobytes) kB"
