/* Only folders and regular files are made, so no path can lead through a link. Limits count what is really written.
 */
#include "unpack/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#define BLOCK_BYTES (128 * 1024)
#define ZIP_HEADER_BYTES 30
#define TAR_BLOCK_BYTES 512
/* Headers, long names and padding, for each entry. */
#define TAR_OVERHEAD_BYTES 8192
#define SHOWN_NAME_BYTES 200
#define MIB (1024.0 * 1024.0)

typedef struct {
	struct archive *archive;
	gzFile stream; /* NULL for a zip */
	gint64 most_bytes, most_file_bytes, most_entries;
	gint64 bytes, inflated, made, seen;
	gboolean skips;
	const char *name; /* of the entry at hand, or NULL */
} Unpacker;

static void print_name(const char *name, FILE *stream)
{
	for (size_t i = 0; name[i] != '\0' && i < SHOWN_NAME_BYTES; i++)
		fputc(g_ascii_iscntrl(name[i]) ? '?' : name[i], stream);
	fputs(": ", stream);
}

[[noreturn]] G_GNUC_PRINTF(2, 3) static void refuse(const Unpacker *unpacker, const char *format, ...)
{
	va_list arguments;

	if (unpacker->name != NULL)
		print_name(unpacker->name, stderr);
	va_start(arguments, format);
	fputs(g_strdup_vprintf(format, arguments), stderr);
	va_end(arguments);
	exit(UNPACK_REFUSED);
}

[[noreturn]] static void refuse_damage(const Unpacker *unpacker)
{
	const char *why = archive_error_string(unpacker->archive);

	refuse(unpacker, "it is damaged or cut off (%s)", why != NULL ? why : "no detail");
}

[[noreturn]] static void refuse_size(const Unpacker *unpacker)
{
	refuse(unpacker, "it unpacks to more than the limit of %g MiB", (double)unpacker->most_bytes / MIB);
}

[[noreturn]] static void fail_to_make(const char *path)
{
	perror(path);
	exit(EXIT_FAILURE);
}

/* zlib, unlike libarchive, checks a gzip's checksum. It passes a plain tar through. */
static la_ssize_t read_stream(struct archive *archive [[maybe_unused]], void *data, const void **block)
{
	static char buffer[BLOCK_BYTES];
	Unpacker *unpacker = data;
	int size = gzread(unpacker->stream, buffer, sizeof buffer), status;

	gzerror(unpacker->stream, &status);
	if (size < 0 || status != Z_OK)
		refuse(unpacker, "it is damaged or cut off (gzip data or checksum)");
	unpacker->inflated += size;
	if (unpacker->inflated > unpacker->most_bytes + (2 * unpacker->most_entries + 128) * TAR_OVERHEAD_BYTES)
		refuse_size(unpacker);
	*block = buffer;
	return size;
}

static void open_archive(Unpacker *unpacker)
{
	char start[4] = "";
	int status;

	unpacker->archive = archive_read_new();
	if (pread(STDIN_FILENO, start, sizeof start, 0) > 0 && memcmp(start, "PK", 2) == 0 && start[2] < ' ') {
		archive_read_support_format_zip_seekable(unpacker->archive);
		status = archive_read_open_fd(unpacker->archive, STDIN_FILENO, BLOCK_BYTES);
	} else {
		unpacker->stream = gzdopen(STDIN_FILENO, "r");
		archive_read_support_format_tar(unpacker->archive);
		status = archive_read_open(unpacker->archive, unpacker, NULL, read_stream, NULL);
	}
	if (status != ARCHIVE_OK)
		refuse_damage(unpacker);
}

static void count(const Unpacker *unpacker, gint64 *counter, gint64 most)
{
	if (++*counter > most)
		refuse(unpacker, "there are more than the limit of %" G_GINT64_FORMAT " entries",
		       unpacker->most_entries);
}

/* Folders that a path only implies count too. */
static void make_folders(Unpacker *unpacker, const char *path)
{
	if (strcmp(path, ".") == 0 || *path == '\0' || g_file_test(path, G_FILE_TEST_IS_DIR))
		return;

	g_autofree char *parent = g_path_get_dirname(path);

	make_folders(unpacker, parent);
	count(unpacker, &unpacker->made, unpacker->most_entries);
	if (mkdir(path, 0755) != 0)
		fail_to_make(path);
}

static void make_file(Unpacker *unpacker, const char *path, mode_t mode)
{
	static char buffer[BLOCK_BYTES];
	g_autofree char *parent = g_path_get_dirname(path);
	gint64 written = 0;
	la_ssize_t size;

	make_folders(unpacker, parent);
	count(unpacker, &unpacker->made, unpacker->most_entries);

	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (mode & 0111) != 0 ? 0755 : 0644);

	if (fd < 0)
		fail_to_make(path);
	while ((size = archive_read_data(unpacker->archive, buffer, sizeof buffer)) > 0) {
		written += size;
		unpacker->bytes += size;
		if (written > unpacker->most_file_bytes)
			refuse(unpacker, "it is over the limit of %g MiB for one file",
			       (double)unpacker->most_file_bytes / MIB);
		if (unpacker->bytes > unpacker->most_bytes)
			refuse_size(unpacker);
		if (write(fd, buffer, size) != size)
			fail_to_make(path);
	}
	if (size < 0)
		refuse_damage(unpacker);
	close(fd);
}

static void check_zip_entry(const Unpacker *unpacker, struct archive_entry *entry, gint64 last_end)
{
	const char *method = archive_format_name(unpacker->archive);

	if (archive_entry_is_encrypted(entry))
		refuse(unpacker, "it is encrypted");
	if (strstr(method, "(deflation)") == NULL && strstr(method, "(uncompressed)") == NULL)
		refuse(unpacker, "%s is not supported; use deflate", method);
	/* Entries come in the order of their offsets. */
	if (archive_filter_bytes(unpacker->archive, 0) < last_end + ZIP_HEADER_BYTES)
		refuse(unpacker, "it overlaps another entry");
}

static gboolean is_taken(const char *path, gboolean is_folder)
{
	struct stat status;

	if (lstat(*path != '\0' ? path : ".", &status) != 0)
		return errno == ENOTDIR;
	return !is_folder || !S_ISDIR(status.st_mode);
}

/* Returns NULL, or why the entry cannot be made. */
static const char *make_entry(Unpacker *unpacker, struct archive_entry *entry)
{
	g_autofree char *path = NULL;
	const char *refusal = entry_name_clean(unpacker->name, unpacker->stream == NULL, &path);
	mode_t type = archive_entry_filetype(entry);
	gboolean is_folder =
		type == AE_IFDIR || (unpacker->stream == NULL && g_str_has_suffix(unpacker->name, "\\"));

	if (refusal != NULL)
		return refusal;
	if (type == AE_IFLNK || archive_entry_hardlink(entry) != NULL)
		return "it is a link";
	if (type != AE_IFDIR && type != AE_IFREG)
		return "it is a special file";
	if (entry_is_litter(path))
		return NULL;
	if (is_taken(path, is_folder))
		return "the name is used twice";
	if (is_folder)
		make_folders(unpacker, path);
	else
		make_file(unpacker, path, archive_entry_perm(entry));
	return NULL;
}

static void unpack_entry(Unpacker *unpacker, struct archive_entry *entry)
{
	const char *refusal;

	/* macOS adds one entry of its own for each. */
	count(unpacker, &unpacker->seen, 2 * unpacker->most_entries + 2);
	refusal = make_entry(unpacker, entry);
	if (refusal == NULL)
		return;
	if (!unpacker->skips)
		refuse(unpacker, "%s", refusal);
	print_name(unpacker->name, stdout);
	puts(refusal);
}

/* libarchive takes a tar that stops between two entries for a whole one. */
static void check_tar_end(Unpacker *unpacker, gint64 last_end)
{
	const void *block;

	if (archive_filter_bytes(unpacker->archive, 0) < last_end + TAR_BLOCK_BYTES)
		refuse(unpacker, "it is damaged or cut off (no end mark)");
	while (read_stream(NULL, unpacker, &block) > 0)
		continue;
}

static void unpack_all(Unpacker *unpacker)
{
	struct archive_entry *entry;
	gint64 last_end = 0;
	int status;

	while ((status = archive_read_next_header(unpacker->archive, &entry)) != ARCHIVE_EOF) {
		/* A warning tells of a name that is not in the encoding that it claims. Its bytes still serve. */
		if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == NULL)
			refuse_damage(unpacker);
		unpacker->name = archive_entry_pathname(entry);
		if (unpacker->stream == NULL)
			check_zip_entry(unpacker, entry, last_end);
		unpack_entry(unpacker, entry);
		if (archive_read_data_skip(unpacker->archive) != ARCHIVE_OK)
			refuse_damage(unpacker);
		last_end = archive_filter_bytes(unpacker->archive, 0);
		unpacker->name = NULL;
	}
	if (unpacker->stream != NULL)
		check_tar_end(unpacker, last_end);
}

int main(int argc, char **argv)
{
	if (argc != 4 && argc != 5) {
		fputs("unpack is a part of cagejudge, which runs it in a cage\n", stderr);
		return 2;
	}

	Unpacker unpacker = { .most_bytes = g_ascii_strtoll(argv[1], NULL, 10),
		              .most_file_bytes = g_ascii_strtoll(argv[2], NULL, 10),
		              .most_entries = g_ascii_strtoll(argv[3], NULL, 10),
		              .skips = argc == 5 };

	setlocale(LC_CTYPE, "C.UTF-8");
	open_archive(&unpacker);
	unpack_all(&unpacker);
	return 0;
}
