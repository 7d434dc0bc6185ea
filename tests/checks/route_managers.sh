#!/bin/sh
# Each package manager, from each source, by the commands of docs/install.md; and Node's drivers.
set -eu
. tests/checks/routes.sh
use_conda nodejs 26
# This better-sqlite3 comes compiled.
tools=$root/build/managers/node_modules
[ -f "$tools/.package-lock.json" ] ||
  quietly npm install --no-audit --ignore-scripts --prefix "$root/build/managers" \
    npm11@npm:npm@11 npm12@npm:npm@12 pnpm@12 yarn@1 yarn4@npm:@yarnpkg/cli-dist@4 better-sqlite3@13

# A cache that outlived the run could serve an earlier package of the same version.
export XDG_CACHE_HOME="$work/caches" XDG_DATA_HOME="$work/data" YARN_ENABLE_TELEMETRY=0
export npm_config_cache="$work/caches/npm" npm_config_update_notifier=false npm_config_audit=false

npm11() { node "$tools/npm11/bin/npm-cli.js" "$@"; }
npm12() { node "$tools/npm12/bin/npm-cli.js" "$@"; }
pnpm() { node "$tools/pnpm/bin/pnpm.mjs" "$@"; }
yarn1() { node "$tools/yarn/bin/yarn.js" "$@"; }
yarn4() { node "$tools/yarn4/bin/yarn.js" "$@"; }

add_with_npm11() { npm11 install "$1"; }
add_with_npm12() { npm12 install --allow-git=root "$1"; }
add_with_pnpm() { pnpm add --ignore-scripts "$1"; }
add_with_yarn1() { yarn1 add "$1"; }
add_with_yarn4() {
  echo "approvedGitRepositories: [\"$url\"]" >> .yarnrc.yml
  yarn4 add "sqlite-dungeon@$1"
}
add_with_yarn4_without_pnp() {
  echo "nodeLinker: node-modules" > .yarnrc.yml
  add_with_yarn4 "$1"
}

# check MANAGER SOURCE
check() {
  new_project
  example install node:sqlite js > app.js
  quietly "add_with_$1" "$2"
  [ -f .pnp.cjs ] && run="yarn4 node" || run=node
  # shellcheck disable=SC2086 # one or two words
  expect "$1, from ${2##*/}" 7 $run app.js
}

for source in "$url" "$archive" "$tgz"; do
  for manager in yarn4 yarn1 pnpm npm12 npm11; do check $manager "$source"; done
done
example install better-sqlite3 js > app.js
expect better-sqlite3 7 env NODE_PATH="$tools" node app.js
example editors "Rank a folder of maps" js > rank.js
ln -s "$root/docs" docs
expect "Node ranks a folder" "$(sample_ranking)" node rank.js
expect "Node gathers projects" "" env NODE_PATH="$tools:$PWD/node_modules" node "$root/tests/checks/node_projects.cjs"
check yarn4_without_pnp "$archive"
