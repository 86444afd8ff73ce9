# shellcheck shell=bash
# What the commands of tools/dev need from Debian and from PyPI, and how it is installed.

python=$root/build/python/bin/python

library_packages=(gcc libc6-dev cmake ninja-build)
peer_packages=(g++ libfec-dev libgf-complete-dev libisal-dev libjerasure-dev libntl-dev libssl-dev)
bench_packages=("${library_packages[@]}" "${peer_packages[@]}" libbenchmark-dev)
test_packages=("${bench_packages[@]}" libsodium-dev liberasurecode-dev ccache check mandoc pkg-config)
test_packages+=(libarchive-dev libcurl4-openssl-dev libexpat1-dev)
watcher_packages=(qemu-user valgrind)
clang_packages=(clang libclang-rt-dev)

is_installed() {
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs the Debian packages that are missing. Elsewhere it names them, and carries on.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This is not Debian. Install your system's equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "first run, as root: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing with apt-get: ${missing[*]}"
    # Two commands may run side by side, and apt-get does not wait for its turn.
    as_root=(flock "$root/tools/scripts" "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq || say "Could not update the package lists; trying anyway"
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# In a subshell, waits until no other command is installing under build/.
take_turn() {
    mkdir -p "$root/build"
    exec 9>"$root/build/install.lock"
    ! command -v flock >/dev/null || flock 9
}

# Installs the Python packages of a requirements file, under build/python.
need_python() (
    local wanted=$root/$1 installed=$root/build/python/${1//\//-}
    take_turn
    ! cmp -s "$wanted" "$installed" || return 0
    need python3 python3-venv
    say "Installing with pip, in build/python: $(xargs <"$wanted")"
    [[ -x $python ]] || quietly python3 -m venv "$root/build/python"
    quietly "$python" -m pip install -r "$wanted"
    cp "$wanted" "$installed"
)

# need_conda NAME PACKAGE...: installs from conda-forge in build/conda/NAME. Fails without micromamba.
need_conda() (
    local prefix=$root/build/conda/$1
    take_turn
    [[ ! -d $prefix/conda-meta ]] || return 0
    command -v micromamba >/dev/null || return 1
    say "Installing from conda-forge, in build/conda/$1: ${*:2}"
    quietly micromamba create --yes --prefix "$prefix" --override-channels -c conda-forge "${@:2}" || {
        rm -rf "$prefix"
        return 1
    }
)

# Puts on the PATH a Go that is new enough for the module in this directory. Debian's is not.
need_go() {
    ! go -C "$1" list -m >/dev/null 2>&1 || return 0
    need_conda go go-nocgo || die "install the Go that $1/go.mod names, or micromamba"
    PATH=$root/build/conda/go/bin:$PATH
}

# Installs the compiler for a target, such as s390x-linux-gnu, and what runs its programs.
need_cross_compiler() {
    local architecture
    case $1 in
    aarch64-*) architecture=arm64 ;;
    arm-*) architecture=armhf ;;
    x86_64-*) architecture=amd64 ;;
    *) architecture=${1%%-*} ;;
    esac
    need "gcc-${1/_/-}" "libc6-dev-$architecture-cross" qemu-user
}
