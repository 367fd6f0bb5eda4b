/* pack FOLDER ARCHIVE zip|tar: archives a folder that export has just written, of plain files and folders. */
#include <archive.h>
#include <archive_entry.h>
#include <err.h>
#include <locale.h>
#include <string.h>

static la_ssize_t check(struct archive *archive, la_ssize_t outcome)
{
	if (outcome < 0)
		errx(1, "%s", archive_error_string(archive));
	return outcome;
}

static void add_entry(struct archive *disk, struct archive_entry *entry, struct archive *packed)
{
	static char buffer[65536];
	la_ssize_t size;

	archive_entry_set_uid(entry, 0);
	archive_entry_set_gid(entry, 0);
	archive_entry_sparse_clear(entry);
	check(packed, archive_write_header(packed, entry));
	while (archive_entry_filetype(entry) == AE_IFREG &&
	       (size = check(disk, archive_read_data(disk, buffer, sizeof buffer))) > 0)
		check(packed, archive_write_data(packed, buffer, (size_t)size));
}

int main(int argc, char **argv)
{
	struct archive *disk = archive_read_disk_new(), *packed = archive_write_new();
	struct archive_entry *entry;

	if (argc != 4)
		errx(2, "usage: pack FOLDER ARCHIVE zip|tar");
	setlocale(LC_CTYPE, "C.UTF-8");
	check(packed,
	      archive_write_set_format_filter_by_ext(packed, strcmp(argv[3], "zip") == 0 ? ".zip" : ".tgz"));
	check(packed, archive_write_open_filename(packed, argv[2]));
	check(disk, archive_read_disk_set_behavior(disk, ARCHIVE_READDISK_NO_XATTR | ARCHIVE_READDISK_NO_ACL));
	check(disk, archive_read_disk_open(disk, argv[1]));
	while (check(disk, archive_read_next_header(disk, &entry)) != ARCHIVE_EOF) {
		check(disk, archive_read_disk_descend(disk));
		add_entry(disk, entry, packed);
	}
	check(packed, archive_write_close(packed));
	archive_write_free(packed);
	archive_read_free(disk);
	return 0;
}
