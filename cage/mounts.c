/*
 * A run's view of files. The keeper builds a small mount namespace once, and each run changes a copy of it.
 * The template's /tmp is a stage, closed to runs, that holds the masks and two mount points.
 */
#include "cage.h"

#include <linux/openat2.h>
#include <sys/mount.h>
#include <sys/sysmacros.h>

#define HARMLESS (MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV)

/* Options are names and values in turn. */
static int new_filesystem(const char *type, unsigned attributes, const char *const *options)
{
	int context = must(fsopen(type, FSOPEN_CLOEXEC), "make a %s", type);

	for (; *options != NULL; options += 2)
		must(fsconfig(context, FSCONFIG_SET_STRING, options[0], options[1], 0), "configure a %s", type);
	must(fsconfig(context, FSCONFIG_CMD_CREATE, NULL, NULL, 0), "make a %s", type);
	int tree = must(fsmount(context, FSMOUNT_CLOEXEC, attributes), "mount a %s", type);
	close(context);
	return tree;
}

/* The clone has the attributes of its source. */
static int clone_tree(int dir, const char *path, unsigned flags)
{
	return must(open_tree(dir, path, OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_EMPTY_PATH | flags), "bind");
}

static int restrict_tree(int tree, unsigned attributes)
{
	struct mount_attr change = { .attr_set = attributes, .propagation = MS_PRIVATE };

	must(mount_setattr(tree, "", AT_EMPTY_PATH | AT_RECURSIVE, &change, sizeof change), "restrict a mount");
	return tree;
}

static int open_beneath(int root, const char *path, int flags)
{
	struct open_how how = { O_PATH | O_CLOEXEC | flags, 0, RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS };

	return (int)syscall(SYS_openat2, root, path + 1, &how, sizeof how);
}

/* Closes `tree`. A folder never mounts on a link, and a file that does covers the link itself. */
static void attach(int tree, int root, const char *path)
{
	int target = must(open_beneath(root, path, O_NOFOLLOW), "reach %s in the root without links", path);

	must(move_mount(tree, "", target, "", MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_EMPTY_PATH), "mount %s", path);
	close(target);
	close(tree);
}

/* Only for a tmpfs that nobody else can reach yet. */
static void make_folders(int root, const char *path, mode_t mode, uid_t owner)
{
	for (const char *end = path; *end != '\0';) {
		char name[PROTOCOL_PATH];

		end = strchrnul(end + 1, '/');
		snprintf(name, sizeof name, "%.*s", (int)(end - path - 1), path + 1);
		if (mkdirat(root, name, mode) == 0 ? fchownat(root, name, owner, owner, 0) < 0 : errno != EEXIST)
			must(-1, "make the folder /%s", name);
	}
}

/* The kernel drops a mask when the host replaces the file, so each run covers whatever lies bare. */
static void apply_masks(int root, int stage, const struct folders *masks)
{
	static const char *const accounts[] = { "/etc/passwd", "/etc/group" };
	struct stat ours, found;

	must(fstat(stage, &ours), "examine the masks");
	for (size_t i = 0; i < COUNT(accounts) + masks->count; i++) {
		const char *path = i < COUNT(accounts) ? accounts[i] : masks->paths[i - COUNT(accounts)];
		int fd = open_beneath(root, path, O_NOFOLLOW);

		if (fd < 0 && errno == ENOENT)
			continue;
		must(fstat(must(fd, "reach %s in the root without links", path), &found), "examine %s", path);
		close(fd);
		const char *empty = S_ISDIR(found.st_mode) ? "folder" : "file";
		if (found.st_dev != ours.st_dev)
			attach(clone_tree(stage, i < COUNT(accounts) ? basename(path) : empty, 0), root, path);
	}
}

static void enter_root(int root)
{
	must(fchdir(root), "enter the root");
	must(syscall(SYS_pivot_root, ".", "."), "change the root");
	must(umount2(".", MNT_DETACH), "detach the old root");
}

static void fill_template(int root, const struct lane *lane)
{
	const char *folders[] = { "/dev", "/proc", "/var/tmp", "/tmp/folder", "/tmp/root", "/tmp/scratch" };
	const char *devices[] = {
		[3] = "dev/null", [5] = "dev/zero", [7] = "dev/full", "dev/random", "dev/urandom"
	};
	const char *links[] = { "dev/fd", "dev/stdin", "dev/stdout", "dev/stderr", "dev/shm" };
	const char *targets[] = { "/proc/self/fd", "fd/0", "fd/1", "fd/2", "/tmp" };
	const struct folders *binds = &lane->policy.offer.binds;

	must(mkdirat(root, "tmp", 0700), "make the stage");
	for (size_t i = 0; i < COUNT(folders) + binds->count; i++)
		make_folders(root, i < COUNT(folders) ? folders[i] : binds->paths[i - COUNT(folders)], 0755, 0);
	for (unsigned minor = 0; minor < COUNT(devices); minor++)
		if (devices[minor] != NULL)
			must(mknodat(root, devices[minor], S_IFCHR | 0666, makedev(1, minor)), "make a device");
	for (size_t i = 0; i < COUNT(links); i++)
		must(symlinkat(targets[i], root, links[i]), "make /%s", links[i]);
	write_file(root, "tmp/file", O_CREAT, "%s", "");
	write_file(root, "tmp/passwd", O_CREAT, "cage:x:%u:%u::/tmp:/bin/sh\n", lane->uid, lane->uid);
	write_file(root, "tmp/group", O_CREAT, "cage:x:%u:\n", lane->uid);
}

/* A link, as /bin often is, is copied; a folder that the host lacks is left out. */
static void add_system_folder(int root, const char *path)
{
	char link[PROTOCOL_PATH] = "";

	if (readlink(path, link, sizeof link - 1) > 0) {
		must(symlinkat(link, root, path + 1), "copy the link %s", path);
	} else if (errno != ENOENT) {
		int folder = open_trusted(path, O_PATH);

		make_folders(root, path, 0755, 0);
		attach(restrict_tree(clone_tree(folder, "", AT_RECURSIVE), HARMLESS), root, path);
		close(folder);
	}
}

/* The keeper returns to the host's namespace, since only there can a caller's folders be cloned. */
void mounts_build_template(struct lane *lane)
{
	int host = must(open("/proc/self/ns/mnt", O_CLOEXEC), "open the mount namespace");
	int host_root = must(open("/", O_PATH | O_CLOEXEC), "open the host's root");
	int root = new_filesystem("tmpfs", MOUNT_ATTR_NOSUID, (const char *[]){ "mode", "755", NULL });

	must(unshare(CLONE_NEWNS), "make a mount namespace");
	lane->template = must(open("/proc/self/ns/mnt", O_CLOEXEC), "open the mount namespace");
	must(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "stop mounts from propagating");
	must(move_mount(root, "", AT_FDCWD, "/proc", MOVE_MOUNT_F_EMPTY_PATH), "mount the template");
	fill_template(root, lane);
	for (size_t i = 0; i < lane->policy.offer.system.count; i++)
		add_system_folder(root, lane->policy.offer.system.paths[i]);
	int stage = must(open_beneath(restrict_tree(root, MOUNT_ATTR_RDONLY), "/tmp", 0), "open the stage");
	apply_masks(root, stage, &lane->policy.masks);
	enter_root(root);
	if (setns(host, CLONE_NEWNS) < 0 || fchdir(host_root) < 0 || chroot(".") < 0)
		must(-1, "return to the host's mount namespace");
}

/* The descriptor that was checked is the one that is cloned, and without its submounts. */
static int clone_source(struct source source, const struct folders *named, const int **next_fd)
{
	if (source.kind != SOURCE_CALLER && source.kind != SOURCE_POLICY)
		return -1;
	int fd = source.kind == SOURCE_CALLER ? *(*next_fd)++ : open_trusted(named->paths[source.index], O_PATH);
	return restrict_tree(clone_tree(fd, "", 0), HARMLESS);
}

static int make_scratch(const struct plan *plan, uid_t caller)
{
	char size[32], files[32];

	snprintf(size, sizeof size, "%" PRIu64 "k", plan->request.limits[LIMIT_SCRATCH_KB]);
	snprintf(files, sizeof files, "%" PRIu64, plan->request.limits[LIMIT_SCRATCH_FILES]);
	const char *options[] = { "mode", "755", "size", size, "nr_inodes", files, NULL };
	int scratch = new_filesystem("tmpfs", MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV, options);
	for (size_t i = 0; i < plan->request.mount_count; i++)
		make_folders(scratch, plan->targets[i], 01777, caller);
	return scratch;
}

/* Leaves init in the run's own mount namespace and root, and returns the scratch. A later mount may hide *proc. */
int mounts_enter(const struct lane *lane, const struct plan *plan, int *proc)
{
	const struct request *request = &plan->request;
	char *const *targets = plan->targets;
	const int *next_fd = plan->fds + PROTOCOL_STREAMS;
	int own_root = clone_source(request->root, &lane->policy.offer.roots, &next_fd), trees[PROTOCOL_MOUNTS];

	for (size_t i = 0; i < request->mount_count; i++)
		trees[i] = clone_source(request->mounts[i], &lane->policy.offer.binds, &next_fd);
	if (setns(lane->template, CLONE_NEWNS) < 0 || unshare(CLONE_NEWNS) < 0)
		must(-1, "make a mount namespace");
	int stage = must(open("/tmp", O_PATH | O_CLOEXEC), "open the stage"),
	    scratch = make_scratch(plan, lane->caller);
	int root = own_root >= 0 ? own_root : must(open("/", O_PATH | O_CLOEXEC), "open the root");
	must(move_mount(scratch, "", stage, "scratch", MOVE_MOUNT_F_EMPTY_PATH), "mount the scratch");
	if (own_root >= 0) {
		must(move_mount(root, "", stage, "root", MOVE_MOUNT_F_EMPTY_PATH), "mount the root");
		attach(clone_tree(AT_FDCWD, "/dev", 0), root, "/dev");
	}
	/* Read-only, so that a run cannot lower its oom_score_adj. Init, being root's, is hidden. */
	*proc = new_filesystem("proc", HARMLESS, (const char *[]){ "hidepid", "invisible", NULL });
	attach(must(dup(*proc), "keep /proc"), root, "/proc");
	apply_masks(root, stage, &lane->policy.masks);
	for (size_t i = 0; i < request->mount_count; i++)
		attach(trees[i] >= 0 ? trees[i] : clone_tree(scratch, targets[i] + 1, 0), root, targets[i]);
	if (own_root >= 0)
		enter_root(root);
	return scratch;
}
