"""make_archive.py KIND FILE writes one archive that must be refused, around a right answer called main.c."""
import gzip
import io
import os
import struct
import sys
import tarfile
import warnings
import zipfile

SOURCE = b'#include <stdio.h>\nint main(void) { puts("2"); }\n'
MIB = 1 << 20


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method, compresslevel=1) as archive:
        for name, data in [("main.c", SOURCE), *entries]:
            archive.writestr(name, data)
    return out.getvalue()


def tarred(name="other", kind=tarfile.REGTYPE, target=""):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.GNU_FORMAT) as archive:
        main = tarfile.TarInfo("main.c")
        main.size = len(SOURCE)
        archive.addfile(main, io.BytesIO(SOURCE))
        entry = tarfile.TarInfo(name)
        entry.type, entry.linkname = kind, target
        archive.addfile(entry)
    return out.getvalue()


def zip_link():
    entry = zipfile.ZipInfo("link")
    entry.external_attr = 0o120777 << 16
    return zipped([(entry, "main.c")])


def patched(data, offset, value):
    return data[:offset] + value + data[offset + len(value):]


def encrypted():
    data = zipped([])
    return patched(patched(data, 6, b"\1"), data.index(b"PK\1\2") + 8, b"\1")


def overlapping():
    """The last entry's header is the content of the one before."""
    inner = zipfile.ZipInfo("inner")
    inner.CRC = 0
    data = zipped([("outer", inner.FileHeader()), ("inner", b"")], zipfile.ZIP_STORED)
    return patched(data, data.rindex(b"PK\1\2") + 42, struct.pack("<I", data.index(inner.FileHeader())))


KINDS = {
    "climbing": lambda: zipped([("a/../../canary", b"x")]),
    "backslashes": lambda: zipped([("..\\canary", b"x")]),
    "drive": lambda: zipped([("C:/canary", b"x")]),
    "absolute": lambda: tarred(os.path.abspath("canary")),
    "control": lambda: tarred("a\x1b[2Jb"),
    "zip-link": zip_link,
    "symlink": lambda: tarred("link", tarfile.SYMTYPE, os.getcwd()),
    "hardlink": lambda: tarred("link", tarfile.LNKTYPE, "main.c"),
    "fifo": lambda: tarred("pipe", tarfile.FIFOTYPE),
    "twice": lambda: zipped([("./main.c", b"x")]),
    "file-as-folder": lambda: zipped([("main.c/x", b"x")]),
    "deep": lambda: zipped([("d/" * 16 + "x", b"x")]),
    "long": lambda: zipped([(("d" * 200 + "/") * 6 + "x", b"x")]),
    "many": lambda: zipped([(str(n), b"") for n in range(2000)]),
    "big-file": lambda: zipped([("big", bytes(50 * MIB + 1))]),
    "bomb": lambda: zipped([(str(n), bytes(40 * MIB)) for n in range(3)]),
    "endless": lambda: gzip.compress(tarred()) + gzip.compress(bytes(16 * MIB)) * 1000,
    "upload": lambda: zipped([("big", bytes(20 * MIB))], zipfile.ZIP_STORED),
    "encrypted": encrypted,
    "bzip2": lambda: zipped([], zipfile.ZIP_BZIP2),
    "overlap": overlapping,
    "zip-checksum": lambda: zipped([], zipfile.ZIP_STORED).replace(b'"2"', b'"3"'),
    "gzip-checksum": lambda: gzip.compress(tarred())[:-8] + bytes(8),
    "cut-zip": lambda: zipped([])[:-30],
    "cut-tar": lambda: tarred()[:1024],
    "rar": lambda: b"Rar!\x1a\x07\x01\x00",
}

warnings.simplefilter("ignore")
with open(sys.argv[2], "wb") as file:
    file.write(KINDS[sys.argv[1]]())
