/* An entry's folder is its own lock: shared for its users, exclusive for whoever fills or removes it. */
#include "judge/cache.h"

#include "box/tree.h"
#include "formats/walk.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>

#define CACHE_MAX_BYTES ((gint64)2048 * 1024 * 1024)
#define CACHE_MAX_ENTRIES 2000

struct CacheEntry {
	char *path;
	int fd;
};

typedef struct {
	const char *name;
	gint64 used_at;
} Use;

/* What is in the cache gets executed, so it serves only where no one else can write. */
static char *cache_folder(void)
{
	g_autofree char *top = g_build_filename(g_get_user_cache_dir(), "cagejudge", "builds", NULL);
	struct stat status;

	if (g_mkdir_with_parents(top, 0700) != 0 || stat(top, &status) != 0 || status.st_uid != geteuid() ||
	    (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
		return NULL;
	return g_steal_pointer(&top);
}

/* Returns -1 with ENOENT also if the folder was renamed or removed before the lock was granted. */
static int lock_folder(const char *path, int how)
{
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	struct stat held, named;

	if (fd < 0)
		return -1;

	int cause = TEMP_FAILURE_RETRY(flock(fd, how)) == 0 ? ENOENT : errno;

	if (cause == ENOENT && fstat(fd, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino)
		return fd;
	close(fd);
	errno = cause;
	return -1;
}

CacheEntry *cache_find(const char *key)
{
	g_autofree char *top = cache_folder();
	g_autofree char *path = top != NULL ? g_build_filename(top, key, NULL) : NULL;
	int fd = path != NULL ? lock_folder(path, LOCK_SH) : -1;

	if (fd < 0)
		return NULL;

	CacheEntry *entry = g_new(CacheEntry, 1);

	futimens(fd, NULL);
	*entry = (CacheEntry){ g_steal_pointer(&path), fd };
	return entry;
}

static void evict(const char *path)
{
	auto_fd int fd = lock_folder(path, LOCK_EX | LOCK_NB);
	g_autofree char *doomed = g_strconcat(path, ".old", NULL);

	/* Under another name, so that being killed halfway leaves no half of an entry. */
	if (fd >= 0 && rename(path, doomed) == 0)
		folder_remove(doomed);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
	gint64 first = ((const Use *)a)->used_at, second = ((const Use *)b)->used_at;

	return (first < second) - (first > second);
}

static void trim(const char *top)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, top, NULL);
	g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
	TreeSize total = {};

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *path = g_build_filename(top, names->pdata[i], NULL);
		struct stat status;

		if (stat(path, &status) == 0)
			g_array_append_vals(uses, &(Use){ names->pdata[i], status.st_mtime }, 1);
	}
	g_array_sort(uses, newest_first);
	for (guint i = 0; i < uses->len; i++) {
		g_autofree char *path = g_build_filename(top, g_array_index(uses, Use, i).name, NULL);

		tree_measure(&(Data){ .path = path }, &total, NULL);
		if (i >= CACHE_MAX_ENTRIES || total.bytes > CACHE_MAX_BYTES)
			evict(path);
	}
}

/* Else a power cut could leave a published entry with empty files, to be trusted for ever. */
static gboolean sync_tree(const char *folder)
{
	g_autoptr(GPtrArray) files = walk_files(folder, NULL);

	for (guint i = 0; files != NULL && i < files->len; i++) {
		g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
		auto_fd int fd = open(path, O_RDONLY | O_CLOEXEC);

		if (fd < 0 || fdatasync(fd) != 0)
			return FALSE;
	}
	return files != NULL;
}

/* With the draft locked. */
static void publish(const char *draft, int draft_fd, const char *path, CacheFill fill, gpointer data)
{
	g_autofree char *fresh = g_build_filename(draft, "entry", NULL);

	/* Someone may have been killed while filling it. */
	folder_remove(fresh);
	if (!g_file_test(path, G_FILE_TEST_EXISTS) && mkdir(fresh, 0755) == 0 && chmod(fresh, 0755) == 0 &&
	    fill(fresh, data) && sync_tree(fresh))
		renameat(draft_fd, "entry", AT_FDCWD, path);
	folder_remove(draft);
}

CacheEntry *cache_obtain(const char *key, gboolean wait, CacheFill fill, gpointer data)
{
	g_autofree char *top = cache_folder();

	if (top == NULL)
		return NULL;

	g_autofree char *path = g_build_filename(top, key, NULL);
	g_autofree char *draft = g_strconcat(path, ".new", NULL);
	CacheEntry *entry;

	while ((entry = cache_find(key)) == NULL) {
		if (mkdir(draft, 0700) != 0 && errno != EEXIST)
			return NULL;

		auto_fd int fd = lock_folder(draft, LOCK_EX | (wait ? 0 : LOCK_NB));

		if (fd < 0 && errno == ENOENT)
			continue;
		if (fd < 0)
			return NULL;
		publish(draft, fd, path, fill, data);
		entry = cache_find(key);
		trim(top);
		break;
	}
	return entry;
}

const char *cache_entry_path(const CacheEntry *entry)
{
	return entry->path;
}

void cache_entry_free(CacheEntry *entry)
{
	close(entry->fd);
	g_free(entry->path);
	g_free(entry);
}
