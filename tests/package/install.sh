#!/usr/bin/env bash
# Usage: install.sh BUILD_DIRECTORY
# Installs a finished build outside the checkout, and uses it in each of the documented ways.

set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
# shellcheck source=tests/package/consumer.sh
source "$here/consumer.sh"
# shellcheck source=tests/support/scratch.sh
source "$here/../support/scratch.sh"

# Moving the prefix shows that nothing in it remembers where it was installed.
cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first prefix
libdir=$(dirname "$(find "$scratch/prefix" -name libgf2n.a)")
export PKG_CONFIG_PATH=$libdir/pkgconfig
read -ra cflags <<<"$(pkg-config --cflags gf2n)"
read -ra libs <<<"$(pkg-config --libs gf2n)"

expect_programs prefix "$(pkg-config --modversion gf2n)" gf2n-gen gf2n-bench gf2n-hail

# pkg-config, with the example and with the README's program.
awk '/^```$/ { inside = 0 } inside; /^```c$/ { inside = 1 }' "$root/README.md" >readme.c
with_pkg_config "$scratch/prefix" "$root/examples/multiply.c"
with_pkg_config "$scratch/prefix" readme.c

# Each header on its own, in the oldest languages that are promised.
strict=(-Wall -Wextra -Wpedantic -Wconversion -Wundef -Werror "${cflags[@]}")
for header in prefix/include/gf2n/*.h; do
    echo "#include <gf2n/${header##*/}>" >alone.c
    cc -std=c99 "${strict[@]}" -fsyntax-only alone.c
    c++ -std=c++11 "${strict[@]}" -fsyntax-only -x c++ alone.c
done
for order in "gf2n inline" "inline gf2n"; do
    printf '#include <gf2n/%s.h>\n' "${order% *}" "${order#* }" >both.c
    cc -std=c99 "${strict[@]}" -fsyntax-only both.c
done
c++ -std=c++11 "${strict[@]}" -x c++ "$here/only_mul.c" "${libs[@]}" -o from_cxx
LD_LIBRARY_PATH=$libdir ./from_cxx

# A static link takes only what it calls.
static_link_is_under() {
    cc -std=c99 -O2 -s "${strict[@]}" "$here/$2.c" "$libdir/libgf2n.a" -o "$2"
    "./$2"
    local size
    size=$(wc -c <"$2")
    echo "$2.c, linked with the static library, takes $size bytes"
    ((size < $1 * 1024)) || fail "that is not under $1 KiB"
}
static_link_is_under 128 only_mul
static_link_is_under 300 one_field

# The shared library needs only the C library, and exports exactly what the headers declare.
readelf -d "$libdir/libgf2n.so" >dynamic
grep -q 'SONAME.*libgf2n\.so\.1' dynamic || fail "no SONAME"
if grep NEEDED dynamic | grep -vE '\[(libc\.so|ld-linux)'; then
    fail "it links more than the C library"
fi
diff <(nm -D --defined-only "$libdir/libgf2n.so" | awk '{ print $3 }' | sort) \
    <(grep -h '^GF2N_API' prefix/include/gf2n/*.h | grep -oE 'gf2n[a-z0-9_]*\(' | tr -d '(' | sort) ||
    fail "the exported symbols are not those of the headers"
if nm -D --undefined-only "$libdir/libgf2n.so" | grep -E 'abort|assert|exit|printf|puts|write'; then
    fail "it can abort or print"
fi
if nm -g --defined-only "$libdir/libgf2n.a" | awk 'NF == 3 && $3 !~ /^gf2n/' | grep .; then
    fail "the static library has names that could clash with a program's"
fi

# The drop-ins lie where no program finds them unasked.
diff <(find "$scratch/prefix" -name 'libisal*' -o -name 'liberasurecode*' | sort) \
    <(printf '%s\n' "$libdir"/gf2n/dropin/{liberasurecode_rs_vand.so.1,libisal.so.2}) ||
    fail "the drop-ins are not in their own directory alone"

with_cmake by_package -DCMAKE_PREFIX_PATH="$scratch/prefix"
echo "64 x^64+x^4+x^3+x+1" >fields.txt
prefix/bin/gf2n-gen tables fields.txt --out tables >/dev/null
with_cmake by_subdirectory -DGF2N_SOURCE="$root" -DGF2N_TABLES_DIR="$scratch/tables"
echo "The installed library works"
