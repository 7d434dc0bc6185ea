#!/bin/sh
# platforms.sh BUILD: other processors, another libc, and Windows. It needs Debian on x86-64.
set -eu
unset MAKEFLAGS
build=$(realpath "$1")

# Cross-compilers get SQLite's headers, and none of this system's others.
mkdir -p "$build/include"
cp /usr/include/sqlite3.h /usr/include/sqlite3ext.h "$build/include"
cross() { make -s CPPFLAGS="-I$build/include" CFLAGS="-O2 -Werror" CC="$1" BUILD="$build/$2"; }
host() {
  compiler=$1 folder=$2 name=$3
  shift 3
  "$compiler" -O1 -I"$build/include" "tests/drivers/$name.c" -o "$build/$folder/$name" "$@"
}

echo "x86-64 without AVX:"
qemu-x86_64 -cpu qemu64 "$build/replay" "$build/dungeon" "$build/transcript" | grep "portable.* 0 differ"

echo "aarch64:"
cross aarch64-linux-gnu-gcc arm
if [ ! -d "$build/arm/usr" ]; then
  # A private package list, so that the system needs no second architecture.
  mkdir -p "$build/arm/lists/partial"
  apt_for_arm() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root \
      -o Dir::State::lists="$build/arm/lists" -o Dir::Cache="$build/arm" "$@"
  }
  apt_for_arm update || echo "Some package lists could not be fetched."
  (cd "$build/arm" && apt_for_arm download libsqlite3-0 && dpkg-deb -x libsqlite3-0_*.deb .)
fi
libraries=$build/arm/usr/lib/aarch64-linux-gnu
on_arm() { qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$@"; }
for name in replay guards; do host aarch64-linux-gnu-gcc arm $name "$libraries/libsqlite3.so.0"; done
on_arm "$build/arm/replay" "$build/arm/dungeon" "$build/transcript" | grep "neon.* 0 differ"
on_arm "$build/arm/guards" "$build/arm/dungeon"

echo "musl:"
cross musl-gcc musl
# Debian's static SQLite serves, once the names that only glibc has are mapped to the usual ones.
renames="--redefine-sym=__memcpy_chk=memcpy --redefine-sym=__memset_chk=memset"
for name in fcntl fstat ftruncate lstat mmap open pread pwrite stat; do
  renames="$renames --redefine-sym=${name}64=$name"
done
# shellcheck disable=SC2086 # one word an option
objcopy $renames /usr/lib/x86_64-linux-gnu/libsqlite3.a "$build/musl/libsqlite3.a"
host musl-gcc musl replay "$build/musl/libsqlite3.a"
"$build/musl/replay" "$build/musl/dungeon" "$build/transcript"

echo "Windows, only built; it imports and exports:"
cross x86_64-w64-mingw32-gcc windows
x86_64-w64-mingw32-objdump -p "$build/windows/dungeon.dll" |
  sed -n 's/.*DLL Name: //p; s/^\t\[ *[0-9]*\] \([a-z_].*\)/\1/p' | xargs |
  grep -x "KERNEL32.dll msvcrt.dll sqlite3_dungeon_init"
