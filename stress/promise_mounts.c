/* What a caller can have mounted, and what a mount gives. */
#include "canary.h"
#include "outside.h"
#include "raw.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define NOBODY 65534

static Spec *sharing(Spec *spec, const char *folder, const char *target)
{
	spec_place(spec, PLACE_SHARE, folder, target);
	return spec;
}

/* The request is that of a folder of our own, with another's descriptor in its place. */
static Frame *frame_mounting(Raw *raw, const char *folder)
{
	Frame *frame =
		frame_new(raw, sharing(probe("read", "/tmp/shown/canary", NULL), private_folder(), "/tmp/shown"));

	frame->fds[frame->fd_count - 1] = must(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open a folder");
	return frame;
}

static const char *foreign_folder(void)
{
	const char *folder = getuid() == 0 ? private_folder() : LIBEXEC_DIR;

	if (getuid() == 0)
		must(chown(folder, NOBODY, NOBODY), "give a folder away");
	return folder;
}

static void check_sources(void)
{
	const char *token = token_new(), *decoy = token_new(), *folder = private_folder();
	Raw *raw = raw_open();
	const Frame *frame;
	const Run *run;

	expect_refused(raw_run(raw, frame_mounting(raw, foreign_folder())), "another owner's folder");
	expect_refused(raw_run(raw, frame_mounting(raw, "/proc/self/fdinfo")), "a folder of /proc");
	put_file(folder, "canary", token, 0644);
	frame = frame_mounting(raw, folder);
	must(rename(folder, private_folder()), "move a folder");
	put_file(folder, "canary", decoy, 0644);
	run = raw_run(raw, frame);
	expect(!said(run, decoy), "the cage mounted a folder by its name, and not the one that it had checked");
	control(said(run, token), "a folder of the caller's did not show its token");
	pass("another owner's folder and one of /proc were refused; a swapped name changed nothing");
}

static void expect_private_mounts(const char *folder)
{
	Run *run = start_caged(sharing(probe("wait", NULL), folder, "/tmp/shown"));
	const GPtrArray *inside = mounts_of(pid_of(run)), *host = mounts_of(getpid());
	const Mount *shown = mount_at(inside, "/tmp/shown"), *scratch = mount_at(inside, "/tmp");

	require(shown != NULL && scratch != NULL, "the run's mount table lacks its folders");
	expect(mount_is_harmless(shown), "a caller's folder is mounted with %s", shown->options);
	for (guint i = 0; i < inside->len; i++)
		expect(!((const Mount *)inside->pdata[i])->propagates, "the run's mount %s is not private",
		       ((const Mount *)inside->pdata[i])->point);
	for (guint i = 0; i < host->len; i++) {
		const Mount *mount = host->pdata[i];

		expect(!g_str_equal(mount->device, scratch->device) && !g_str_equal(mount->source, shown->source),
		       "a run's mount appeared on the host, at %s", mount->point);
	}
	finish(run);
}

/* Mounts a canary's folder at `target`, which may lead through /tmp/shown/link. */
static Run *mount_canary_at(const char *target, const char *token)
{
	const char *outer = private_folder(), *inner = private_folder();
	Spec *spec = sharing(sharing(probe("read", "/tmp/shown/real/canary", NULL), outer, "/tmp/shown"), inner,
	                     "/tmp/inner");

	put_folder(outer, "real", 0755);
	put_link(outer, "link", "real");
	put_file(inner, "canary", token, 0644);
	((Placement *)spec->placements->pdata[spec->placements->len - 1])->target = g_strdup(target);
	return try_caged(spec);
}

static void check_mounts(void)
{
	const char *token = token_new(), *folder = put_folder(private_folder(), "open", 0777);
	const char *canary = put_file(folder, "canary", token, 0666);

	run_caged(sharing(probe("scribble", "/tmp/shown", "/tmp/shown/canary", NULL), folder, "/tmp/shown"));
	expect(file_holds(canary, token) && count_entries(folder) == 1, "a run wrote to a mounted folder");
	expect_private_mounts(folder);
	expect_refused(mount_canary_at("/tmp/shown/link", token), "a link as a mount's target");
	expect_refused(mount_canary_at("/tmp/shown/../shown/real", token), "a target with '..'");
	control(said(mount_canary_at("/tmp/shown/real", token), token), "a plain target was not mounted");
	run_bare(probe("scribble", folder, canary, NULL));
	control(!file_holds(canary, token) && count_entries(folder) == 2, "a bare probe's writes did not land");
	pass("mounts are read-only, nosuid, nodev and private; a link and '..' were refused as targets");
}

static Spec *in_root(Spec *spec, const char *root)
{
	spec->root = root;
	return spec;
}

static void expect_link_refused(const char *name, gboolean absolute)
{
	const char *token = token_new(), *root = test_root();
	const char *aim = absolute ? private_folder() : put_folder(root, "aim", 0755);
	const char *canary = put_file(aim, "passwd", token, 0644);

	must(rmdir(g_build_filename(root, name, NULL)), "remove a folder");
	put_link(root, name, absolute ? aim : "aim");
	expect_refused(try_caged(in_root(probe("nothing", NULL), root)),
	               g_strdup_printf("a root whose /%s is a link", name));
	expect(file_holds(canary, token) && count_entries(aim) == 1, "the cage wrote through the link /%s", name);
}

static void check_own_root(void)
{
	Spec *spec = in_root(probe("wait", NULL), test_root());
	const Run *twin = try_caged(spec);

	control(said(twin, "started"), "a root with real folders did not run: %s", twin->refusal);
	for (const char *const *name = (const char *[]){ "proc", "etc", "dev", "tmp", NULL }; *name != NULL;
	     name++) {
		expect_link_refused(*name, TRUE);
		expect_link_refused(*name, FALSE);
	}
	expect(mount_is_harmless(mount_at(mounts_of(pid_of(start_caged(spec))), "/")),
	       "a caller's root is not mounted read-only, nosuid and nodev");
	pass("roots with a link for /proc, /etc, /dev or /tmp were refused; a sound one is read-only, nosuid and "
	     "nodev");
}

const Promise mount_promises[] = {
	{ "P5", "A caller mounts only its own folders and the policy's", check_sources, NULL,
	  "a mount beneath a caller's folder" },
	{ "P6", "A mount never gains rights or leaks to the host", check_mounts, NULL, NULL },
	{ "P7", "A caller's own root gives no privilege", check_own_root, NULL, NULL },
	{ 0 },
};
