#!/usr/bin/env bash
# Tries what goes wrong in real use: kills, Ctrl-C, full and read-only disks, and large jobs.
# Needs Linux, Go, GNU time and util-linux. Arguments name the checks to run; the default is all.
# shellcheck source=scripts/testlib.sh
source "$(dirname -- "$0")/testlib.sh"
shopt -s nullglob

checks=(kills interrupts full_disk read_only two_runs file_as_out odd_path closed_pipe large_jobs)
files=(catalogue.json odds.json odds.csv odds.html)
# The old files are the default run's. These replace them, and are quick to make.
new_run=(pyramidgen run --seed 1 --count 400 --replace)

stop_processes() {
	local pid
	for pid in $(jobs -p); do kill -KILL "$pid" 2>/dev/null || true; done
}

# await_writing PID returns once that run has put bytes on the disk, in place or in a draft.
# It spins without starting a process, since the writing lasts a few milliseconds.
await_writing() {
	local file
	while [[ -e /proc/$1 ]]; do
		for file in out/* out/.pyramidgen-draft-*; do
			[[ -s $file && $file -nt started ]] && return
		done
	done
	return 0
}

spin_for() {
	local until=$((${EPOCHREALTIME//[!0-9]/} + $1))
	while ((${EPOCHREALTIME//[!0-9]/} < until)); do :; done
}

# kill_once start|writing kills a run at a random moment within $window microseconds of that event,
# checks what is left, and adds to check_kills' counts. A run that ends first does not count, and
# narrows the window; a kill widens it. So it follows the machine's speed, and reaches the run's end.
kill_once() {
	local pid code=0 file replaced=0 drafted=false delay=$((window * RANDOM / 32768))
	cp "$old"/* out
	touch started
	"${new_run[@]}" >/dev/null &
	pid=$!
	if [[ $1 == writing ]]; then
		await_writing "$pid"
		spin_for "$delay"
	else
		sleep "${delay}e-6"
	fi
	kill -KILL "$pid" 2>/dev/null || true
	wait "$pid" 2>/dev/null || code=$?
	((code == 0 || code == 137)) || fail "a run after a kill ended with $code"

	pyramidgen verify out/catalogue.json >/dev/null || fail "out/ does not verify after a kill"
	for file in "${files[@]}"; do
		cmp -s "$old/$file" "out/$file" && continue
		cmp -s "$new/$file" "out/$file" || fail "a kill left out/$file neither old nor new"
		replaced=$((replaced + 1))
	done
	for file in out/.pyramidgen-draft-*; do
		[[ -s $file && $file -nt started ]] && drafted=true
	done
	if ((code == 0)); then
		window=$((window * 3 / 4))
		return
	fi
	window=$((window * 21 / 20 + 1))
	killed=$((killed + 1))
	if $drafted; then amid=$((amid + 1)); fi
	if ((replaced > 0)); then late=$((late + 1)); fi
	if ((replaced > 0 && replaced < ${#files[@]})); then mixed=$((mixed + 1)); fi
}

check_kills() {
	local killed=0 amid=0 late=0 mixed=0 tries=0 window
	mkdir out
	window=200000
	while ((killed < 100)); do
		((++tries < 1000)) || fail "the runs end before they can be killed"
		kill_once start
	done
	window=2000
	while ((killed < 200 || amid < 50)); do
		((++tries < 2000)) || fail "only $amid kills in $tries tries came amid the writing"
		kill_once writing
	done
	"${new_run[@]}" >/dev/null
	same_files "$new" out
	pass "$killed kills in $tries runs leave every file whole ($amid amid the writing, $late after a rename, $mixed between two); the next run tidies up"
}

# Gives the processor time of a process in hundredths of a second. A busy machine cannot add to it.
ticks() {
	local stat
	{ read -ra stat <"/proc/$1/stat"; } 2>/dev/null && echo $((stat[13] + stat[14]))
}

has_worked() {
	local used
	used=$(ticks "$1") || fail "the command ended before it was interrupted"
	((used >= $2))
}

# interrupt AFTER WITHIN COMMAND... sends Ctrl-C after so many ticks, and expects exit 130 within so many more.
interrupt() {
	local after=$1 within=$2 pid code=0 before now deadline=$((SECONDS + 300))
	shift 2
	GOMAXPROCS=1 "$@" >printed 2>said &
	pid=$!
	await "$* to get going" has_worked "$pid" "$after"
	kill -INT "$pid"
	before=$(ticks "$pid") || before=0
	while now=$(ticks "$pid"); do
		((now - before <= within && SECONDS < deadline)) || fail "$* works on after Ctrl-C"
		sleep 0.01
	done
	wait "$pid" || code=$?
	((code == 130)) || fail "$* ended with $code after Ctrl-C: $(<said)"
}

check_interrupts() {
	local search whole
	cp -R "$old" out
	interrupt 20 100 pyramidgen run --count 1000000
	interrupt 100 100 pyramidgen run --count 30000
	interrupt 20 100 pyramidgen odds --count 1000000000 --all-rules
	same_files "$old" out

	# One of the longest searches known. It must stop well before it would have ended by itself.
	pyramidgen shuffle --first 3555 --count 1 >hard
	search=(pyramidgen solve hard --aim score --limit 0 --rules tut --stock-top --goal all)
	GOMAXPROCS=1 "$gnu_time" -o cost -f %U "${search[@]}" >/dev/null
	whole=$((10#$(tr -dc 0-9 <cost)))
	((whole >= 40)) || fail "the hard deal now takes only $(<cost) s; choose a harder one"
	interrupt $((whole / 8)) $((whole < 200 ? whole / 2 : 100)) "${search[@]}"
	[[ ! -s printed ]] || fail "an interrupted search gave a verdict"
	pass "Ctrl-C exits 130 at once and changes no file, also inside one search of $(<cost) s"
}

# The disk is a small one in memory, mounted where only this check sees it.
check_full_disk() {
	local as_root=()
	((EUID == 0)) || as_root=(--map-root-user)
	mkdir disk
	unshare "${as_root[@]}" --mount bash -euo pipefail -c \
		"$(declare -p old new new_run && declare -f fill_disk refuses same_files fail); fill_disk"
	refuses 1 "no space left" sh -c 'pyramidgen shuffle | pyramidgen solve >/dev/full'
	pass "a full disk is reported and leaves the old files"
}

fill_disk() {
	local page catalogue_size room
	mount -t tmpfs -o size=4m tmpfs disk
	cp -R "$old" disk/out
	page=$(getconf PAGESIZE) catalogue_size=$(wc -c <"$new/catalogue.json")
	# No room, room for half of the first file, and room for the first two but not the rest.
	for room in 0 $((catalogue_size / 2)) $((catalogue_size + 2 * page)); do
		cat /dev/zero >disk/filler 2>/dev/null || true
		truncate --size "-$room" disk/filler
		refuses 1 "no space left" "${new_run[@]}" --out disk/out
		same_files "$old" disk/out
	done
	rm disk/filler
	"${new_run[@]}" --out disk/out >/dev/null
	same_files "$new" disk/out
}

check_read_only() {
	local bound=()
	# Root may write anywhere until it gives that right up.
	((EUID != 0)) || bound=(setpriv --inh-caps=-dac_override --bounding-set=-dac_override)
	cp -R "$old" out
	chmod a-w out
	refuses 1 "Permission denied" env LC_ALL=C "${bound[@]}" touch out/probe
	refuses 1 "out: permission denied" "${bound[@]}" "${new_run[@]}"
	refuses 1 "out/more: permission denied" "${bound[@]}" pyramidgen run --out out/more
	chmod u+w out
	same_files "$old" out
	pass "a read-only folder is reported and left as it was"
}

check_two_runs() {
	local first second code
	for _ in {1..3}; do
		mkdir out
		# Holding the folder's lock lines both runs up at the moment of writing.
		exec 9>out/.pyramidgen-lock
		flock 9
		pyramidgen run >/dev/null 2>said 9<&- &
		first=$!
		"${new_run[@]}" >/dev/null 9<&- &
		second=$!
		# A longer run beside them gives both the time to get there, on any machine.
		pyramidgen run --count 2000 --out pace --replace >/dev/null
		[[ ! -e out/catalogue.json ]] || fail "a run wrote out of turn"
		exec 9<&-
		code=0
		wait "$first" || code=$?
		wait "$second" || fail "the run that was told to replace failed"
		# The plain run either went first, or found the other's catalogue and left it alone.
		((code == 0)) || grep -q "run it again" said || fail "the plain run ended with $code: $(<said)"
		same_files "$new" out
		rm -r out
	done
	pass "two runs into one folder take turns, and a plain one never replaces what the other wrote"
}

check_file_as_out() {
	echo mine >notes
	refuses 2 "notes: a file is in the way" pyramidgen run --out notes
	refuses 2 "notes/out: a file is in the way" pyramidgen run --out notes/out
	[[ $(<notes) == mine ]] || fail "the file named by --out was changed"
	pass "an --out that is a file is refused and left alone"
}

check_odd_path() {
	local folder="Données d'été/año 2026 日本"
	pyramidgen run --out "$folder" >/dev/null
	pyramidgen verify "$folder/catalogue.json" >/dev/null
	same_files "$old" "$folder"
	pass "a path with spaces and accents gets the same files"
}

check_closed_pipe() {
	local codes code
	set +o pipefail
	{ pyramidgen shuffle --count 9000000000000 | pyramidgen solve | head -n 1 >first; codes=("${PIPESTATUS[@]}"); } 2>said
	set -o pipefail
	for code in "${codes[@]}"; do
		((code == 0 || code == 141)) || fail "a closed pipe gave the exit codes ${codes[*]}"
	done
	[[ ! -s said ]] || fail "a closed pipe made noise: $(<said)"
	grep -q '"verdict":"winnable"' first || fail "the first record did not come through"
	pass "a closed pipe ends quietly"
}

# The cap counts address space, of which Go's runtime takes about 100 MB before any work.
cap_mb=256

# capped NAME ARGUMENT... runs pyramidgen under the cap, and leaves its cost in the file NAME.
capped() {
	(ulimit -d $((cap_mb * 1024)) && GOMAXPROCS=2 exec "$gnu_time" -o "$1" -f '%e %U %M' pyramidgen "${@:2}")
}

# grows_at_most FACTOR SMALL LARGE compares the peak memory of two capped jobs, and prints their costs.
grows_at_most() {
	local job seconds cpu peak peaks=()
	for job in "$2" "$3"; do
		read -r seconds cpu peak <"$job"
		echo "      $job: $seconds s, $cpu s of processor time, $((peak / 1024)) MB"
		peaks+=("$peak")
	done
	((peaks[1] <= peaks[0] * $1)) || fail "$3 takes more than $1 times the memory of $2"
}

check_large_jobs() {
	local count peak
	if cap_mb=8 capped starved run >/dev/null 2>&1; then fail "this system does not enforce the memory cap"; fi

	for count in 1536 15360; do
		capped "run of $count" run --count "$count" >/dev/null || fail "a run of $count deals fails under $cap_mb MB"
		pyramidgen verify out/catalogue.json >/dev/null
	done
	grows_at_most 10 "run of 1536" "run of 15360"
	read -r _ _ peak <"run of 1536"
	((peak < 100000)) || fail "the default run takes more than 100 MB"

	for count in 100000 1000000; do
		pyramidgen shuffle --count "$count" | capped "solve of $count" solve | grep -c '"verdict"' >solved ||
			fail "solving $count records fails under $cap_mb MB"
		(($(<solved) == count)) || fail "solve gave $(<solved) verdicts for $count records"
	done
	grows_at_most 3 "solve of 100000" "solve of 1000000"
	pass "ten times the default run, and a million records through solve, fit in $cap_mb MB"
}

for check; do
	[[ " ${checks[*]} " == *" $check "* ]] || fail "no check is called $check; choose from: ${checks[*]}"
done
(($#)) || set -- "${checks[@]}"
gnu_time=$(type -P time) || fail "GNU time is not on PATH; install the package time"
need go flock mount setpriv unshare
build_pyramidgen

old=$work/old new=$work/new
pyramidgen run --out "$old" >/dev/null
"${new_run[@]}" --out "$new" >/dev/null
for file in "${files[@]}"; do
	! cmp -s "$old/$file" "$new/$file" || fail "the old and the new $file must differ, or a mix-up would not show"
done

for check; do
	cd "$(mktemp -d -p "$work")"
	"check_$check"
done
