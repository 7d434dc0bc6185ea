#!/bin/sh
# platforms.sh BUILD: other processors, libraries and systems. It needs Debian on x86-64.
set -eu
. tests/checks/cross.sh

echo "x86-64 without AVX:"
replays portable qemu-x86_64 -cpu qemu64 "$build/replay" "$build/dungeon" "$build/transcript"

echo "aarch64:"
cross aarch64-linux-gnu-gcc arm -O2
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
for name in replay guards; do
  host aarch64-linux-gnu-gcc arm $name "$libraries/libsqlite3.so.0"
done
replays neon on_arm "$build/arm/replay" "$build/arm/dungeon" "$build/transcript"
on_arm "$build/arm/guards" "$build/arm/dungeon"

echo "musl:"
cross musl-gcc musl "-Og -DDUNGEON_QUICK_BUILD" # only the C library differs here
# Debian's static SQLite serves, once the names that only glibc has are mapped to the usual ones.
renames="--redefine-sym=__memcpy_chk=memcpy --redefine-sym=__memset_chk=memset"
for name in fcntl fstat ftruncate lstat mmap open pread pwrite stat; do
  renames="$renames --redefine-sym=${name}64=$name"
done
# shellcheck disable=SC2086 # one word an option
objcopy $renames /usr/lib/x86_64-linux-gnu/libsqlite3.a "$build/musl/libsqlite3.a"
host musl-gcc musl replay "$build/musl/libsqlite3.a"
"$build/musl/replay" "$build/musl/dungeon" "$build/transcript"

echo "Headers like Apple's:"
sh tests/checks/apple.sh "$build"

echo "Windows, under Wine:"
sh tests/checks/windows.sh "$build"
