#!/bin/sh
# Checks the browser game: types, lint, the tests in Chromium, and the main paths in Firefox and WebKit.
# Needs Go, Node.js 20.19 or later, npm, and the browsers that docs/internals/game.md lists.
# Arguments name the test files to run, relative to web/; the default is all of them.
set -eu
cd "$(dirname -- "$0")/../web"

WEB_TEST_BUILD=$(mktemp -d)
export WEB_TEST_BUILD
trap 'rm -rf "$WEB_TEST_BUILD"' EXIT
trap 'exit 130' INT TERM

npm ci --no-audit --no-fund
(npm run --silent types && npm run --silent lint) &
static_checks=$!

# The tests play catalogues that the real command writes, on the real site. Both are built once.
go build -o "$WEB_TEST_BUILD/" ../cmd/pyramidgen ./seal
"$WEB_TEST_BUILD/pyramidgen" run --count 20 --out "$WEB_TEST_BUILD/out" >/dev/null
../scripts/site.sh "$WEB_TEST_BUILD/site" --from "$WEB_TEST_BUILD/out"
wait "$static_checks"

# A browser waits for frames much of the time, so two cores can serve three.
[ $# -gt 0 ] || set -- test/*.test.js
node --test --test-reporter=spec --test-concurrency=3 --test-timeout=1200000 "$@"
