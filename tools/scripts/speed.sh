# shellcheck shell=bash
# The commands that measure: tools/dev demo, bench, report and static-bench.

command_demo() {
    need "${library_packages[@]}" libgf-complete-dev libisal-dev
    configure "$release"
    build "$release" gf2n-demo
    "$release/gf2n-demo"
}

command_bench() {
    need "${bench_packages[@]}" libsodium-dev
    configure "$release"
    build "$release" gf2n-bench
    if (($# > 0)); then
        "$release/gf2n-bench" --targets "$@"
        return
    fi
    build "$release" gf2n-hail || true # without libsodium, its row says that it was not measured
    "$release/gf2n-bench" --survey "$root/build/survey.json"
    "$root/bench/hail_put.sh" "$release/gf2n-hail"
    say "Wrote build/survey.json, which tools/dev report plots"
}

command_report() {
    (($# > 0)) || [[ -f $root/build/survey.json ]] || die "name some files, or first run tools/dev bench"
    need_python tools/report/requirements.txt
    "$python" "$root/tools/report/report.py" --out "$root/build/report" "${@:-$root/build/survey.json}"
}

command_static_bench() {
    local archives=$root/build/archives
    need "${bench_packages[@]}" autoconf automake dpkg-dev libtool make nasm
    if [[ ! -f $archives/lib/libbenchmark.a ]] && command -v apt-get >/dev/null; then
        say "Building static archives from Debian's sources, in build/archives"
        "$root/bench/static_archives.sh" "$archives"
    fi
    configure "$release" -DGF2N_ARCHIVE_DIR="$archives/lib"
    build "$release" gf2n-bench-static
    echo "$release/gf2n-bench-static"
}
