#!/usr/bin/env bash
# Runs slurm-census.sh on a private Slurm, cancels one task part-way, and expects the bytes
# of an uninterrupted run. Needs Linux, and Debian's slurmctld, slurmd, slurm-client and munge.
# shellcheck source=scripts/testlib.sh
source "$(dirname -- "$0")/testlib.sh"
PATH=$PATH:/usr/sbin
need go munged mungekey slurmctld slurmd sbatch scancel scontrol sinfo squeue

slurm=$work/slurm
# Nothing here may reach a real cluster, or take its settings.
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}" PYRAMIDGEN
export SLURM_CONF=$slurm/slurm.conf

# Gives a port that no socket has, below those that the kernel hands out.
free_port() {
	local port
	while port=$((20000 + RANDOM % 10000)) && grep -qs "$(printf ':%04X ' "$port")" /proc/net/tcp{,6}; do :; done
	echo "$port"
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [[ -z $jobs ]]; }
job_state() { squeue --noheader --states=all --jobs="$1" --format=%T; }
job_is() { [[ $(job_state "$1") == "$2" ]]; }

start_slurm() {
	local controller_port node_port
	controller_port=$(free_port)
	until node_port=$(free_port) && ((node_port != controller_port)); do :; done
	mkdir -p "$slurm"/{controller,node}
	cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$slurm/munge.socket
StateSaveLocation=$slurm/controller
SlurmdSpoolDir=$slurm/node
SlurmctldPidFile=$slurm/slurmctld.pid
SlurmdPidFile=$slurm/slurmd.pid
SlurmctldLogFile=$slurm/slurmctld.log
SlurmdLogFile=$slurm/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MessageTimeout=60
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES State=UP
END
	mungekey --create --keyfile="$slurm/munge.key"
	# Without --force, munged wants a socket that every user can reach.
	munged --force --key-file="$slurm/munge.key" --socket="$slurm/munge.socket" \
		--pid-file="$slurm/munged.pid" --seed-file="$slurm/munge.seed" --log-file="$slurm/munged.log" 2>/dev/null
	slurmctld
	slurmd -N node
	await "the node" node_is_idle
}

stop_processes() {
	local code=$? daemon pid
	if ((code != 0)); then
		tail -n 20 "$slurm"/*.log "${state:-.}"/logs/* >&2 || true
		[[ -z ${array:-} ]] || { scancel --partition=main && (await "the jobs to end" queue_is_empty); } || true
	fi
	for daemon in slurmd slurmctld munged; do
		[[ -s $slurm/$daemon.pid ]] || continue
		pid=$(<"$slurm/$daemon.pid")
		kill "$pid" || continue
		(await "$daemon to stop" ended "$pid") || kill -KILL "$pid"
	done
}

build_pyramidgen
start_slurm
mkdir "a folder"
cd "a folder"
census=$project/scripts/slurm-census.sh
state="100%j of the café's blocks"

refuses 2 "--state" "$census" --count 10
refuses 2 "--shards" "$census" --state "$state" --count 10 --shards 0
refuses 2 "--shards" "$census" --state "$state" --count 10 --shard 1/2
refuses 2 "--passes" "$census" --state "$state" --count 10 --passes 10
for option in --array=1-8%2 --arr -a1-8; do
	refuses 2 "--at-once" "$census" --state "$state" --count 10 --sbatch "$option"
done
said=$("$census" --state "$state" --count 10 --shards 1001 2>&1) && fail "1001 shards were submitted"
[[ $said == *MaxArraySize* ]] || fail "1001 shards fail with: $said"
queue_is_empty || fail "a refused census was submitted"
pass "bad flags are refused before anything is submitted"

# Several clusters need an accounting database, so stand-ins note what they are asked.
mkdir stand-ins
cat >stand-ins/sbatch <<'END'
#!/bin/sh
echo "${0##*/} $*" >>asked
case $* in *--dependency*) exit 1 ;; *--array*) echo '77;far' ;; esac
END
chmod +x stand-ins/sbatch
cp stand-ins/sbatch stand-ins/scancel
refuses 1 "job array 77 is cancelled" env PATH="$PWD/stand-ins:$PATH" "$census" --state "$state" --count 10 --sbatch --clusters=near,far
grep -q -- '--clusters=far .*--dependency=afterany:77' asked || fail "the final job may go to another cluster than the array"
grep -qx 'scancel --clusters=far 77' asked || fail "the array is cancelled on another cluster: $(<asked)"
pass "the final job and the clean-up go to the array's cluster"

pyramidgen odds --count 100 --passes 1 --out "earlier odds" >/dev/null
flags=(--count 120000 --seed 7 --passes 2 --include "earlier odds/odds.json")
pyramidgen odds "${flags[@]}" --out uninterrupted >/dev/null

# Task 2 of 4 has the second, sixth and tenth block. A pipe in the place of the sixth holds it
# there, with the second done, however fast or slow the machine is.
pyramidgen odds "${flags[@]}" --state names --shard 2/4 --quiet
second=$(basename names/*-10001-20000.json) sixth=$(basename names/*-50001-60000.json)
mkdir -p "$state"
mkfifo "$state/$sixth"

jobs=$(SBATCH_ARRAY_INX=1-8 "$census" --shards 4 --at-once 3 --state "$state" --sbatch "--comment=two words" "${flags[@]}" --out "the result")
read -r array final <<<"$jobs"
(exec >"$state/$sixth" && rm "$state/$sixth" && exec tail --pid=$$ -f /dev/null) &
await "task 2 to reach the pipe" test ! -e "$state/$sixth"
await "task 2 to store a block" test -f "$state/$second"
job_is "${array}_2" RUNNING || fail "task 2 is $(job_state "${array}_2"), not running"
job_is "$final" PENDING || fail "the final job did not wait for the shards"
[[ $(squeue --noheader --jobs="$final" --format=%k) == "two words" ]] || fail "--sbatch did not reach the final job"
[[ $(squeue --noheader --jobs="$final" --format=%K) == N/A ]] || fail "the final job is an array"
[[ $(scontrol show job "${array}_2") == *ArrayTaskThrottle=3* ]] || fail "--at-once did not reach the array"
[[ ! -e "the result" ]] || fail "a shard published files"

scancel "${array}_2"
await "the jobs to end" queue_is_empty
job_is "${array}_2" CANCELLED || fail "task 2 is $(job_state "${array}_2"), not cancelled"
for job in "$array"_{1,3,4} "$final"; do
	job_is "$job" COMPLETED || fail "job $job is $(job_state "$job")"
done
grep -q "Reused 100,000 deals" "$state/logs/final-$final.log" || fail "the final job did not count just the two missing blocks"
same_files uninterrupted "the result"
pass "with a task cancelled, the final job finishes the count and writes the same bytes"
