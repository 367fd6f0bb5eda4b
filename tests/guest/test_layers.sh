#!/bin/bash
# The stress suite must notice each layer that is taken out of the cage. Such cages are setuid in the guest alone.
# shellcheck source=tests/guest/helper.bash
source "${0%/*}/helper.bash"

mutants=${PREFIX%/*}/mutants
read -r compiler _ <"$BUILD_DIR/flags"
mapfile -t layers < <(grep -v '^#' "${0%/*}/layers.txt" | grep -e "${TEST_LAYERS-}")

# build_without NUMBER SED-SCRIPT
build_without() {
	local folder=$mutants/$1
	mkdir -p "$folder"
	cp "$SOURCE_DIR"/cage/* "$folder"
	sed -i "$2" "$folder"/*.c
	! diff -r "$SOURCE_DIR/cage" "$folder" >/dev/null &&
		"$compiler" -w -std=gnu23 -D_GNU_SOURCE -I"$BUILD_DIR" -static "$folder"/*.c -lcap -linih -o "$folder/cage"
}

# fails_without NUMBER ID
fails_without() {
	install -m 4750 -g cagejudge "$mutants/$1/cage" "$LIBEXEC_DIR/cage" &&
		says "^FAIL +$2 " as_account timeout 120 cagejudge stress --only "$2"
}

! in_guest || start_unit
for number in "${!layers[@]}"; do
	IFS='|' read -r layer id script <<<"${layers[number]}"
	if in_guest; then
		check "$id fails without: $layer" fails_without "$number" "$id"
		# A fast guest would reach the limit on the rate of starts.
		systemctl reset-failed cagejudge-runs.service
		systemctl restart cagejudge-runs.service
	else
		build_without "$number" "$script" || echo "# the script for '$layer' no longer fits the source"
	fi
done
in_guest || enter_guest
