#!/bin/sh
# The Python package.
set -eu
. tests/checks/routes.sh
cd "$work"
example install Python python > app.py

"$PYTHON" -m venv --system-site-packages --without-pip venv
for package in "git+$url" "$archive" "$root"/dist/*.whl; do
  quietly venv/bin/python -m pip install --no-index --no-build-isolation --force-reinstall \
    "$package"
  expect "Python, from ${package##*/}" 7 venv/bin/python app.py
done
example editors "Rank a folder of maps" python > rank.py
ln -s "$root/docs" docs
expect "Python ranks a folder" "$(sample_ranking)" venv/bin/python rank.py
venv/bin/python -B "$root/tests/checks/python_package.py"
