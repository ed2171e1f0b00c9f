#!/bin/sh
# Checks stepbeam on this machine's GPU: compiles llama.cpp, runs the oracle tests, and times a
# model of Llama-2 13B's shape, alone and then against llama-server. It needs no Go or network.
#
# Usage: run.sh [OPTION...] [-- FLAG OF BENCH...]
#   --work DIR       holds the build, the model and what is done: 9 GB (default: under $TMPDIR)
#   --out DIR        also gets the logs and results
#   --seconds N      stop after so long (default 540)
#   --backend NAME   cuda, the default, or cpu for a rehearsal
#   --llama PREFIX   use this installation of the same llama.cpp, and compile none
#   --peer PATH      use this llama-server, and compile none
#   --tiny           a model of two narrow layers in place of the 13B shape
#
# It exits with 75 if time ran out, and the same command then goes on. Otherwise it exits with 0,
# or with 1 if a step failed. A failed step is tried again once its file in WORK/state is deleted.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
work='' out='' seconds=540 backend=cuda llama='' peer='' shape=''
try_again=75

refuse() {
	echo "$*" >&2
	exit 2
}

while [ $# -gt 0 ]; do
	case $1 in
	--work | --out | --seconds | --backend | --llama | --peer) [ $# -gt 1 ] || refuse "$1 needs a value" ;;
	esac
	case $1 in
	--work) work=$(realpath -m "$2") && shift ;;
	--out) out=$(realpath -m "$2") && shift ;;
	--seconds) seconds=$2 && shift ;;
	--backend) backend=$2 && shift ;;
	--llama) llama=$(realpath -m "$2") && shift ;;
	--peer) peer=$(realpath -m "$2") && shift ;;
	--tiny) shape=-tiny ;;
	--) shift && break ;;
	*) refuse "$(sed -n '2,/^set /s/^# \{0,1\}//p' "$0")" ;;
	esac
	shift
done
case $seconds in '' | 0* | *[!0-9]*) refuse "--seconds must be a positive number" ;; esac
case $backend in cuda | cpu) ;; *) refuse "--backend must be cuda or cpu" ;; esac
[ -z "$llama" ] || [ -f "$llama/lib/libllama.so" ] || refuse "$llama lacks lib/libllama.so"
[ -z "$peer" ] || [ -x "$peer" ] || refuse "$peer is not a program"
if [ -z "$llama" ]; then
	for tool in cmake ninja "${CXX:-c++}" $([ "$backend" = cpu ] || echo "${CUDACXX:-nvcc}"); do
		command -v "$tool" >/dev/null || refuse "compiling llama.cpp needs $tool on the PATH"
	done
fi
deadline=$(($(date +%s) + seconds))

# The work lies outside this folder, which may be copied over between calls.
identity=$({ cat "$here/kit.tar.gz" && echo "$backend $llama $peer $shape"; } | sha256sum | cut -c1-12)
work=${work:-${TMPDIR:-/tmp}/stepbeam-gpu-check-$(id -u)-$identity}
(umask 077 && mkdir -p "$work")
# shellcheck disable=SC3067 # dash and BusyBox have -O too.
[ -O "$work" ] || refuse "$work belongs to another user; choose another --work"
cd "$work"
[ -f identity ] || [ -z "$(ls -A)" ] || refuse "$work is not empty; choose another --work"
[ -f identity ] || echo "$identity" >identity
[ "$(cat identity)" = "$identity" ] || refuse "$work was begun with another kit or other options; choose another --work"
if [ ! -d state ]; then
	tar -xzf "$here/kit.tar.gz" --no-same-owner
	# The programs look for llama.cpp in ../lib.
	if [ -n "$llama" ]; then ln -sfn "$llama/lib" lib; else ln -sfn build/bin lib; fi
	mkdir -p results state
fi
export STEPBEAM_OFFLINE=1 STEPBEAM_SHARED="$work/shared"

# limited runs a command until the deadline, and then returns 124. Ctrl-C reaches only a foreground command.
limited() {
	left=$((deadline - $(date +%s)))
	[ $left -gt 0 ] || return 124
	timeout --foreground --kill-after 20 $left "$@" && return
	code=$?
	[ "$(date +%s)" -lt $deadline ] || code=124
	return $code
}

# The options are those of third_party/build-llama.sh, which cannot resume. One tree serves stepbeam and the peer.
configure() {
	commit=$(sed -n 's/^# commit //p' llama-source.txt)
	[ "$backend" = cpu ] || set -- -DGGML_CUDA=ON "-DCMAKE_CUDA_ARCHITECTURES=$(./cuda-architectures.sh)"
	# shellcheck disable=SC2016 # $ORIGIN is for the dynamic loader.
	limited env CXXFLAGS="${CXXFLAGS:-} -include \"$work/amx-fix.h\"" cmake -S llama.cpp -B build -G Ninja \
		-DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=ON -DGGML_NATIVE=ON -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON \
		-DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_APP=OFF \
		-DLLAMA_BUILD_COMMON=ON -DLLAMA_BUILD_TOOLS=ON -DLLAMA_BUILD_SERVER=ON \
		-DLLAMA_BUILD_UI=OFF -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_OPENSSL=OFF \
		-DGIT_EXE=OFF -DLLAMA_BUILD_COMMIT="$commit" -DGGML_BUILD_COMMIT="$commit" "$@"
}

compile() {
	[ -f build/build.ninja ] || configure || return
	limited ninja -C build -j "$(nproc)" "$1"
}

# Without a GPU the tests would skip or pass on the CPU, and prove nothing.
devices() {
	limited env STEPBEAM_HOME="$work/store" bin/stepbeam doctor --json >results/doctor.json || return
	[ "$backend" = cpu ] || grep -Eq '"gpu": *true' results/doctor.json || {
		echo "llama.cpp finds no GPU"
		return 1
	}
}

# There are two questions for each that a GPU has in flight. The model's words do not depend on them.
bench() {
	result=$1
	shift
	echo question,answer >questions.csv
	for n in $(seq 2 101); do
		echo "A school orders $n boxes of 24 pencils and gives 5 pencils to each of its $((3 * n)) pupils. How many pencils are left?,$((9 * n))"
	done >>questions.csv
	limited env STEPBEAM_HOME="$work/store" bin/stepbeam bench gsm8k --data questions.csv --model model.gguf \
		--style cot --max-steps 6 --limit 24 --json "$@" >bench.json && mv bench.json "results/$result"
}

report() {
	{
		cat state/* 2>/dev/null || true
		if [ -f results/oracle.log ]; then
			for verdict in PASS FAIL SKIP; do
				echo "tests with $verdict: $(grep -c "^--- $verdict" results/oracle.log || true)"
			done
			grep -E '^--- (FAIL|SKIP)' results/oracle.log || true
		fi
	} | tee results/summary.txt
	[ -z "$out" ] || { mkdir -p "$out" && cp results/* "$out"; }
	echo "The logs and results are in ${out:-$work/results}"
}

pause() {
	report
	echo "Time is up, in the step $1. The same command goes on."
	exit $try_again
}

# step NAME LOG COMMAND... runs a command unless it has ended before, and succeeds if it passed.
# All but a compilation start afresh when they are cut off. So they start only with half a call's
# time left, and fail if a whole call is too short.
fresh=true
step() {
	name=$1 log=results/$2
	shift 2
	if [ ! -f "state/$name" ]; then
		if [ "$1" != compile ]; then
			$fresh || [ $((deadline - $(date +%s))) -ge $((seconds / 2)) ] || pause "$name"
			[ "$log" != results/oracle.log ] || : >"$log"
		fi
		echo "$name..."
		status=0
		"$@" >>"$log" 2>&1 || status=$?
		case $status in
		0) verdict=passed ;;
		124)
			if [ "$1" = compile ] || ! $fresh; then pause "$name"; fi
			verdict="FAILED, since it takes over $seconds seconds"
			;;
		*) verdict="FAILED, see ${log#*/}" && tail -n 20 "$log" ;;
		esac
		echo "$name: $verdict" >"state/$name"
		fresh=false
	fi
	grep -q ': passed$' "state/$name"
}

trap 'exit 130' INT TERM
if { [ -n "$llama" ] || step 1-compile build.log compile llama; } && step 2-devices build.log devices; then
	step 3-oracle oracle.log limited bin/oracle -test.v || true
	if step 4-model bench.log limited bin/randomllama $shape shared/tokenizers/llama2/tokenizer.model model.gguf &&
		step 5-bench bench.log bench bench.json "$@"; then
		if [ -z "$peer" ] && [ -n "$llama" ]; then
			echo "7-bench-with-peer: skipped, since --llama was given without --peer" >state/7-bench-with-peer
		elif [ -n "$peer" ] || step 6-compile-peer build.log compile llama-server; then
			step 7-bench-with-peer bench.log bench bench-with-peer.json --peer "${peer:-$work/build/bin/llama-server}" "$@" || true
		fi
	fi
fi
report
! grep -q FAILED state/*
