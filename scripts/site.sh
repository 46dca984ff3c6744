#!/bin/sh
# Puts the browser game and a catalogue in a folder of static files. In the repository it needs
# Go and gzip. In a release archive it needs neither: it takes the game and the program from there.
set -eu

usage() {
	cat <<'END'
usage: scripts/site.sh DIR [--from FOLDER] [--compact] [--replace] [--serve] [--port N]

Puts the browser game in DIR. A catalogue that is there already stays, unless --from is given.
  --from FOLDER  take the catalogue and the odds from FOLDER (for a new site: the default deals)
  --compact      publish FOLDER's catalogue.compact.json instead, a smaller download
  --replace      publish them even if that changes or loses what DIR has now
  --serve        then serve DIR to this computer alone, until Ctrl-C (needs the repository)
  --port N       the port to serve on (default 8000; 0 takes any free one)
END
}

refuse() {
	echo "site.sh: $1" >&2
	exit 2
}

absolute() { (CDPATH='' cd -- "$1" && pwd -P); }

project=$(absolute "$(dirname -- "$0")/..")
dir='' from='' catalogue=catalogue.json replace=false serve=false port=8000
while [ $# -gt 0 ]; do
	case $1 in
	--from | --port)
		[ -n "${2-}" ] || refuse "$1 needs a value; see --help"
		if [ "$1" = --from ]; then from=$2; else port=$2; fi
		shift
		;;
	--compact) catalogue=catalogue.compact.json ;;
	--replace) replace=true ;;
	--serve) serve=true ;;
	-h | --help) usage && exit ;;
	-*) refuse "unknown flag $1; see --help" ;;
	*)
		[ -z "$dir" ] || refuse "give one folder to build into, not both $dir and $1"
		dir=$1
		;;
	esac
	shift
done

[ -n "$dir" ] || refuse "name the folder to build into, as in: scripts/site.sh site --serve"
case $port in '' | *[!0-9]* | ??????*) port=65536 ;; esac
[ "$port" -le 65535 ] || refuse "--port takes a number from 0 to 65535"
if [ -f "$project/go.mod" ]; then
	in_repository=true default_deals=$project/out
	command -v go >/dev/null || refuse "go is not on PATH; install Go, or use a release archive"
else
	in_repository=false default_deals=$project/site
	[ -f "$project/site/sw.js" ] || refuse "$project is neither the repository nor a release archive"
	! $serve || refuse "--serve needs the repository; any web server for static files will do"
fi

# Dot files are a host's or git's, and the files of a run may lie there first.
holds_other_files() {
	for file in "$dir"/*; do
		case ${file##*/} in
		CNAME | catalogue*.json | odds.*) ;;
		*) [ ! -e "$file" ] || return 0 ;;
		esac
	done
	return 1
}
[ ! -e "$dir" ] || [ -d "$dir" ] || refuse "$dir is not a folder"
if holds_other_files && ! grep -qs 'pyramid page' "$dir/sw.js"; then
	refuse "$dir holds something other than this game; name a new or empty folder"
fi

# Build aside, so that a failure leaves a published folder as it was.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
site=$work/site

# insist WHAT ARGUMENT... runs pyramidgen, and refuses with the end of what it said unless it succeeds.
insist() {
	what=$1
	shift
	"$program" "$@" >"$work/said" 2>&1 || refuse "$what: $(tail -n 8 "$work/said")"
}

check_deals() {
	for file in catalogue.json "$catalogue"; do
		[ -f "$from/$file" ] || refuse "$from has no $file; 'pyramidgen run --out FOLDER' writes it (add --compact for the compact one)"
	done
	insist "$from/catalogue.json is not a sound catalogue" verify -- "$from/catalogue.json"
	"$program" verify --format json -- "$from/catalogue.json" >"$work/facts"
	grep -q '"kind":"catalogue"' "$work/facts" || refuse "$from/catalogue.json is not a sound catalogue, but another kind of file"
	! grep -q '"deals":0,' "$work/facts" || refuse "$from/catalogue.json lists no deals"
	if [ "$catalogue" != catalogue.json ]; then
		insist "$from/$catalogue has other deals than catalogue.json" diff -- "$from/catalogue.json" "$from/$catalogue"
		insist "$from/$catalogue has other deals than catalogue.json" diff -- "$from/$catalogue" "$from/catalogue.json"
	fi
	if [ -f "$dir/catalogue.json" ] && ! $replace; then
		insist "$dir would change for players, which only --replace may do" diff -- "$dir/catalogue.json" "$from/$catalogue"
	fi
}

# redraws FOLDER succeeds if pyramidgen drew the folder's odds page from its odds.json, and nobody has edited it.
redraws() {
	rm -rf "$work/trial" && mkdir "$work/trial"
	cp -- "$1/odds.json" "$1/odds.html" "$work/trial" 2>/dev/null &&
		"$program" odds "$work/trial/odds.json" --out "$work/trial" >/dev/null 2>&1
}

# Puts the odds to publish in $work/odds: ours joined with the site's, or else a maintainer's own page as it is.
gather_odds() {
	mkdir "$work/odds"
	[ -f "$from/odds.html" ] || return 0 # a catalogue that was just adopted has none
	grep -q '</html>' <"$from/odds.html" || refuse "$from/odds.html is cut off"
	if redraws "$from"; then
		if $replace || [ ! -f "$dir/odds.html" ]; then
			:
		elif redraws "$dir"; then
			cp -- "$dir/odds.json" "$work/odds"
		elif [ -f "$dir/odds.json" ] || ! grep -q pyramidgen "$dir/odds.html"; then
			refuse "$dir/odds.html is not as pyramidgen wrote it; move it away, or add --replace"
		fi
		insist "$from/odds.json cannot be published" odds --out "$work/odds" -- "$from/odds.json"
	else
		cp -- "$from/odds.html" "$work/odds"
	fi
	rules=$(sed -n 's/.*<blockquote>pyramidgen, .* Rules: \(.*\)\. Counted over .*/\1/p' "$work/odds/odds.html")
	[ -z "$rules" ] || grep -qF "\"$rules\"" "$work/facts" ||
		refuse "$from/odds.html is for other rules than the catalogue's ($rules); count the catalogue's with 'pyramidgen run' or 'pyramidgen odds'"
}

build_game() {
	cp -R "$project/web/page" "$site"
	"$project/scripts/package.sh" "$work/package"
	cp "$work"/package/*.js "$work/package/pyramid.wasm.gz" "$site/engine"
	go run -C "$project" ./web/seal "$site"
	[ ! -f "$work/package/go-license.txt" ] || cp "$work/package/go-license.txt" "$site"
}

build_in() { grep -Eos 'build-[0-9a-f]{12}' "$1" | head -n 1; }

copy_game() {
	mkdir "$site"
	for file in index.html sw.js "$(build_in "$project/site/sw.js")"; do cp -R "$project/site/$file" "$site"; done
	[ ! -f "$project/site/go-license.txt" ] || cp "$project/site/go-license.txt" "$site"
}

script_hash_in() { grep -o "'sha256-[^']*'" "$1" | head -n 1; }

# Whether a page is as a release wrote it that kept no copy to compare with.
is_as_released() {
	case $(LC_ALL=C tr -d '\r' <"$1" | LC_ALL=C sed 's/build-[0-9a-f]\{12\}/BUILD/g' | cksum) in
	'868858290 7301' | '3720263974 12014') ;;
	*) return 1 ;;
	esac
}

# Carries what the maintainer has changed in the published index.html over to the new one.
keep_additions() {
	page=$dir/index.html
	way_out="rename it, publish again, and add your lines to the new one"
	old_build=$(build_in "$page")
	as_built=$dir/$old_build/index-as-built.txt
	if [ ! -f "$as_built" ]; then
		is_as_released "$page" || refuse "$page has been edited, and its build kept no copy to tell where; $way_out, which keeps them from then on"
		return
	fi
	grep -q '</html>' <"$page" || refuse "$page is cut off; $way_out"
	# These two change with the build, and would clash with an edit on the same line or the next.
	renew="s|$old_build|$build|g; s|$(script_hash_in "$as_built")|$(script_hash_in "$site/$build/index-as-built.txt")|"
	LC_ALL=C tr -d '\r' <"$page" | LC_ALL=C sed "$renew" >"$work/yours"
	LC_ALL=C tr -d '\r' <"$as_built" | LC_ALL=C sed "$renew" >"$work/old"
	if cmp -s "$work/old" "$site/index.html"; then
		mv "$work/yours" "$site/index.html"
	elif ! cmp -s "$work/old" "$work/yours"; then
		cp "$site/index.html" "$work/new"
		(cd "$work" && diff3 -m -E yours old new) >"$site/index.html" ||
			refuse "your changes to $page cannot be merged with the new build's; $way_out
$(LC_ALL=C sed -n '/^<<<<<<< /,/^>>>>>>> /p' "$site/index.html")"
	fi
}

if [ -z "$from" ] && [ -f "$dir/catalogue.json" ]; then
	if [ "$catalogue" != catalogue.json ] || $replace; then
		refuse "$dir has a catalogue; say with --from which one replaces it"
	fi
	echo "Keeping the catalogue that is in $dir" >&2
else
	from=${from:-$default_deals}
	program=$project/pyramidgen
	if $in_repository; then
		program=$work/pyramidgen
		go build -C "$project" -o "$program" ./cmd/pyramidgen
	fi
	check_deals
	gather_odds
fi
if $in_repository; then build_game; else copy_game; fi
build=$(build_in "$site/sw.js") previous=$(build_in "$dir/sw.js")
[ ! -f "$dir/index.html" ] || keep_additions
if [ -n "$from" ]; then
	cat <"$from/$catalogue" >"$site/catalogue.json"
	[ ! -f "$work/odds/odds.json" ] || cp "$work/odds/odds.json" "$site"
	[ ! -f "$work/odds/odds.html" ] || sed 's/<nav id="game" hidden>/<nav id="game">/' <"$work/odds/odds.html" >"$site/odds.html"
fi

mkdir -p -- "$dir"
dir=$(absolute "$dir")
# The folder may be live: the build comes before the page that names it, and that is renamed into place.
cp -R "$site/$build" "$dir"
# The odds of deals that are replaced go with them.
for file in odds.json odds.html; do
	! $replace || [ -f "$site/$file" ] || rm -f "$dir/$file"
done
for file in go-license.txt catalogue.json odds.json odds.html index.html sw.js; do
	[ -f "$site/$file" ] || continue
	cp "$site/$file" "$dir/$file.new"
	mv "$dir/$file.new" "$dir/$file"
done
# The previous build stays for the pages that are open, and for caches that still hold its index.html.
if [ "$build" != "$previous" ]; then
	for old in "$dir"/build-????????????; do
		case ${old##*/} in "$build" | "$previous") ;; *) [ ! -f "$old/files.js" ] || rm -r "$old" ;; esac
	done
fi
echo "Built the game in $dir" >&2

if $serve; then
	go build -C "$project" -o "$work/serve" ./web/serve
	echo "Serving until Ctrl-C at" >&2
	"$work/serve" "$dir" "$port" &
	server=$!
	trap 'kill "$server" 2>/dev/null; exit 130' INT TERM
	wait "$server"
fi
