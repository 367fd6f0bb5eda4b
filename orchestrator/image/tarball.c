#include "image/tarball.h"

#include "box/files.h"
#include "model/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#define BLOCK_BYTES ((size_t)128 * 1024)

typedef struct archive Reader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, archive_read_free)

static gboolean fail_reading(Reader *reader, GError **error)
{
	const char *why = archive_error_string(reader);

	return fail_with(error, ERROR_PROBLEM, "cannot be read as a tar: %s", why != NULL ? why : "it is damaged");
}

static Reader *reader_open(const char *path, int (*support_format)(Reader *), GError **error)
{
	g_autoptr(Reader) reader = archive_read_new();

	archive_read_support_filter_gzip(reader);
	archive_read_support_filter_zstd(reader);
	archive_read_support_filter_xz(reader);
	support_format(reader);
	if (archive_read_open_filename(reader, path, BLOCK_BYTES) == ARCHIVE_OK)
		return g_steal_pointer(&reader);
	fail_reading(reader, error);
	return NULL;
}

static gboolean is_called(struct archive_entry *entry, const char *wanted)
{
	const char *name = archive_entry_pathname(entry);

	return name != NULL && strcmp(name + (g_str_has_prefix(name, "./") ? 2 : 0), wanted) == 0;
}

gboolean tarball_survey(const char *path, Survey *survey, GError **error)
{
	g_autoptr(Reader) reader = reader_open(path, archive_read_support_format_tar, error);
	struct archive_entry *entry;
	int status;

	if (reader == NULL)
		return FALSE;
	survey->compressed = archive_filter_code(reader, 0) != ARCHIVE_FILTER_NONE;
	while ((status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF) {
		if (status < ARCHIVE_WARN)
			return fail_reading(reader, error);
		survey->bytes += CLAMP(archive_entry_size(entry), 0, IMAGE_MAX_BYTES + 1);
		if (++survey->entries > IMAGE_MAX_ENTRIES || survey->bytes > IMAGE_MAX_BYTES)
			return fail_with(error, ERROR_PROBLEM,
			                 "it is over the limit of 16 GiB in 2,000,000 entries");
		survey->has_docker_manifest |= is_called(entry, "manifest.json");
		survey->has_oci_layout |= is_called(entry, "oci-layout");
	}
	return TRUE;
}

gboolean tarball_decompress(const char *path, const char *to, GError **error)
{
	g_autoptr(Reader) reader = reader_open(path, archive_read_support_format_raw, error);
	struct archive_entry *entry;

	if (reader == NULL)
		return FALSE;

	auto_fd int fd = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	if (fd < 0)
		return fail_errno(error, "%s", to);
	return (archive_read_next_header(reader, &entry) == ARCHIVE_OK &&
	        archive_read_data_into_fd(reader, fd) == ARCHIVE_OK) ||
	       fail_reading(reader, error);
}
