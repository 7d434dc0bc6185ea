#!/bin/sh
# windows.sh BUILD: builds the DLL with each compiler, and runs it under Wine.
set -eu
. tests/checks/cross.sh
mingw=x86_64-w64-mingw32

# check_linkage FOLDER: the DLL needs no compiler's runtime, and offers only the entry point.
check_linkage() {
  $mingw-objdump -p "$build/$1/dungeon.dll" |
    sed -n 's/.*DLL Name: //p; s/^\t\[ *[0-9]*\] \([a-z_].*\)/\1/p' | xargs |
    grep -x "KERNEL32.dll msvcrt.dll sqlite3_dungeon_init"
}

cross "clang --target=$mingw" windows-clang -O2
check_linkage windows-clang
cross $mingw-gcc windows-gcc -O0
check_linkage windows-gcc

sqlite=$build/sqlite-windows
[ -f "$sqlite/Library/bin/sqlite3.dll" ] ||
  micromamba create -q -y -p "$sqlite" -c conda-forge --platform win-64 --no-deps libsqlite \
    > /dev/null
cp "$sqlite/Library/bin/sqlite3.dll" "$build/windows-clang"
host $mingw-gcc windows-clang replay "$build/windows-clang/sqlite3.dll"

WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
trap '/usr/lib/wine/wineserver -w; rm -rf "$WINEPREFIX"' EXIT
cd "$build"
in_wine() { /usr/lib/wine/wine64 windows-clang/replay.exe "$@"; }

replays avx2 in_wine 'windows-clang\dungeon' transcript
# Wine's server ends soon after its last program, and drops one that connects meanwhile.
/usr/lib/wine/wineserver -w
# GCC's build differs only in having no vector kernel, so the first queries will do.
head -z -n 1000 transcript > windows-gcc/transcript
replays portable in_wine 'windows-gcc\dungeon' windows-gcc/transcript
