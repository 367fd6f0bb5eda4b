#!/usr/bin/env bats
# Verdicts on a host whose every CPU is busy. TEST_NOISE_REPEATS=300 makes a longer trial of it.
# shellcheck disable=SC2016

load helper

REPEATS=${TEST_NOISE_REPEATS:-3}

setup() {
	common_setup
	make_package p 1
	rm p/tl
	hogs=()
}

teardown() {
	((${#hogs[@]} == 0)) || kill "${hogs[@]}"
}

# Two loops for each CPU, which end by themselves at the latest when this test's shell has.
load_host() {
	local n
	for ((n = 0; n < 2 * $(nproc); n++)); do
		bash -c 'while kill -0 "$1"; do :; done' hog "$BASHPID" &>/dev/null 3>&- &
		hogs+=($!)
	done
}

# put_worker FILE MILLISECONDS STATEMENTS: the statements may call work(), which computes for that long.
put_worker() {
	put "$1" <<END
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
void *work(void *none) { while (clock() < $2 * 1000) for (volatile int i = 0; i < 20000; i++); return none; }
int main(void) { pthread_t thread; $3 puts("2"); }
END
}

# always VERDICT SOURCE
always() {
	local n
	for ((n = 1; n <= REPEATS; n++)); do
		run --separate-stderr cagejudge run --json p "$2"
		assert_json .verdict "$1"
	done
}

# survives_load STATEMENTS: calibrates on them, and then judges them, and them at twice the limit.
survives_load() {
	put_worker p/sols/good/right.c 30 "$1"
	cagejudge calibrate p
	put_worker slow.c "$(awk -F= '$1 == "TL[c]" { printf "%d", 2000 * $2 }' p/tl)" "$1"
	load_host
	always Accepted p/sols/good/right.c
	always 'Time Limit Exceeded' slow.c
}

@test "a right solution passes under load, and one twice over the limit fails" {
	survives_load 'work(NULL);'
}

@test "also when a second thread does the work" {
	need_pressure
	survives_load 'pthread_create(&thread, NULL, work, NULL); pthread_join(thread, NULL);'
}

@test "or a child process" {
	need_pressure
	survives_load 'if (fork() == 0) { work(NULL); _exit(0); } wait(NULL);'
}

@test "a sleeping solution fails under load" {
	put p/tl 'TL[default]=0.1'
	put_worker nap.c 0 'usleep(250000);'
	load_host
	always 'Time Limit Exceeded' nap.c
}
