#!/usr/bin/env bash
# Installs the last commit as a stranger would, and checks that its files do not depend on
# the platform. Needs git, Go, and Linux on amd64, which also runs 32-bit programs.
# shellcheck source=scripts/testlib.sh
source "$(dirname -- "$0")/testlib.sh"
need git go

# Go's own default, whatever this machine has set.
export GOFLAGS=-buildvcs=auto

# Cloned as on Windows, where git changes line ends unless .gitattributes forbids it.
git -c advice.detachedHead=false clone --quiet --config core.autocrlf=true "file://$project" clone
if git -C clone ls-files --eol | awk '{ sub("i/", "w/", $1) } $1 != $2' | grep .; then
	fail "a clone on Windows changes the line ends of those files"
fi

# main_job PROGRAM runs it in an empty folder with only the date in its environment, joins the census, and expects the committed files.
main_job() {
	local folder file
	folder=$(mktemp -d -p "$work")
	(
		cd "$folder" && env -i "$1" odds "$work/clone/out/census/odds.json" &&
			env -i SOURCE_DATE_EPOCH="$SOURCE_DATE_EPOCH" "$1" run --quiet && env -i "$1" verify out/catalogue.json
	) >/dev/null
	for file in catalogue.json odds.{json,csv,html}; do
		cmp "clone/out/$file" "$folder/out/$file" || fail "$1 does not write the committed out/$file"
	done
}

GOBIN=$work/bin go install -C clone ./cmd/pyramidgen
main_job "$work/bin/pyramidgen"
pass "go install gives a program that writes out/ in an empty folder"

version=$(bin/pyramidgen --version)
[[ $version == *" v"[0-9]*"commit $(git -C clone rev-parse HEAD)" ]] || fail "--version lacks the version or the commit: $version"
pass "$version"

clone/scripts/licences.sh >licences
for module in "The Go runtime" $(go version -m bin/pyramidgen | awk '$1 == "dep" { print $2 }') github.com/inconshreveable/mousetrap; do
	grep -q "^==== $module " licences || fail "the archives would lack the licence of $module"
done
pass "the archives have the licence of each linked module, also of one that only Windows links"

GOARCH=386 go build -C clone -o "$work/pyramidgen-386" ./cmd/pyramidgen
main_job "$work/pyramidgen-386"
pass "a 32-bit build writes the same bytes"

# varying_arithmetic PROGRAM SYMBOLS lists the places that round differently from one platform to
# another: a fused multiply-add, and a call to a function of package math that is not exact.
varying_arithmetic() {
	go tool objdump -s "$2" "$1" | awk '
		$1 == "TEXT" { symbol = $2; symbols++ }
		$4 ~ /^FN?M(ADD|SUB)[SD]$/ || $5 ~ /^math\.(arch)?([Ee]xp|[Ll]og|[Pp]ow\(|[Aa]?([Ss]in|[Cc]os|[Tt]an)|[Ee]rf|[Cc]brt|[Hh]ypot|L?[Gg]amma)/ {
			print symbol, $1, $4, $5
		}
		END { exit !symbols }'
}

cat >fused.go <<'END'
package main

import "math"

var x, y, z float64

func main() { println(x*y+z, math.Exp(x)) }
END
GOARCH=arm64 go build -o fused fused.go
found=$(varying_arithmetic fused '^main\.')
[[ $found == *FMADD* && $found == *math.* ]] || fail "the check misses arithmetic that is known to vary"

GOARCH=arm64 go build -C clone -o "$work/pyramidgen-arm64" ./cmd/pyramidgen
found=$(varying_arithmetic pyramidgen-arm64 '^pyramidgen/')
[[ -z $found ]] || fail "this varies by platform; wrap each product in float64(), and use only exact functions:"$'\n'"$found"
pass "an arm64 build holds no fused multiply-add and no inexact function"
