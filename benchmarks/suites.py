"""The real code that speed is measured on, and the rule that picks its files."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Sequence

from .processes import JOBS, Failure


@dataclass(frozen=True)
class Suite:
    name: str
    sources: str
    count: int | None  # None takes all that Clang parses.
    flags: Sequence[str]  # Those of the project's default HIP build.
    generated: dict[str, str] = field(default_factory=dict)

    def copy(self, real: Path, target: Path) -> None:
        """Makes a copy that may be edited, with the headers that a build would add."""
        shutil.copytree(real / self.name, target)
        for name, text in self.generated.items():
            (target / name).write_text(text)


SUITES = [
    Suite("ggml", "src/ggml-cuda/*.cu", None,
          # Debian's hipBLAS is older than its HIP, and has the new signatures only on request.
          ["-DGGML_USE_HIP", "-DGGML_SCHED_MAX_COPIES=4", "-DHIPBLAS_V2", "-Iinclude", "-Isrc"]),
    Suite("rocsolver", "library/src/*/*.cpp", 6,
          ["-DOPTIMAL", "-DROCSOLVER_USE_REFERENCE_SECULAR_EQUATIONS_SOLVER",
           "-DROCM_USE_FLOAT16", "-DROCBLAS_INTERNAL_API", "-DROCSOLVER_LIBRARY",
           "-Ilibrary/src", "-Ilibrary/src/include", "-Ilibrary/include", "-Icommon/include"],
          {"library/include/rocsolver/rocsolver-export.h":
           "#define ROCSOLVER_EXPORT\n#define ROCSOLVER_DEPRECATED\n",
           "library/include/rocsolver/rocsolver-version.h":
           "".join(f"#define ROCSOLVER_VERSION_{part} 0\n"
                   for part in ("MAJOR", "MINOR", "PATCH", "TWEAK"))}),
]


def spread(files: Sequence[str], count: int,
           usable: Callable[[str], bool] = lambda _: True) -> list[str]:
    """Cuts the sorted files into equal stretches, and takes the middle one of each.

    The next in the stretch stands in for one that is not usable.
    """
    ordered = sorted(files)
    if len(ordered) < count:
        raise Failure(f"{count} files are needed, but there are only {len(ordered)}")

    def pick(index: int) -> str:
        stretch = ordered[index * len(ordered) // count:(index + 1) * len(ordered) // count]
        middle = len(stretch) // 2
        for file in filter(usable, stretch[middle:] + stretch[:middle]):
            return file
        raise Failure(f"Clang parses none of {', '.join(stretch)}")

    with ThreadPoolExecutor(JOBS) as pool:
        return list(pool.map(pick, range(count)))
