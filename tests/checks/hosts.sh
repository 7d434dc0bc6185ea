#!/bin/sh
# hosts.sh BUILD: one binary on old and new releases of SQLite, which micromamba fetches.
set -eu
build=$1

# Runs a command with a release's library and shell. "newest" is whatever conda-forge has.
with_sqlite() {
  release=$1
  folder=$(realpath "$build")/sqlite-$release
  shift
  [ "$release" = newest ] && package=sqlite || package=sqlite=$release
  [ -d "$folder" ] || micromamba create -q -y -p "$folder" -c conda-forge "$package" > /dev/null
  LD_LIBRARY_PATH=$folder/lib PATH=$folder/bin:$PATH "$@"
}

"$build/replay" "$build/dungeon" "$build/transcript" UTF-16
with_sqlite 3.32.3 "$build/replay" "$build/dungeon" "$build/transcript" UTF-16
for each in 3.32.3 newest; do
  with_sqlite $each "$build/replay" "$build/dungeon" "$build/transcript"
  with_sqlite $each "$build/threads" "$build/dungeon" "SELECT dungeon_min_hp('[[1]]')"
  with_sqlite $each "$build/progress" "$build/dungeon"
done

echo "JSONB as the newest release writes it:"
with_sqlite newest sqlite3 -bail -cmd ".load $build/dungeon" :memory: < tests/checks/jsonb.sql | grep -x ok

echo "An older host is refused:"
with_sqlite 3.30.1 sqlite3 :memory: ".load $build/dungeon" 2>&1 | grep "needs SQLite 3.32 or later"

echo "One name is exported:"
nm -D --defined-only "$build/dungeon.so" | awk '{print $3}' | xargs | grep -x sqlite3_dungeon_init
