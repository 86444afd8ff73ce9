#!/usr/bin/env bash
# Usage: transcripts.sh SOURCE_TREE PROGRAM...
# Runs the manual's console blocks, with the programs on the path, in an empty directory for each
# page. A command starts with "$ " and goes on in lines that start with "> ". The lines under it
# must be exactly its standard output and error. It must exit with 0, or with N if it ends in the
# comment "# status N". Each has a shell of its own. The directory is shown as /home/you.

for program in "${@:2}"; do
    PATH=$(dirname "$(realpath "$program")"):$PATH
done
# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/pages.sh"

# check_command PLACE COMMAND OUTPUT
check_command() {
    local wanted=0 status=0
    [[ ! $2 =~ \#\ status\ ([0-9]+)$ ]] || wanted=${BASH_REMATCH[1]}
    printf %s "$3" >expected
    (cd work && bash -e -o pipefail -c "$2") </dev/null >actual 2>&1 || status=$?
    sed -i "s|$(realpath work)|/home/you|g" actual
    diff -u expected actual || fail "$1: the command printed something else"
    ((status == wanted)) || fail "$1: the command exited with $status, not $wanted"
    count=$((count + 1))
}

count=0
for page in "${pages[@]}"; do
    lines_of "$page" console >lines
    mkdir work
    place='' command='' output=''
    while IFS= read -r line; do
        number=${line%%:*} text=${line#*:}
        if [[ $text == '$ '* ]]; then
            [[ -z $place ]] || check_command "$place" "$command" "$output"
            place=$page:$number command=${text:2} output=
        elif [[ -z $place ]]; then
            fail "$page:$number: there is no command above this line"
        elif [[ $text == '> '* && -z $output ]]; then
            command+=$'\n'${text:2}
        else
            output+=$text$'\n'
        fi
    done <lines
    [[ -z $place ]] || check_command "$place" "$command" "$output"
    rm -rf work
done
((count > 0)) || fail "the manual has no commands"
echo "$count commands print what the manual says"
