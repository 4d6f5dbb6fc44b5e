# shellcheck shell=sh
# The test scripts' common part. A script calls `begin NAME`, runs things, and states what it
# expects. Each test prints one line: PASS, FAIL or SKIP. Scripts run from the build's top folder.

tests=${srcdir:-.}/tests
tools=$PWD/build/tools
work=$(mktemp -d)
out=$work/out
err=$work/err
subject=$(basename "$0" .sh)
name=
export TSAN_OPTIONS=atexit_sleep_ms=0
unset KPRINTF_ROUTE KPRINTF_FIFO_SIZE KPRINTF_BUFFER_SIZE KPRINTF_OUTPUT KPRINTF_PREFIX \
    KPRINTF_BLOCK KPRINTF_THREAD KPRINTF_ORDER RANK SLURM_PROCID

finish() {
    if [ -z "$name" ]; then
        return
    elif [ -n "$problems" ]; then
        echo "FAIL: $subject: $name"
        printf '%s' "$problems"
    elif [ "$checks" -eq 0 ]; then
        echo "FAIL: $subject: $name: checks nothing"
    else
        echo "PASS: $subject: $name ($(($(date +%s) - started)) s)"
    fi
    name=
}

# A script that ends without `end` has died. That is a failure in its log, not in make.
died=true
trap 'if $died; then begin "the script"; fail "died"; finish; fi; rm -rf "$work"; exit 0' EXIT

end() {
    finish
    died=false
    exit 0
}

begin() {
    finish
    name=$1 problems='' checks=0 started=$(date +%s)
}

skip() {
    finish
    echo "SKIP: $subject: $1"
}

fail() {
    [ -z "$problems" ] || return 0 # the first is the one that tells
    problems="    $1
$(head -c 400 "$err" 2>/dev/null | sed 's/^/    stderr: /')
"
}

expect() {
    checks=$((checks + 1))
    "$@" || fail "not so: $*"
}

expect_equal() {
    checks=$((checks + 1))
    [ "$1" = "$2" ] || fail "got '$(printf '%s' "$1" | head -c 400)', not '$2'"
}

# Runs a command, after any VARIABLE=value words, with a time limit and at most 1 GB to a file.
limited() (
    ulimit -f "${FILE_BLOCKS:-2000000}"
    exec timeout -s KILL "${TEST_SECONDS:-60}" env "$@"
)

# The same, into $out and $err. The command must end with the given status.
run_for_status() {
    wanted=$1
    shift
    limited "$@" >"$out" 2>"$err"
    status=$?
    [ "$status" -eq "$wanted" ] || fail "status $status from $*"
}

run() { run_for_status 0 "$@"; }

lines() { printf '%s\n' "$@"; }

expect_out() { expect_equal "$(cat "$out")" "$(lines "$@")"; }

expect_err() { expect_equal "$(cat "$err")" "$(lines "$@")"; }

expect_no_err() { expect_err ""; }

# stderr is one line of kprintf's, and matches.
expect_message() {
    expect_equal "$(grep -c . "$err") $(grep -c "^kprintf: .*$1" "$err")" "1 1"
}

# count-lines must find THREADS times LINES in stdout, or in a given file.
expect_numbered() {
    expect_equal "$("$tools/count-lines" "$1" <"${3:-$out}")" "$(($1 * $2)) 0"
}

# Stdout alone has the text.
expect_only() {
    expect_out "$@"
    expect_no_err
}

expect_only_numbered() {
    expect_numbered "$@"
    expect_no_err
}

dropped_count() { sed -n 's/^kprintf: \(at least \)*\([0-9]*\) messages were dropped.*/\2/p' "$err"; }

has_gpu() { [ -s build/gpu ]; }

# For the scripts in programs/. BUILD is gpu, asan or tsan, a dash, then native, buffered or a 1.x
# target. Sets $program.
use_build() {
    platform=${1%%-*} variant=${1#*-}
    program=build/$1/$subject
    if ! on_gpu && [ "$variant" = buffered ]; then
        program=build/$platform-native/$subject
        export KPRINTF_ROUTE=buffer
    fi
    export program
    subject="$subject on $1"
    if on_gpu && ! has_gpu; then
        skip "built, but there is no GPU to run it"
        end
    fi
}

on_gpu() { [ "$platform" = gpu ]; }

has_ring() { [ "$variant" = native ] || [ "$variant" = buffered ]; }

# The first argument on a GPU, the second on the stand-in.
scaled() { if on_gpu; then echo "$1"; else echo "$2"; fi; }

export tests
