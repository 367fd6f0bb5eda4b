#include "box/plan.h"

#include "box/tree.h"
#include "box/wire.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>

/* Room for copies is rounded up to this, so that runs whose small inputs differ ask for the same sandbox. */
#define COPY_STEP_KB 256

typedef struct {
	Plan *plan;
	const Spec *spec;
	const struct hello *offer;
	const char *targets[PROTOCOL_MOUNTS];
	TreeSize extra; /* what the scratch holds before the run starts */
} Planner;

static guint count_parts(const char *path)
{
	guint count = 0;

	for (; *path != '\0'; path++)
		count += *path == '/';
	return count;
}

/* Takes the descriptor if the cage would mount it. Returns NULL then, or else why not. */
static const char *add_folder(Plan *plan, int *fd)
{
	struct stat status;
	struct statfs filesystem;

	if (fstat(*fd, &status) < 0 || status.st_uid != getuid())
		return "belongs to another account";
	if (fstatfs(*fd, &filesystem) < 0 || !protocol_takes_filesystem((uint32_t)filesystem.f_type))
		return "is on a kind of file system that the cage does not mount";
	if ((filesystem.f_flags & ST_NOEXEC) != 0)
		return "is on a file system that is mounted noexec";
	plan->identities[plan->folder_count].device = status.st_dev;
	plan->identities[plan->folder_count].inode = status.st_ino;
	plan->folders[plan->folder_count++] = g_steal_fd(fd);
	return NULL;
}

static gboolean plan_root(Planner *planner, GError **error)
{
	g_autofree char *path = g_canonicalize_filename(planner->spec->root, NULL);
	int index = folders_find(&planner->offer->roots, path);
	auto_fd int fd = -1;
	const char *obstacle;

	if (index >= 0) {
		planner->plan->request.root = (struct source){ SOURCE_POLICY, index };
		return TRUE;
	}
	fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0)
		return fail_errno(error, "root %s", path);
	obstacle = add_folder(planner->plan, &fd);
	if (obstacle != NULL)
		return fail_with(error, ERROR_HOST, "root %s %s, and is not among the roots in " POLICY_FILE, path,
		                 obstacle);
	planner->plan->request.root.kind = SOURCE_CALLER;
	return TRUE;
}

/* The mount through which a run sees a path, or -1. */
static int find_mount(const Planner *planner, const char *path)
{
	int index = (int)planner->plan->request.mount_count - 1;

	while (index >= 0 && !path_is_within(path, planner->targets[index]))
		index--;
	return index;
}

static gboolean add_mount(Planner *planner, enum source_kind kind, guint index, const char *target, GError **error)
{
	struct request *request = &planner->plan->request;
	int last = find_mount(planner, target);

	if (kind != SOURCE_CALLER && last >= 0 && request->mounts[last].kind == kind &&
	    strcmp(planner->targets[last], target) == 0)
		return TRUE;
	if (request->mount_count >= PROTOCOL_MOUNTS)
		return fail_with(error, ERROR_USAGE, "%s: a run has at most %d folders", target, PROTOCOL_MOUNTS);
	planner->targets[request->mount_count] = target;
	request->mounts[request->mount_count++] = (struct source){ kind, index };
	planner->extra.files += count_parts(target);
	return TRUE;
}

static gboolean add_bind(Planner *planner, const char *path, GError **error)
{
	const struct hello *offer = planner->offer;
	int index = folders_enclosing(&offer->binds, path);

	if (index >= 0)
		return add_mount(planner, SOURCE_POLICY, index, offer->binds.paths[index], error);
	if (planner->spec->root == NULL && folders_enclosing(&offer->system, path) >= 0)
		return TRUE;
	return fail_with(error, ERROR_HOST, "%s is not among the binds in " POLICY_FILE, path);
}

static gboolean add_copy(Planner *planner, Placement *placement, GError **error)
{
	int mount = find_mount(planner, placement->target);

	if (mount < 0 || planner->plan->request.mounts[mount].kind != SOURCE_SCRATCH)
		return fail_with(error, ERROR_USAGE, "%s is not in one of the run's writable folders, such as /tmp",
		                 placement->target);
	g_ptr_array_add(planner->plan->copies, placement);
	planner->extra.files += count_parts(placement->target + strlen(planner->targets[mount]));
	return placement->kind == PLACE_LINK || tree_measure(&placement->data, &planner->extra, error);
}

static gboolean add_share(Planner *planner, Placement *placement, GError **error)
{
	const char *path = placement->data.path;
	auto_fd int fd = path != NULL ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
	Plan *plan = planner->plan;

	if (fd < 0)
		return add_copy(planner, placement, error);
	if (plan->request.mount_count < PROTOCOL_MOUNTS && tree_is_shareable(fd) && add_folder(plan, &fd) == NULL)
		return add_mount(planner, SOURCE_CALLER, 0, placement->target, error);
	return add_mount(planner, SOURCE_SCRATCH, 0, placement->target, error) &&
	       add_copy(planner, placement, error);
}

static gboolean add_placement(Planner *planner, Placement *placement, GError **error)
{
	switch (placement->kind) {
	case PLACE_SHARE:
		return add_share(planner, placement, error);
	case PLACE_BIND:
		return add_bind(planner, placement->target, error);
	case PLACE_WRITABLE:
		return add_mount(planner, SOURCE_SCRATCH, 0, placement->target, error);
	default:
		return add_copy(planner, placement, error);
	}
}

static gboolean has_var_tmp(const char *root)
{
	g_autofree char *path = root != NULL ? g_build_filename(root, "var/tmp", NULL) : NULL;
	struct stat status;

	return path == NULL || (lstat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static gboolean plan_mounts(Planner *planner, GError **error)
{
	const Spec *spec = planner->spec;

	if (!add_mount(planner, SOURCE_SCRATCH, 0, "/tmp", error) ||
	    (has_var_tmp(spec->root) && !add_mount(planner, SOURCE_SCRATCH, 0, "/var/tmp", error)))
		return FALSE;
	for (guint i = 0; i < spec->placements->len; i++)
		if (!add_placement(planner, spec->placements->pdata[i], error))
			return FALSE;
	return TRUE;
}

static guint64 default_limit(const guint64 *asked, enum limit limit)
{
	static const guint64 defaults[LIMIT_COUNT] = {
		[LIMIT_CPU_MS] = 10000,          [LIMIT_WALL_MS] = 30000,          [LIMIT_MEMORY_KB] = 512 * 1024,
		[LIMIT_STACK_KB] = 8 * 1024,     [LIMIT_ADDRESS_KB] = G_MAXUINT64, [LIMIT_FILE_KB] = 64 * 1024,
		[LIMIT_SCRATCH_KB] = 256 * 1024, [LIMIT_SCRATCH_FILES] = 4096,     [LIMIT_TASKS] = 64,
		[LIMIT_OPEN_FILES] = 256,
	};

	/* A clock that was left out must not cut short the one that was set. */
	if (limit == LIMIT_CPU_MS && asked[LIMIT_WALL_MS] != 0)
		return G_MAXUINT64;
	if (limit == LIMIT_WALL_MS)
		return MAX(defaults[limit], 3 * asked[LIMIT_CPU_MS]);
	return defaults[limit];
}

/* What the box itself puts in the scratch comes on top of the run's limit, as far as the ceiling allows. */
static gboolean plan_limits(Planner *planner, GError **error)
{
	static const char *const names[] = { LIMIT_NAMES };
	const guint64 *asked = planner->spec->limits, *ceilings = planner->offer->ceilings;
	guint64 step = planner->spec->repeats ? COPY_STEP_KB : 1;
	guint64 extra[LIMIT_COUNT] = { [LIMIT_SCRATCH_KB] = (planner->extra.bytes / 1024 + step - 1) / step * step,
		                       [LIMIT_SCRATCH_FILES] = planner->extra.files };

	for (guint i = 0; i < LIMIT_COUNT; i++) {
		guint64 limit = asked[i] != 0 ? asked[i] : MIN(default_limit(asked, i), ceilings[i]);

		if (MAX(limit, extra[i]) > ceilings[i])
			return fail_with(error, ERROR_HOST,
			                 "this run needs %s = %" G_GUINT64_FORMAT
			                 ", above the ceiling of %" G_GUINT64_FORMAT " in " POLICY_FILE,
			                 names[i], MAX(limit, extra[i]), ceilings[i]);
		planner->plan->request.limits[i] = MIN(limit + extra[i], ceilings[i]);
	}
	return TRUE;
}

static gboolean add_string(struct request *request, const char *text)
{
	gsize size = strlen(text) + 1;

	if (size > sizeof request->strings - request->strings_size)
		return FALSE;
	memcpy(request->strings + request->strings_size, text, size);
	request->strings_size += size;
	return TRUE;
}

static gboolean plan_strings(Planner *planner, GError **error)
{
	struct request *request = &planner->plan->request;
	const Spec *spec = planner->spec;
	gboolean fits = add_string(request, spec->cwd);

	request->argument_count = spec->arguments->len;
	request->variable_count = g_strv_length(spec->environment);
	for (guint i = 0; i < request->mount_count; i++)
		fits &= add_string(request, request->mounts[i].kind == SOURCE_POLICY ? "" : planner->targets[i]);
	for (guint i = 0; i < request->argument_count; i++)
		fits &= add_string(request, spec->arguments->pdata[i]);
	for (guint i = 0; i < request->variable_count; i++)
		fits &= add_string(request, spec->environment[i]);
	if (fits && request->argument_count + request->variable_count <= PROTOCOL_WORDS)
		return TRUE;
	return fail_with(error, ERROR_USAGE,
	                 "a command and its environment may have at most %d words and %zu bytes", PROTOCOL_WORDS,
	                 sizeof request->strings);
}

Plan *plan_new(const Spec *spec, const struct hello *offer, GError **error)
{
	g_autoptr(Plan) plan = g_new0(Plan, 1);
	Planner planner = { .plan = plan, .spec = spec, .offer = offer };

	plan->copies = g_ptr_array_new();
	plan->merge_errors = spec->merge_errors;
	plan->request.profile = spec->profile;
	if ((spec->root != NULL && !plan_root(&planner, error)) || !plan_mounts(&planner, error) ||
	    !plan_limits(&planner, error) || !plan_strings(&planner, error))
		return NULL;
	if (spec->read_back || plan->copies->len > 0)
		plan->request.flags = FLAG_SHARE_SCRATCH;
	return g_steal_pointer(&plan);
}

void plan_free(Plan *plan)
{
	for (guint i = 0; i < plan->folder_count; i++)
		close(plan->folders[i]);
	g_ptr_array_unref(plan->copies);
	g_free(plan);
}

gboolean plan_equal(const Plan *a, const Plan *b)
{
	gsize size = offsetof(struct request, strings) + a->request.strings_size;

	return a->merge_errors == b->merge_errors && memcmp(&a->request, &b->request, size) == 0 &&
	       memcmp(a->identities, b->identities, a->folder_count * sizeof a->identities[0]) == 0;
}

/* The cage's folders come writable, which a shared one must not stay. */
static gboolean set_mode(const Placement *placement, int scratch, const char *name)
{
	struct stat status;

	if (placement->kind == PLACE_SHARE && fstatat(scratch, name, &status, 0) == 0 && S_ISDIR(status.st_mode))
		return fchmodat(scratch, name, 0755, 0) == 0;
	return placement->kind != PLACE_COPY_PROGRAM || fchmodat(scratch, name, 0755, 0) == 0;
}

static gboolean place(const Placement *placement, int scratch, GError **error)
{
	const char *name = placement->target + 1;

	if (placement->kind == PLACE_LINK)
		return symlinkat(placement->data.path, scratch, name) == 0 || errno == EEXIST ||
		       fail_errno(error, "%s", placement->target);
	if (!tree_copy_in(&placement->data, scratch, name, placement->kind == PLACE_COPY_WRITABLE, error))
		return FALSE;
	return set_mode(placement, scratch, name) || fail_errno(error, "%s", placement->target);
}

gboolean plan_fill(const Plan *plan, int scratch, GError **error)
{
	for (guint i = 0; i < plan->copies->len; i++)
		if (!place(plan->copies->pdata[i], scratch, error))
			return FALSE;
	return TRUE;
}
