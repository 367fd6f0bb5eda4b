/* Hands files in the scratch from the caller to the run, and back. Nothing can be mounted or linked into it. */
#include "cage.h"

#include <dirent.h>

#define MAX_DEPTH 64

/* With a uid, gives it what is world-writable; without, opens up what we own. */
void scratch_walk(int parent, const char *name, uid_t give_to, int depth)
{
	struct stat status;

	if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) < 0 || S_ISLNK(status.st_mode))
		return;
	mode_t mode = status.st_mode;
	if (give_to != 0 && (mode & (S_IWOTH | S_ISVTX)) == S_IWOTH)
		must(fchownat(parent, name, give_to, give_to, AT_SYMLINK_NOFOLLOW), "give a file to the run");
	if (give_to == 0 && status.st_uid == getuid())
		must(fchmodat(parent, name, S_ISDIR(mode) || mode & S_IXUSR ? 0755 : 0644, 0), "open up a file");
	if (!S_ISDIR(mode) || depth == MAX_DEPTH)
		return;
	DIR *folder = fdopendir(openat(parent, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
	if (folder == NULL)
		return;
	for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			scratch_walk(dirfd(folder), entry->d_name, give_to, depth + 1);
	closedir(folder);
}
