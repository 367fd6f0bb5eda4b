#include "formats/archive.h"

#include "box/box.h"
#include "box/files.h"
#include "config.h"
#include "model/bytes.h"
#include "model/error.h"
#include "unpack/unpack.h"

#include <fcntl.h>

#define MIB ((gint64)1024 * 1024)
#define UNPACKED_FOLDER "/tmp/unpacked"
#define UNPACKER_MEMORY_KB ((guint64)256 * 1024)
#define TAR_HEADER_BYTES 512

const ArchiveLimits archive_submission_limits = { 20 * MIB, 100 * MIB, 50 * MIB, 2000 };
const ArchiveLimits archive_bundle_limits = { 1024 * MIB, 4096 * MIB, 50 * MIB, 100000 };

typedef struct {
	gsize offset, size;
	const char *magic, *name;
	gboolean taken;
} Kind;

static const Kind kinds[] = {
	{ 0, 4, "PK\3\4", "zip", TRUE },
	{ 0, 4, "PK\5\6", "zip", TRUE },
	{ 0, 3, "\x1f\x8b\x08", "gzip", TRUE },
	{ 257, 6, "ustar\0", "tar", TRUE },
	{ 257, 8, "ustar  \0", "tar", TRUE },
	{ 0, 6, "Rar!\x1a\x07", "RAR", FALSE },
	{ 0, 6, "7z\xbc\xaf\x27\x1c", "7-Zip", FALSE },
	{ 0, 6, "\xfd\x37zXZ\0", "xz", FALSE },
	{ 0, 4, "\x28\xb5\x2f\xfd", "zstd", FALSE },
	{ 4, 6, "1AY&SY", "bzip2", FALSE },
};

static const Kind *kind_of(const Data *data)
{
	auto_fd int fd = data_open(data, NULL);
	char start[TAR_HEADER_BYTES];
	ssize_t size = fd >= 0 ? pread(fd, start, sizeof start, 0) : -1;

	for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
		if (size >= (ssize_t)(kinds[i].offset + kinds[i].size) &&
		    memcmp(start + kinds[i].offset, kinds[i].magic, kinds[i].size) == 0)
			return &kinds[i];
	return NULL;
}

gboolean archive_recognise(const Data *data)
{
	return kind_of(data) != NULL;
}

static void add_number(Spec *spec, gint64 number)
{
	g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, number);

	spec_add_argument(spec, text);
}

/* The sandbox is sized by what this archive can hold, so that a small one does not take much of the host's totals.
 */
static Spec *unpacking_spec(const ArchiveLimits *limits, gint64 packed_bytes, const guint64 *ceilings)
{
	const gint64 best_deflate_ratio = 1040, page = getpagesize();
	gint64 room = MIN(limits->unpacked_bytes, MAX(packed_bytes * best_deflate_ratio, 100 * MIB));
	gint64 slack = (limits->entries + 1) * page;
	Spec *spec = spec_new();

	room = MIN(room, (gint64)ceilings[LIMIT_SCRATCH_KB] * 1024 - slack);
	spec->read_back = TRUE;
	spec->cwd = UNPACKED_FOLDER;
	spec->limits[LIMIT_CPU_MS] = MIN(10000 + 100 * (guint64)(room / MIB), ceilings[LIMIT_CPU_MS]);
	spec->limits[LIMIT_SCRATCH_KB] = (room + slack) / 1024;
	spec->limits[LIMIT_FILE_KB] = MIN((guint64)(room + slack) / 1024, ceilings[LIMIT_FILE_KB]);
	spec->limits[LIMIT_SCRATCH_FILES] = MIN((guint64)limits->entries * 2 + 64, ceilings[LIMIT_SCRATCH_FILES]);
	spec->limits[LIMIT_MEMORY_KB] =
		MIN(spec->limits[LIMIT_SCRATCH_KB] + UNPACKER_MEMORY_KB, ceilings[LIMIT_MEMORY_KB]);
	spec_place(spec, PLACE_BIND, NULL, LIBEXEC_DIR);
	spec_place(spec, PLACE_WRITABLE, NULL, UNPACKED_FOLDER);
	spec_add_argument(spec, LIBEXEC_DIR "/unpack");
	add_number(spec, room);
	add_number(spec, limits->file_bytes);
	add_number(spec, limits->entries);
	return spec;
}

static Spec *plan_unpacking(const Data *archive, const ArchiveLimits *limits, GError **error)
{
	const Kind *kind = kind_of(archive);
	auto_fd int fd = data_open(archive, error);

	if (fd < 0)
		return NULL;
	if (kind == NULL || !kind->taken) {
		fail_with(error, ERROR_CONTENT, "the archive is refused: it is %s; send zip, tar or tar.gz",
		          kind != NULL ? kind->name : "of no known kind");
		return NULL;
	}
	if (file_size(fd) > limits->packed_bytes) {
		fail_with(error, ERROR_CONTENT, "the archive is refused: it is over the limit of %g MiB",
		          (double)limits->packed_bytes / MIB);
		return NULL;
	}

	g_autoptr(Lane) lane = lane_take(error);

	return lane != NULL ? unpacking_spec(limits, file_size(fd), lane_offer(lane)->ceilings) : NULL;
}

static gboolean fail_unpacking(Box *box, GError **error)
{
	const Usage *usage = box_usage(box);
	g_autofree char *reason = g_strchomp(bytes_text(box_errors(box), G_MAXSIZE));
	g_autofree char *ending = usage_describe(usage);

	if (usage->ending == ENDED_BY_EXIT && usage->exit_code == UNPACK_REFUSED)
		return fail_with(error, ERROR_CONTENT, "the archive is refused: %s", reason);
	if (usage->ending == ENDED_BY_CPU || usage->ending == ENDED_BY_MEMORY)
		return fail_with(error, ERROR_CONTENT, "the archive is refused: unpacking was ended by %s", ending);
	return fail_with(error, ERROR_HOST, LIBEXEC_DIR "/unpack was ended by %s: %s", ending, reason);
}

static GStrv lines_of(GBytes *bytes)
{
	g_autofree char *text = bytes_text(bytes, G_MAXSIZE);

	return g_strsplit(g_strchomp(text), "\n", -1);
}

gboolean archive_unpack_skipping(const Data *archive, const char *folder, const ArchiveLimits *limits,
                                 GStrv *skipped, GError **error)
{
	g_autoptr(Spec) spec = plan_unpacking(archive, limits, error);
	g_autoptr(Box) box = NULL;

	if (spec != NULL && skipped != NULL)
		spec_add_argument(spec, "skip");
	box = spec != NULL ? box_run(spec, archive, error) : NULL;
	if (box == NULL)
		return FALSE;
	if (!usage_is_success(box_usage(box)))
		return fail_unpacking(box, error);
	if (skipped != NULL)
		*skipped = lines_of(box_output(box));
	return box_copy_out(box, UNPACKED_FOLDER, folder, error);
}

gboolean archive_unpack(const Data *archive, const char *folder, const ArchiveLimits *limits, GError **error)
{
	return archive_unpack_skipping(archive, folder, limits, NULL, error);
}

char *archive_unwrap(const char *folder, const char *wanted)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder, NULL);
	g_autofree char *child =
		names != NULL && names->len == 1 ? g_build_filename(folder, names->pdata[0], NULL) : NULL;
	g_autofree char *sought = wanted != NULL ? g_build_filename(folder, wanted, NULL) : NULL;

	if (child == NULL || !g_file_test(child, G_FILE_TEST_IS_DIR) ||
	    (sought != NULL && g_file_test(sought, G_FILE_TEST_EXISTS)))
		return g_strdup(folder);
	return archive_unwrap(child, wanted);
}
