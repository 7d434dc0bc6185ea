# shellcheck shell=sh
# What the scripts of `make packages` share.

# From packages.sh: the checkout, a temporary folder, and the three sources of a package.
export root="${root:?}" work="${work:?}" url="${url:?}" archive="${archive:?}" tgz="${tgz:?}"

# example PAGE HEADING LANGUAGE: the first block in that language after the heading.
example() {
  sed -n "/^#* $2\$/,\$p" "$root/docs/$1.md" | sed -n "/^\`\`\`$3\$/,\$p" | sed '1d; /^```$/,$d'
}

# expect WHAT OUTPUT COMMAND...
expect() {
  what=$1 wanted=$2
  shift 2
  found=$("$@") || found="$found (status $?)"
  if [ "$found" != "$wanted" ]; then
    printf '%s gives\n%s\nnot\n%s\n' "$what" "$found" "$wanted"
    exit 1
  fi
  echo "ok: $what"
}

# Shows a command's output only if it fails.
quietly() { "$@" > "$work/log" 2>&1 || { cat "$work/log"; exit 1; }; }

# Enters a new, empty Node project.
new_project() {
  cd "$(mktemp -d "$work/project XXXXXX")" || exit
  echo '{"name": "app", "private": true}' > package.json
}

# use_conda NAME VERSION: puts a program from conda-forge first on the path.
use_conda() {
  [ -d "$root/build/$1-$2/bin" ] ||
    quietly micromamba create -q -y --no-pyc -p "$root/build/$1-$2" -c conda-forge "$1=$2"
  PATH=$root/build/$1-$2/bin:$PATH
}

# What the examples of docs/editors.md print.
sample_ranking() { printf 'docs/samples/mine/maps/%s.tmx %s\n' gallery 3 ford 7 shaft 13; }
