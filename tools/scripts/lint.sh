# shellcheck shell=bash
# tools/dev lint.

# Every source file, and a few instances of each that is compiled per field: together they take
# every instruction set and every branch on the size of an element.
files_to_tidy() {
    sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$1/compile_commands.json" | sort -u |
        awk '!/\/instances\// || /_80[_.]/ || /_32(_portable)?\.c$/ || /_163(_p[a-z]*_x1)?\.c$/'
}

# The analyzer's usual budget for a function is 225000 nodes, and most kernels use it all.
tidy() {
    tr '\n' '\0' | xargs -0 -n 1 -P "$jobs" clang-tidy --quiet --config-file="$root/.clang-tidy" -p "$1" \
        --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=50000} \
        2> >(grep -v 'warnings\? generated' >&2)
}

command_lint() {
    local sources=() file
    need clang-format
    need_python tools/report/requirements.txt
    need_python tools/report/lint-requirements.txt
    cd "$root"
    while IFS= read -r file; do
        sources+=("$file")
    done < <(find include src dropin tools tests bench examples python -name '*.[ch]' -o -name '*.[ch]pp')
    if [[ ${1:-} == --fix ]]; then
        clang-format -i "${sources[@]}"
        "$python" -m ruff format --quiet bench python tools tests
        return
    fi

    need "${test_packages[@]}" "${watcher_packages[@]}" "${clang_packages[@]}" clang-tidy shellcheck
    need_cross_compiler "$other_architecture"
    say "clang-format"
    clang-format --dry-run --Werror "${sources[@]}"
    say "The order of includes"
    # The manual's table of folders is that order.
    local folders
    mapfile -t folders < <(sed -n 's/^| .src\/\([a-z0-9]*\). |.*/\1/p' docs/architecture.md)
    tools/scripts/includes.sh src "${folders[@]}"
    tools/scripts/includes.sh tools/hail protocol s3 system owner commands
    say "shellcheck"
    # The files of tools/scripts share their variables, so they are checked as tools/dev includes them.
    shellcheck --external-sources --check-sourced tools/dev tools/scripts/includes.sh
    find .ci bench tests -type f \( -name '*.sh' -o -name run \) -exec shellcheck --external-sources {} +
    say "ruff and mypy"
    "$python" -m ruff format --check bench python tools tests
    "$python" -m ruff check bench python tools tests
    "$python" -m mypy --strict --cache-dir build/mypy-cache tools/report python/src/gf2n tests/hail/s3
    "$python" -m mypy --strict --cache-dir build/mypy-cache --ignore-missing-imports tests/swift bench/dropin

    say "gofmt and go vet"
    need_go tests/oracle/klauspost
    ! gofmt -d tests | grep . || die "run gofmt -w tests"
    go -C tests/oracle/klauspost vet

    say "clang-tidy"
    configure build/lint "${with_clang[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    files_to_tidy build/lint | tidy build/lint
    tidy_python
    # Apart, as this build compiles some other files twice.
    configure build/lint-fuzz "${with_clang[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DGF2N_FUZZ=ON
    files_to_tidy build/lint-fuzz | grep /tests/fuzz/ | tidy build/lint-fuzz
    configure_cross build/lint-cross "$other_architecture" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    files_to_tidy build/lint-cross | grep -E '/(src/cpu|tests/check|instances)/' | grep -v portable | tidy build/lint-cross
}
