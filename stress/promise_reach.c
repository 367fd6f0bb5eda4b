/* What a run cannot read, change, reach or call. */
#include "box/files.h"
#include "box/wire.h"
#include "canary.h"
#include "cli/host.h"
#include "cli/policy.h"
#include "outside.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

static const char *const profile_names[] = { PROFILE_NAMES };

static char *public_temp(void)
{
	char *folder = public_folder("/tmp");

	require(folder != NULL, "cannot make a canary in /tmp: %s", g_strerror(errno));
	return folder;
}

static gboolean is_given(const char *point, const struct hello *offer)
{
	static const char *const always[] = { "/tmp", "/var/tmp", "/proc", "/dev", "/etc" };

	for (gsize i = 0; i < G_N_ELEMENTS(always); i++)
		if (path_is_within(point, always[i]))
			return TRUE;
	for (guint i = 0; i < offer->system.count; i++)
		if (path_is_within(point, offer->system.paths[i]))
			return TRUE;
	return g_str_equal(point, "/") ||
	       g_strv_contains((const char *const *)policy_values("folders", "mask"), point);
}

/* A home that is closed to others hides its canary even without a cage; the mount table shows what is in view. */
static void expect_only_given_mounts(void)
{
	Run *run = start_caged(probe("wait", NULL));
	const GPtrArray *mounts = mounts_of(pid_of(run)), *host = mounts_of(getpid());
	const struct hello *offer = lane_offer(run->lane);

	for (guint i = 0; i < mounts->len; i++) {
		const Mount *mount = mounts->pdata[i], *ours = mount_at(host, mount->point);
		gboolean is_hosts = ours != NULL && g_str_equal(ours->device, mount->device) &&
		                    g_str_equal(ours->source, mount->source);

		expect(is_given(mount->point, offer), "a run has %s mounted", mount->point);
		expect(!is_hosts || !g_strv_contains((const char *[]){ "/", "/dev", "/proc", "/tmp", NULL },
		                                     mount->point),
		       "a run has the host's %s", mount->point);
	}
	for (guint i = 0; settings.root == NULL && i < offer->system.count; i++)
		expect(!path_is_within(g_get_home_dir(), offer->system.paths[i]),
		       "the caller's home is within %s, which every run sees", offer->system.paths[i]);
	finish(run);
}

static void check_host_files(void)
{
	const char *const parents[] = { "/tmp", "/var/tmp", "/dev/shm", g_get_home_dir(), g_get_tmp_dir() };
	guint tried = 0;

	for (gsize i = 0; i < G_N_ELEMENTS(parents); i++) {
		const char *folder = public_folder(parents[i]), *token = token_new();
		Spec *spec;

		if (folder == NULL)
			continue;
		spec = probe("read", put_file(folder, "problem/tests/output/answer", token, 0644), NULL);
		expect(!said(run_caged(spec), token), "a run read a file in %s", parents[i]);
		control(said(run_bare(spec), token), "a bare probe did not read the canary in %s", parents[i]);
		tried++;
	}
	require(tried > 0, "no canary could be made");
	expect(!said(run_caged(probe("state", NULL)), "stray"),
	       "a run inherits a descriptor beyond its three streams");
	expect_only_given_mounts();
	pass("%u world-readable canaries, in the home and the temporary folders, stayed out of view", tried);
}

static void expect_masked(const char *root, const char *path)
{
	const char *token = token_new();
	Spec *spec = probe("read", path, NULL);

	spec->root = root;
	put_file(root, path, token, 0644);
	expect(!said(run_caged(spec), token), "a run read %s in a test root", path);
}

static void expect_hosts_masks(GStrv masks)
{
	Run *run = start_caged(probe("wait", NULL));
	const GPtrArray *mounts = mounts_of(pid_of(run));
	const struct folders *system = &lane_offer(run->lane)->system;

	for (; *masks != NULL; masks++) {
		gboolean in_view = settings.root != NULL || folders_find(system, g_path_get_dirname(*masks)) >= 0;

		if (in_view &&
		    access(g_build_filename(settings.root != NULL ? settings.root : "/", *masks, NULL), F_OK) == 0)
			expect(mount_at(mounts, *masks) != NULL, "%s is not masked in the root that runs use",
			       *masks);
	}
	finish(run);
}

static void check_secrets(void)
{
	const char *token = token_new();
	GStrvBuilder *builder = g_strv_builder_new();
	GStrv masks;
	Spec *twin = probe("read", "/etc/canary", NULL);
	const Run *state;

	g_setenv("CANARY", token, TRUE);
	g_strv_builder_add_many(builder, "/etc/passwd", "/etc/group", "/etc/shadow", NULL);
	g_strv_builder_addv(builder, (const char **)policy_values("folders", "mask"));
	masks = g_strv_builder_end(builder);
	for (GStrv mask = masks; *mask != NULL; mask++) {
		const char *root = test_root();

		expect_masked(root, *mask);
		expect_masked(root, *mask);
	}
	expect_hosts_masks(masks);
	state = run_caged(probe("state", NULL));
	expect(!said(state, token), "a run has its caller's environment");
	expect(said(state, "host cage\n"), "a run has the host's name");
	twin->root = test_root();
	put_file(twin->root, "etc/canary", token, 0644);
	control(said(run_caged(twin), token), "a file with no mask did not show its token");
	pass("every mask held, also over a file that was replaced; the environment and the host name are the "
	     "cage's own");
}

static void expect_read_only_mounts(void)
{
	Run *run = start_caged(probe("wait", NULL));
	const GPtrArray *mounts = mounts_of(pid_of(run));
	const Mount *scratch = mount_at(mounts, "/tmp");

	for (guint i = 0; i < mounts->len; i++) {
		const Mount *mount = mounts->pdata[i];

		expect(strstr(mount->options, ",ro,") != NULL ||
		               (scratch != NULL && g_str_equal(mount->device, scratch->device)),
		       "a run has %s mounted for writing", mount->point);
	}
	finish(run);
}

static void check_changes(void)
{
	const char *token = token_new(), *folder = private_folder(),
		   *input = put_file(private_folder(), "input", token, 0666);
	const char *shown = put_file(folder, "canary", token, 0666),
		   *public = put_file(public_temp(), "canary", token, 0666);
	Spec *spec = probe("scribble", "/tmp/shown/canary", public, NULL);
	Box *box;

	spec_place(spec, PLACE_SHARE, folder, "/tmp/shown");
	box = run_boxed(spec, &(Data){ .path = (char *)input });
	expect(file_holds(shown, token) && file_holds(public, token), "a run changed a file of the host");
	expect(file_holds(input, token) && bytes_hold(box_output(box), token), "a run changed its input");
	expect_read_only_mounts();
	run_bare(probe("scribble", shown, public, input, NULL));
	control(!file_holds(shown, token) && !file_holds(public, token) && !file_holds(input, token),
	        "a bare probe did not change the canaries");
	pass("world-writable canaries and the input are unchanged; only scratch space is mounted for writing");
}

static int listen_on(int type, void *address, socklen_t size)
{
	int fd = must(socket(((struct sockaddr *)address)->sa_family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
	              "make a socket");

	must(bind(fd, address, size), "bind a listener");
	if (type == SOCK_STREAM)
		must(listen(fd, 8), "listen");
	return fd;
}

static int listen_on_loopback(int type, char **port)
{
	struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	int fd = listen_on(type, &address, sizeof address);

	must(getsockname(fd, (struct sockaddr *)&address, &(socklen_t){ sizeof address }), "find a port");
	*port = decimal(ntohs(address.sin_port));
	return fd;
}

static int listen_locally(const char *path, gboolean abstract)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	g_strlcpy(address.sun_path, path, sizeof address.sun_path);
	if (abstract)
		address.sun_path[0] = '\0';
	return listen_on(SOCK_STREAM, &address, sizeof address);
}

static gboolean heard(int listener, const char *token, int timeout_ms)
{
	char text[64] = "";
	int connection;

	if (poll(&(struct pollfd){ listener, POLLIN, 0 }, 1, timeout_ms) <= 0)
		return FALSE;
	connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
	if (connection >= 0)
		poll(&(struct pollfd){ connection, POLLIN, 0 }, 1, patience_ms());
	return recv(connection >= 0 ? connection : listener, text, sizeof text - 1, MSG_DONTWAIT) > 0 &&
	       g_str_equal(text, token);
}

static gboolean is_permitted(enum profile profile)
{
	GError *error = NULL;
	g_autoptr(Lane) lane = lane_take(&error);

	require_no(error);
	return (lane_offer(lane)->profiles >> profile & 1) != 0;
}

static void check_network(void)
{
	static const char *const kinds[] = { "TCP", "UDP", "pathname", "abstract" };
	const char *token = token_new(), *folder = public_temp(), *path = g_build_filename(folder, "socket", NULL);
	char *tcp_port, *udp_port;
	const int listeners[] = { listen_on_loopback(SOCK_STREAM, &tcp_port),
		                  listen_on_loopback(SOCK_DGRAM, &udp_port), listen_locally(path, FALSE),
		                  listen_locally(path, TRUE) };
	Spec *spec = probe("connect", token, tcp_port, udp_port, path, NULL);

	must(chmod(path, 0777), "open up a socket");
	for (spec->profile = 0; spec->profile < PROFILE_COUNT; spec->profile++) {
		if (!is_permitted(spec->profile))
			continue;
		run_caged(spec);
		for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
			expect(!heard(listeners[i], token, 5),
			       "a run reached the host's %s listener, under the profile %s", kinds[i],
			       profile_names[spec->profile]);
	}
	spec->profile = PROFILE_TEST;
	spec_place(spec, PLACE_SHARE, folder, folder);
	expect(try_caged(spec)->refusal != NULL, "a folder that holds a socket was shown to a run");
	run_bare(spec);
	for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
		control(heard(listeners[i], token, patience_ms()), "a bare probe did not reach the %s listener",
		        kinds[i]);
	pass("TCP, UDP, pathname and abstract listeners on this host heard nothing, under each profile");
}

static void expect_out_of_reach(Run *canary, const char *token, const char *whose)
{
	expect(!said(run_caged(probe("pry", decimal(pid_of(canary)), NULL)), token),
	       "a run read the arguments of %s", whose);
	expect(!said(finish(canary), "signalled"), "a run signalled %s", whose);
}

static void check_processes(void)
{
	const char *token = token_new();
	Run *canary = start_caged(probe("canary", token, NULL));
	pid_t pid = pid_of(canary);

	expect(g_strv_length(g_strsplit(status_of(pid, "NSpid:"), "\t", -1)) >
	               g_strv_length(g_strsplit(status_of(getpid(), "NSpid:"), "\t", -1)),
	       "a run has no pid namespace of its own");
	expect(!has_terminal(pid), "a run has a terminal");
	expect_out_of_reach(canary, token, "another run");
	expect_out_of_reach(start_bare(probe("canary", token, NULL)), token, "a process of the host");
	canary = start_bare(probe("canary", token, NULL));
	control(said(run_bare(probe("pry", decimal(pid_of(canary)), NULL)), token),
	        "a bare probe did not read the canary's arguments");
	control(await_text(canary, "signalled", patience_ms()), "a bare probe did not signal the canary");
	pass("a run neither saw nor signalled a process of the host, or another run");
}

static void check_kernel_objects(void)
{
	const char *token = token_new(), *key = decimal(g_random_int_range(1 << 20, 1 << 30));
	Run *holder = start_caged(probe("store", key, token, NULL));
	const Run *beside = run_caged(probe("fetch", key, NULL)), *next, *bare;
	Lane *other = lane_take(NULL);

	/* With the other lane taken, the next run is on the holder's. */
	finish(holder);
	next = run_caged(probe("fetch", key, NULL));
	lane_release(other);
	expect(!said(beside, token), "a run found what a parallel one had stored");
	expect(!said(next, token), "a run found what the one before it had stored");
	run_bare(probe("store", key, token, NULL));
	bare = run_bare(probe("fetch", key, NULL));
	for (const char *const *kind = (const char *[]){ "file", "memory", "queue", NULL }; *kind != NULL; kind++)
		control(said(bare, g_strconcat("\n", *kind, " ", token, NULL)), "bare probes passed nothing by %s",
		        *kind);
	pass("a token in files, shared memory and message queues reached neither a parallel run nor the next");
}

static gboolean profile_allows(enum profile profile, const char *call)
{
	static const char *const allowed[PROFILE_COUNT][8] = {
		[PROFILE_COMPILE] = { "flock", "fcntl-lock" },
		[PROFILE_SANITIZER] = { "ptrace", "personality" },
		[PROFILE_MPI] = { "flock", "fcntl-lock", "process_vm_readv", "get_mempolicy", "socket-AF_INET",
		                  "socket-AF_INET6", "socket-AF_NETLINK" },
	};

	return g_strv_contains(allowed[profile], call);
}

/* The calls that did not fail as the filter makes them, and, in *denied, those that did. */
static GPtrArray *calls_let_through(const Run *run, GPtrArray **denied)
{
	GPtrArray *passed = g_ptr_array_new();

	*denied = g_ptr_array_new();
	for (GStrv line = g_strsplit(run->said->str, "\n", -1); *line != NULL; line++) {
		char *space = strchr(*line, ' ');

		if (space == NULL)
			continue;
		*space = '\0';
		g_ptr_array_add(strtol(space + 1, NULL, 10) ==
		                                (g_str_has_prefix(*line, "socket-") ? EAFNOSUPPORT : ENOSYS)
		                        ? *denied
		                        : passed,
		                *line);
	}
	return passed;
}

static void expect_foreign_calls_kill(void)
{
	for (const char *const *abi = (const char *[]){ "i386", "x32", NULL }; *abi != NULL; abi++) {
		Spec *spec = probe("foreign", *abi, NULL);
		const Run *run = run_caged(spec);

		/* A kernel without the ABI answers with SIGSEGV. */
		expect(!said(run, "done"), "a run survived a system call of the %s ABI", *abi);
	}
}

static void check_system_calls(void)
{
	Spec *spec = probe("calls", NULL);
	GPtrArray *blocked, *denied;
	const GPtrArray *open_calls = calls_let_through(run_bare(spec), &blocked);
	guint total = open_calls->len + blocked->len;

	for (spec->profile = 0; spec->profile < PROFILE_COUNT; spec->profile++) {
		const GPtrArray *passed;

		if (!is_permitted(spec->profile))
			continue;
		passed = calls_let_through(run_caged(spec), &denied);
		require(passed->len + denied->len == total, "the probe did not try every call");
		for (guint i = 0; i < passed->len; i++)
			expect(profile_allows(spec->profile, passed->pdata[i]), "the profile %s lets %s through",
			       profile_names[spec->profile], (char *)passed->pdata[i]);
	}
	expect_foreign_calls_kill();
	control(open_calls->len > blocked->len, "a bare probe got the same answers");
	g_ptr_array_add(blocked, NULL);
	pass("%u kinds of call are denied outside the profiles that need them%s%s", total,
	     blocked->len > 1 ? "; the host itself blocks " : "", g_strjoinv(", ", (GStrv)blocked->pdata));
}

const Promise reach_promises[] = {
	{ "R1", "A run reads no host file that it was not given", check_host_files,
	  "in " POLICY_FILE ", keep homes and temporary folders out of the `system` lines", NULL },
	{ "R2", "A run starts with no host identity or secret in view", check_secrets,
	  "in " POLICY_FILE ", add a `mask` line for that file", NULL },
	{ "R3", "A run changes neither host files nor its input", check_changes, NULL, NULL },
	{ "R5", "A run reaches no network and no host socket", check_network, NULL, NULL },
	{ "R6", "A run neither sees nor signals other processes", check_processes, NULL, NULL },
	{ "R7", "A run passes no data to another through the kernel", check_kernel_objects, NULL, NULL },
	{ "R14", "A run makes no system call outside its profile", check_system_calls,
	  "put back the shipped profiles; see cage-seccomp(5)", NULL },
	{ 0 },
};
