# shellcheck shell=bash
# For tests that open a page (`load browser`, after `load helper`).

# browse PAGE [--width N] [--dark] [--screenshot PNG] EXPRESSION...: sets lines to the expressions' values.
browse() {
	need "${TEST_CHROMIUM:-chromium}" python3
	run --separate-stderr python3 -B "$SOURCE_DIR/tests/e2e/browser.py" "$@"
	assert_status 0
}
