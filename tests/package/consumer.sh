# shellcheck shell=bash
# Builds the example as a user's project would, and runs it.

package_tests=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$package_tests/../.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# expect_product COMMAND...
expect_product() {
    "$@" >output
    grep -q fbb6712092fd6a8c output || fail "$* printed: $(cat output)"
}

# with_pkg_config PREFIX SOURCE
with_pkg_config() {
    local libdir flags
    libdir=$(dirname "$(find "$1" -name libgf2n.a)")
    read -ra flags <<<"$(PKG_CONFIG_LIBDIR=$libdir/pkgconfig pkg-config --cflags --libs gf2n)"
    cc "$2" "${flags[@]}" -o program
    expect_product env LD_LIBRARY_PATH="$libdir" ./program
}

# with_cmake DIRECTORY [CMAKE OPTION...]
with_cmake() {
    cmake -S "$package_tests/consumer" -B "$1" -DEXAMPLE="$root/examples/multiply.c" "${@:2}" >/dev/null
    cmake --build "$1" --parallel "$jobs" >/dev/null
    expect_product "$1/shared"
    expect_product "$1/static"
}

# expect_programs PREFIX VERSION PROGRAM...
expect_programs() {
    local program
    for program in "${@:3}"; do
        [[ $("$1/bin/$program" --version) == "$program $2" ]] || fail "$program --version"
        [[ -s $1/share/man/man1/$program.1 ]] || fail "$program has no man page"
    done
}
