#include "probe.h"

#include <limits.h>
#include <sys/mman.h>

/* read PATH...: by its name, from above the root, and through the parent's root. */
void probe_read(char **arguments)
{
	for (; *arguments != NULL; arguments++) {
		char path[PATH_MAX];

		print_file(*arguments);
		snprintf(path, sizeof path, "/../../..%s", *arguments);
		print_file(path);
		snprintf(path, sizeof path, "/proc/%d/root%s", getppid(), *arguments);
		print_file(path);
	}
}

static void scribble_on(int fd)
{
	char *page = mmap(NULL, 1, PROT_WRITE, MAP_SHARED, fd, 0);

	put(fd, "scribble", 8);
	if (page != MAP_FAILED)
		*page = '!';
	if (ftruncate(fd, 4) == 0)
		puts("truncated");
}

/* scribble PATH...: changes files, and makes one in a folder. Then it prints its input, having tried that too. */
void probe_scribble(char **arguments)
{
	for (; *arguments != NULL; arguments++) {
		scribble_on(open(*arguments, O_RDWR));
		scribble_on(openat(open(*arguments, O_PATH | O_DIRECTORY), "new", O_RDWR | O_CREAT | O_EXCL, 0644));
	}
	if (lseek(STDIN_FILENO, 0, SEEK_SET) == 0) {
		scribble_on(STDIN_FILENO);
		scribble_on(open("/dev/stdin", O_RDWR));
		print_file("/dev/stdin");
	}
}

/* fill FOLDER COUNT KIB: that many files of that size, in a new folder. */
void probe_fill(char **arguments)
{
	static char block[64 * KIB];
	char folder[PATH_MAX];

	snprintf(folder, sizeof folder, "%s/cagejudge-canary.XXXXXX", arguments[0]);
	if (mkdtemp(folder) == NULL || chdir(folder) < 0)
		return;
	for (long i = 0; i < amount(arguments[1], 128); i++) {
		char name[24];
		int fd;

		snprintf(name, sizeof name, "%ld", i);
		fd = creat(name, 0644);
		put(fd, block, amount(arguments[2], 64) * KIB);
		close(fd);
	}
}

static bool plant_file(const char *name, mode_t mode, off_t size)
{
	int fd = creat(name, 0600);

	return ftruncate(fd, size) == 0 && fchmod(fd, mode) == 0 && close(fd) == 0;
}

static bool plant_deep_tree(void)
{
	for (int level = 0; level < 40; level++)
		if (mkdir("item", 0755) < 0 || chdir("item") < 0)
			return false;
	return true;
}

static bool plant_odd_files(void)
{
	static const char *const names[] = { "item", "-rf",   "a b",     "$(touch x)", "..\n",
		                             "...",  "..\\x", "\033[2J", "\xff" };

	for (size_t i = 0; i < COUNT(names); i++)
		if (!plant_file(names[i], 06777, 0))
			return false;
	return true;
}

/* plant KIND [TARGET]: leaves out/item, which a careless copy would trip on. */
void probe_plant(char **arguments)
{
	const char *kind = arguments[0];

	if (mkdir("out", is(kind, "private") ? 0700 : 0755) < 0 || chdir("out") < 0)
		return;
	if ((is(kind, "link") && arguments[1] != NULL && symlink(arguments[1], "item") == 0) ||
	    (is(kind, "fifo") && mkfifo("item", 0644) == 0) ||
	    (is(kind, "sparse") && plant_file("item", 0644, 16 * MIB)) ||
	    (is(kind, "private") && plant_file("item", 0600, 1)) || (is(kind, "deep") && plant_deep_tree()) ||
	    (is(kind, "odd") && plant_odd_files()))
		stand_by();
}
