# shellcheck shell=bash
# Configuring, building and testing. Every build has a directory under build/.

jobs=$(getconf _NPROCESSORS_ONLN)
release=$root/build/release
everyday=$root/build/test

# The builds have many objects in common, and ccache compiles each of those once.
export CCACHE_DIR=${CCACHE_DIR:-$root/build/ccache} CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root}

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
    if command -v ccache >/dev/null; then
        set -- -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache "$@"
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
run_tests() { # one more than there are cores, as some tests mostly wait
    (cd "$1" && ctest --parallel $((jobs + 1)) --output-on-failure --no-tests=error "${@:2}")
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

# For GF2N_WITHOUT. Code that this CPU cannot run would only add to the time of a build.
features_that_this_cpu_lacks() {
    local pair
    for pair in pclmul:pclmulqdq avx2:avx2 avx512:avx512bw gfni:gfni vpclmul:vpclmulqdq; do
        [[ ! -r /proc/cpuinfo ]] || grep -qw "${pair#*:}" /proc/cpuinfo || printf '%s,' "${pair%:*}"
    done
}

# The library with its contracts on, for this CPU's best tier where that is known, and plain C.
configure_everyday() {
    local knows_this_cpu=OFF
    [[ ! -r /proc/cpuinfo ]] || knows_this_cpu=ON
    need "${test_packages[@]}"
    configure "$everyday" -DGF2N_WERROR="${GF2N_WERROR:-OFF}" -DGF2N_CONTRACTS=ON \
        -DGF2N_BEST_AND_PORTABLE=$knows_this_cpu -DGF2N_WITHOUT="$(features_that_this_cpu_lacks)"
}

# The library as it ships.
configure_release() {
    need "${test_packages[@]}" "${watcher_packages[@]}"
    need_python tools/report/requirements.txt
    configure "$release" -DGF2N_WERROR="${GF2N_WERROR:-OFF}" -DGF2N_PYTHON="$python"
}
