#!/usr/bin/env bats

load helper
load crippled

# With bash as the one language, doctor is quick.
doctor() {
	crippled "mount --bind languages $DATA_DIR/lang; $1" doctor --json "${@:2}"
}

setup() {
	root_setup
	mkdir languages
	cp -R "$DATA_DIR/lang/sh" languages
}

@test "a cage without its setuid bit, or on a nosuid mount, is named with the repair" {
	install -g cagejudge -m 750 "$LIBEXEC_DIR/cage" cage
	doctor "mount --bind cage $LIBEXEC_DIR/cage"
	assert_status 1
	assert_check setuid FAIL 'chmod 4750'
	assert_check cage FAIL
	assert_check lang-sh INCONCLUSIVE
	doctor "mount --bind -o nosuid $LIBEXEC_DIR $LIBEXEC_DIR"
	assert_check setuid FAIL nosuid
}

@test "an account outside the group is told how to join" {
	run as_outsider cagejudge doctor --json
	assert_status 1
	assert_check group FAIL 'usermod -aG cagejudge'
}

@test "a policy that others can change fails" {
	doctor "$(editing_policy '' 664)"
	assert_check policy FAIL "chmod go-w $POLICY_DIR/cage.ini"
}

@test "uids that an account or a subordinate range has fail" {
	local first
	first=$(sed -n 's/^first_uid *= *//p' "$POLICY_DIR/cage.ini")
	doctor "$(replacing /etc/passwd "$(cat /etc/passwd)"$'\n'"twin:x:$((first + 5)):1::/:/bin/false")"
	assert_check uids FAIL 'account twin'
	doctor "$(replacing /etc/subuid "near:$((first - 10)):10")"
	assert_check uids PASS
	doctor "$(replacing /etc/subuid "over:$((first - 10)):11")"
	assert_check uids FAIL 'over in /etc/subuid'
}

@test "a missing controller fails" {
	doctor "$(hiding_cgroups)"
	assert_check cgroups FAIL
}

@test "swap warns or fails, and totals above memory warn" {
	doctor "$(replacing /proc/meminfo "$(sed 's/^SwapTotal:.*/SwapTotal: 2048 kB/' /proc/meminfo)")"
	assert_matches "$(jq -r '.checks[] | select(.id == "swap") | .status + " " + .remedy' <<<"$output")" '^(WARN|FAIL) .*swapoff'
	doctor "$(editing_policy 's/^memory_kb.*/memory_kb = 100%/')"
	assert_check totals WARN
}

@test "each kernel setting is judged by its value" {
	local id file good bad verdict
	while read -r id file good bad verdict; do
		[[ -e $file ]] || continue
		doctor "$(replacing "$file" "$good")"
		assert_check "$id" PASS
		doctor "$(replacing "$file" "$bad")"
		assert_check "$id" "$verdict" sudo
	done <<-'END'
		core-pattern /proc/sys/kernel/core_pattern core |/bin/collector WARN
		core-pattern /proc/sys/kernel/core_pattern core @/run/collector FAIL
		suid-dumpable /proc/sys/fs/suid_dumpable 0 2 WARN
		hard-links /proc/sys/fs/protected_hardlinks 1 0 WARN
		symbolic-links /proc/sys/fs/protected_symlinks 1 0 WARN
		overcommit /proc/sys/vm/overcommit_memory 1 2 WARN
		huge-pages /sys/kernel/mm/transparent_hugepage/enabled always,[never] [always],never WARN
		smt /sys/devices/system/cpu/smt/active 0 1 WARN
	END
}

@test "one slow CPU among fast ones warns, and so does boost" {
	put cpus/cpu0/cpufreq/scaling_governor performance
	put cpus/cpu1/cpufreq/scaling_governor powersave
	put cpus/cpufreq/boost 1
	doctor 'mount --bind cpus /sys/devices/system/cpu'
	assert_check governor WARN powersave
	assert_check boost WARN
}

@test "a value that cannot be read is unknown, and no pass" {
	doctor "$(replacing /proc/sys/fs/suid_dumpable 0 600)"
	assert_check suid-dumpable INCONCLUSIVE unknown
}
