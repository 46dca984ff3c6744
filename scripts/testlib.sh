# shellcheck shell=bash
# What the test-*.sh scripts share. Sourcing it moves into a scratch folder, $work,
# which goes when the script ends. The repository is $project.
set -euo pipefail

project=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
# The day on which out/ was made, so that the dailies are the same in any year.
export SOURCE_DATE_EPOCH=1798718400
work=$(mktemp -d)
cd "$work"

# A script that starts processes defines this again, to stop them.
stop_processes() { :; }
trap 'stop_processes; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

pass() { printf 'ok %4d s  %s\n' "$SECONDS" "$*"; }

fail() {
	echo "FAIL  $*" >&2
	exit 1
}

need() {
	local program
	for program; do
		command -v "$program" >/dev/null || fail "$program is not on PATH; docs/internals/architecture.md lists what each check needs"
	done
}

# Puts the working tree, built as a release is, first on PATH.
build_pyramidgen() {
	CGO_ENABLED=0 go build -C "$project" -o "$work/bin/" ./cmd/pyramidgen
	PATH=$work/bin:$PATH
}

# await WHAT COMMAND... repeats the command until it succeeds. The deadline only ends a hang.
await() {
	local what=$1 deadline=$((SECONDS + 300))
	shift
	until "$@"; do
		((SECONDS < deadline)) || fail "gave up waiting for $what"
		sleep 0.05
	done
}

# alive PID is false also for a process that has ended and is not yet reaped.
alive() {
	local state
	{ read -r _ _ state _ <"/proc/$1/stat"; } 2>/dev/null && [[ $state != Z ]]
}

ended() { ! alive "$1"; }

# same_files A B fails unless the folders hold the same names, hidden ones too, and bytes.
same_files() { diff -rq -- "$1" "$2" >&2 || fail "$2 differs from $1"; }

# refuses CODE WORDS COMMAND... expects that exit code, and one line of error with those words.
refuses() {
	local want=$1 words=$2 code=0 said
	shift 2
	said=$("$@" 2>&1 >/dev/null) || code=$?
	[[ $code == "$want" && $said == *"$words"* && $said != *$'\n'* ]] ||
		fail "$*: wanted exit $want and one line with '$words', got exit $code and: $said"
}
