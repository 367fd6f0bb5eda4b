"""Each other language's hello-world on 20 tests. Most of these rows are the toolchain's own time."""
import shutil
from typing import Iterator

from harness import PREFIX, Bench, Row, case
from packages import add_test, make_package, race_submission

TOOLS = {"cs": "mcs", "go": "gccgo", "hs": "ghc", "js": "node", "ml": "ocamlopt", "pas": "fpc", "pl": "prolog",
         "rs": "rustc", "sh": "bash", "spim": "spim"}


@case
def languages(bench: Bench) -> Iterator[Row]:
    package = make_package(bench, 0)
    for n in range(20):
        add_test(bench, n, f"{n}\n", "Hello, world!\n")
    for language, tool in TOOLS.items():
        if shutil.which(tool):
            text = (PREFIX / f"share/cagejudge/lang/{language}/hello.{language}").read_text()
            yield race_submission(bench, f"Hello in {language}, 20 tests", package, language, None, text)
