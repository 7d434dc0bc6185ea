#!/bin/sh
# `make install` and the single file, with the programs that load what they give.
set -eu
. tests/checks/routes.sh
mkdir "$work/make" "$work/make/source"
cd "$work/make"
tar -xzf "$archive" -C source --strip-components 1
example install C c > app.c
example install Tcl tcl > app.tcl

make -s -C source install PREFIX="$PWD/prefix"
export PKG_CONFIG_PATH="$PWD/prefix/lib/pkgconfig"
expect "the shell, after make install" 7 sh -c "$(example install Shell sh)"
# shellcheck disable=SC2046 # one word a flag
cc -Wall -Wextra -Werror app.c $(pkg-config --cflags --libs sqlite-dungeon) -o linked
expect "C, with the static library" 7 ./linked
expect "the static library defines one name" sqlite3_dungeon_init \
  sh -c "nm -g --defined-only prefix/lib/libdungeon.a | awk 'NF == 3 {print \$3}'"
make -s -C source install DESTDIR="$PWD/staged" PREFIX=/usr
expect "DESTDIR" 4 sh -c 'find staged/usr -type f | wc -l'
make -s -C source uninstall DESTDIR="$PWD/staged" PREFIX=/usr
expect "make uninstall" "" find staged -type f

cp "$root/dist/dungeon.c" "$root/dist/dungeon.h" .
cc -DSQLITE_CORE app.c dungeon.c -lsqlite3 -o embedded
expect "C, with the single file" 7 ./embedded
cc -fPIC -shared dungeon.c -o dungeon.so
expect "Tcl, with the single file" 7 tclsh app.tcl
kernel_of() { sqlite3 -cmd ".load $1" :memory: 'SELECT dungeon_kernel()'; }
expect "the single file's kernel" "$(kernel_of prefix/lib/dungeon)" kernel_of ./dungeon

expect "sqlite-utils" 7 sh -c "$(example install sqlite-utils sh)"
use_conda datasette 0.65
expect "Datasette" "[7]" sh -c "$(example install Datasette sh)"
