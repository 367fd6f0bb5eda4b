cagejudge-archives(7)

# NAME

cagejudge-archives - zip and tar files as submissions

# DESCRIPTION

Wherever a source is taken, it may be a zip (stored or deflate, zip64 too), a tar
or a gzipped tar. These are known by their content, whatever their name:

```
cagejudge run pairs work.zip --lang c
```

Without *--lang*, the extensions of the files inside decide. The archive is
unpacked in a cage, and its files are built as one program; see
*cagejudge-lang*(5).

A folder that wraps everything is dropped, unless the language's entry point is
already there. _\_\_MACOSX_, _.DS_Store_ and names that start with ".\_" are
skipped. In a zip, "\\" separates folders too. Of a file's mode, only the execute
bit is kept. Archives inside stay packed.

# REFUSALS

The whole archive is refused for any of these. A submission then gets Compilation
Error, and the log names the entry. Nothing is left behind.

- An absolute path, a drive letter, a ".." part or a control character.
- A link or a special file.
- A name that is used twice.
- Encryption, another method of compression, or entries that overlap.
- A wrong checksum, or an end that is cut off.
- RAR, 7-Zip, xz, bzip2 and zstd files.

# LIMITS

*cagejudge-limits*(7) has the figures. They count what is really written, whatever
the headers claim, and folders count as entries. Files are unpacked in memory, so a
lower *scratch_kb* in *cage.ini*(5) lowers the unpacked size.

# SEE ALSO

*cagejudge-run*(1), *cagejudge-lang*(5), *cagejudge-image*(1)
