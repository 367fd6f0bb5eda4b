#!/usr/bin/env bats

load helper

# completes SHELL SET-UP: the set-up loads the installed completions, and makes the prompt "ready>".
completes() {
	need "$1" python3
	touch solution.c
	run -0 timeout 100 python3 -B "$SOURCE_DIR/tests/e2e/completions.py" "$1" "$2" \
		'cagejudge calib' 'cagejudge run --js' 'cagejudge run pairs --lang c solu' 'cagejudge serve --tls-c' \
		'cagejudge token add ada --adm' 'cagejudge nonsense --js'
	assert_equal "$output" "$(printf 'cagejudge %s\n' calibrate 'run --json' 'run pairs --lang c solution.c' \
		'serve --tls-cert' 'token add ada --admin' 'nonsense --js')"
}

@test "bash completes commands, options and files" {
	completes bash "PS1='ready>'; source $PREFIX/share/bash-completion/completions/cagejudge"
}

@test "zsh completes commands, options and files" {
	completes zsh "PS1='ready>'; fpath+=($PREFIX/share/zsh/site-functions); autoload -U compinit; compinit -uD"
}

@test "fish completes commands, options and files" {
	completes fish "function fish_prompt; echo 'ready>'; end; set -p fish_complete_path $PREFIX/share/fish/vendor_completions.d"
}
