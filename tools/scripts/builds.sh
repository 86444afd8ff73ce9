# shellcheck shell=bash
# Configuring, building and testing. Every build has a directory under build/.

jobs=$(getconf _NPROCESSORS_ONLN)
release=$root/build/release

# Of the two architectures with vector code, the one that this machine is not.
other_architecture=aarch64-linux-gnu
[[ $(uname -m) != aarch64 ]] || other_architecture=x86_64-linux-gnu

tests_only=(-DGF2N_BUILD_TOOLS=OFF -DGF2N_BUILD_BENCH=OFF -DGF2N_BUILD_EXAMPLES=OFF)
with_clang=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++)

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure DIRECTORY [CMAKE OPTION...]
configure() {
    local directory=$1 generator=()
    shift
    if [[ ! -f $directory/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    quietly cmake -S "$root" -B "$directory" ${generator[@]+"${generator[@]}"} "$@"
}

# build DIRECTORY [TARGET...]
build() {
    local directory=$1 show=quietly
    shift
    say "Building in ${directory#"$root"/}"
    [[ ! -t 2 ]] || show='command'
    $show cmake --build "$directory" --parallel "$jobs" ${1:+--target} "$@" >&2
}

# run_tests DIRECTORY [CTEST OPTION...]
run_tests() {
    (cd "$1" && ctest --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}")
}

# Like run_tests, but a skipped test is a failure.
run_every_test() {
    run_tests "$@" | tee "$1/log"
    ! grep -q Skipped "$1/log" || die "a test in $1 did not run"
}

# configure_cross DIRECTORY TARGET [CMAKE OPTION...]
configure_cross() {
    configure "$1" -DCMAKE_TOOLCHAIN_FILE="$root/cmake/Cross.cmake" -DGF2N_CROSS_TARGET="$2" \
        "${tests_only[@]}" "${@:3}"
}

configure_release() {
    need "${test_packages[@]}"
    need_python tools/report/requirements.txt
    configure "$release" ${GF2N_WERROR:+"-DGF2N_WERROR=$GF2N_WERROR"} -DGF2N_PYTHON="$python"
}
