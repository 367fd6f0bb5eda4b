# shellcheck shell=bash
# What the tests, the demo and the benchmarks need of the host. Sourced at the top of the source tree.

export B=${B:-build}
MAKE=${MAKE:-make}
UNIT=cagejudge-runs.service
PATH=$PATH:/usr/sbin:/sbin
scratch='' account='' started_unit=''

as_root() {
	if ((EUID == 0)); then "$@"; else sudo -- "$@"; fi
}

# explain_root LINE...: says what will be done as root, before any of it is.
explain_root() {
	{
		echo "These steps need root$( ((EUID == 0)) || echo ', through sudo'):"
		printf '  - %s\n' 'installing any Debian packages that are missing' "$@" \
			'making an unprivileged account in the group cagejudge to judge as, and removing it afterwards'
	} >&2
}

# package_names LIST...: each is a file of Debian package names, with # comments.
package_names() {
	sed 's/#.*//' "$@" | tr -s '[:space:]' '\n' | grep . | sort -u
}

installed_packages() {
	dpkg-query -Wf '${db:Status-Status} ${Package}, ${Package}:${Architecture}, ${Provides}\n' |
		sed -n 's/^installed //p' | tr -s ', ' '\n' | sort -u
}

# offered_packages NAME...: those that apt could install.
offered_packages() {
	LC_ALL=C apt-cache policy "$@" | awk '/^[^ ]/ { name = $1; sub(/:$/, "", name) }
		$1 == "Candidate:" && $2 != "(none)" { print name }'
}

# install_packages LIST...: what this distribution or processor lacks is left out, and the tests that need it skip.
install_packages() {
	local missing lacking
	if ! command -v dpkg-query >/dev/null; then
		echo "This is not Debian or Ubuntu: install the equivalents of the packages in $*" >&2
		return
	fi
	mapfile -t missing < <(comm -23 <(package_names "$@") <(installed_packages))
	((${#missing[@]})) || return 0
	as_root apt-get -qq update >&2 || echo 'Going on with the package lists at hand' >&2
	lacking=$(comm -23 <(printf '%s\n' "${missing[@]}") \
		<({ offered_packages "${missing[@]}" && package_names tests/packages/build.txt; } | sort -u))
	[[ -z $lacking ]] || echo "Going on without what apt does not offer here: ${lacking//$'\n'/ }" >&2
	mapfile -t missing < <(comm -23 <(printf '%s\n' "${missing[@]}") <(echo "$lacking"))
	((${#missing[@]})) || return 0
	echo "Installing, as root: ${missing[*]}" >&2
	as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 install \
		--no-install-recommends "${missing[@]}" >/dev/null
}

# Under /opt, since the cage trusts only folders that root alone can change, and /tmp is often nosuid.
make_scratch() {
	trap clean_up EXIT
	trap 'exit 130' INT TERM HUP
	scratch=$(as_root mktemp -d "$(realpath -m /opt)/cagejudge-test.XXXXXX")
	as_root chmod 755 "$scratch"
}

# build ARGUMENT...: make, on all processors unless JOBS says otherwise.
build() {
	MAKEFLAGS='' "$MAKE" -s -j"${JOBS:-$(nproc)}" B="$B" "$@" >&2
}

# install_with VARIABLE=VALUE...: builds as the caller, so that root writes nothing into the checkout.
install_with() {
	local name flags=()
	for name in CC CPPFLAGS CFLAGS LDFLAGS; do
		[[ ! -v $name ]] || flags+=("$name=${!name}")
	done
	build all "$@"
	as_root env MAKEFLAGS= "$MAKE" -s install B="$B" DESTDIR= "${flags[@]}" "$@" >&2
}

make_account() {
	as_root useradd --system --user-group --groups cagejudge --no-create-home --home-dir "$scratch/home" \
		--shell /usr/sbin/nologin "cagejudge-${scratch##*.}"
	account=cagejudge-${scratch##*.}
	as_root install -d -o "$account" -g "$account" "$scratch/home"
}

# On cgroup v2 the cage needs the subtree that its unit holds. This lasts until clean_up, or a reboot.
start_unit() {
	[[ -d /run/systemd/system && -f /sys/fs/cgroup/cgroup.controllers ]] || return 0
	! systemctl -q is-active "$UNIT" || return 0
	as_root systemctl -q enable --runtime --now "$PREFIX/lib/systemd/system/$UNIT"
	started_unit=yes
}

# Sets PREFIX to a fresh install, and account to somebody who may use it.
install_throw_away() {
	explain_root 'installing the setuid cage in a throw-away folder under /opt: only root can make its namespaces and cgroups'
	install_packages "$@"
	make_scratch
	export PREFIX=$scratch/prefix SYSCONFDIR=$scratch/prefix/etc
	install_with PREFIX="$PREFIX" SYSCONFDIR="$SYSCONFDIR" START=no
	start_unit
	make_account
}

# Copies the source to $scratch/source, since the account may not be able to read the checkout.
copy_source() {
	as_root mkdir "$scratch/source"
	as_root find . -mindepth 1 -maxdepth 1 ! -name '.*' ! -name build ! -name "${B%%/*}" \
		-exec cp -RP -t "$scratch/source" {} +
	as_root chmod -R u=rwX,go=rX "$scratch/source"
}

# in_scratch USER [VARIABLE=VALUE...] COMMAND...: in a clean environment, but for the variables that name peers.
in_scratch() {
	local user=$1 name passed=()
	shift
	for name in $(compgen -e); do
		case $name in
		TERM | NO_COLOR | ISOLATE | TESTLIB_H | *_SRC | TEST_*) passed+=("$name=${!name}") ;;
		esac
	done
	as_root setpriv --reuid "$user" --regid "$(id -g "$user")" --init-groups -- \
		env -i -C "$scratch" HOME="$scratch/home" USER="$user" LANG=C.UTF-8 PYTHONDONTWRITEBYTECODE=1 \
		PATH="$PREFIX/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin" PREFIX="$PREFIX" \
		"${passed[@]}" TEST_ACCOUNT="$account" SOURCE_DIR="$scratch/source" "$@"
}

clean_up() {
	set +e
	[[ -z $started_unit ]] || as_root systemctl -q disable --runtime --now "$UNIT"
	[[ -z $account ]] || as_root userdel --force "$account" 2>/dev/null
	[[ -z $scratch ]] || as_root rm -rf --one-file-system "$scratch"
}
