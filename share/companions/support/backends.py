"""The three ways to build and run a companion."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

from targets import Target

SUPPORT = Path(__file__).resolve().parent
FLAGS = ["-std=c++17", "-O1", f"-I{SUPPORT}"]


class Unavailable(Exception):
    """The back end is not on this machine."""


class Broken(Exception):
    """The back end is on this machine, but does not work."""


def output_of(command: list[str], environment: Optional[dict[str, str]] = None) -> str:
    try:
        return subprocess.run(command, env=environment, timeout=300, check=True, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    except subprocess.CalledProcessError as error:
        raise Broken(f"{Path(command[0]).name} failed:\n{error.stdout}") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Broken(str(error)) from error


def find_compiler(name: str, home_variable: str, home: str) -> Optional[str]:
    return (os.environ.get(name.upper()) or shutil.which(name)
            or shutil.which(name, path=os.path.join(os.environ.get(home_variable, home), "bin")))


@dataclass
class Backend:
    name: str
    compiler: list[str]
    # Why the back end cannot be used here, if so.
    absence: str = ""
    link_flags: list[str] = field(default_factory=list)
    language: str = "hip"
    # The directory of the stand-in HSA library, where all suites share one harness.
    simulator: Optional[Path] = None
    environment: dict[str, str] = field(default_factory=dict)

    def directory(self, scratch: Path) -> Path:
        """Where the harness is kept for as long as what it is built from stays the same."""
        key = hashlib.sha256(repr(self).encode())
        for source in sorted([*SUPPORT.rglob("*.h"), *SUPPORT.glob("*.cpp")]):
            key.update(source.read_bytes())
        # A new compiler, or any package that brings headers, outdates what was built.
        for path in shutil.which(self.compiler[0]), "/var/lib/dpkg/status":
            if path and os.path.exists(path):
                key.update(str(os.path.getmtime(path)).encode())
        return (self.simulator or scratch) / self.name / f"harness-{key.hexdigest()[:12]}"

    def build_harness(self, scratch: Path) -> Path:
        """Builds what all companions share, unless that is done, and returns the probe."""
        directory = self.directory(scratch)
        directory.mkdir(parents=True, exist_ok=True)
        probe = directory / "probe"
        with open(directory / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not probe.exists():
                self.precompile(directory)
                for name in "harness", "probe":
                    output_of(self.compile(directory, SUPPORT / f"{name}.cpp", directory / name))
                output_of(self.link(probe))
        return probe

    def prepare(self, scratch: Path) -> Target:
        """Asks the runtime what it is. That is not cached, as the visible devices can change."""
        if self.absence:
            raise Unavailable(self.absence)
        answer = output_of([str(self.build_harness(scratch))], {**os.environ, **self.environment})
        said = json.loads(answer.splitlines()[-1])
        gpu = said["gpu"].split(":")[0]
        release = (0, 0) if gpu == "nvidia" else divmod(said["version"] // 100_000, 100)
        return Target(gpu, release, bool(self.simulator), said["devices"], said["wave"],
                      bool(said["clusters"]))

    def build(self, scratch: Path, source: Path, program: Path) -> list[list[str]]:
        """The commands that build a companion."""
        directory = self.build_harness(scratch).parent
        return [self.compile(directory, source, program),
                self.link(program, f"{directory}/harness.o")]

    def precompile(self, directory: Path) -> None:
        """Does what makes later compilations faster."""

    def compile(self, directory: Path, source: Path, program: Path) -> list[str]:
        return [*self.compiler, *FLAGS, "-c", "-x", self.language, str(source),
                "-o", f"{program}.o"]

    def link(self, program: Path, *objects: str) -> list[str]:
        return [*self.compiler, f"{program}.o", *objects, *self.link_flags, "-ldl",
                "-o", str(program)]


@dataclass
class Simulated(Backend):
    """Parses HIP's headers only once, which is two thirds of the time of a build."""

    # The runtime, and the directory of its headers.
    library: Path = Path()
    include: Path = Path()

    SIDES = ("host", "device")

    def precompile(self, directory: Path) -> None:
        for side in self.SIDES:
            output_of([*self.compiler, *FLAGS, f"--cuda-{side}-only", "-fsyntax-only",
                       "-Xclang", "-emit-pch", "-Xclang", "-o", "-Xclang",
                       f"{directory}/{side}.pch", "-x", "hip", os.devnull,
                       "-include", "hip/hip_runtime.h"])

    def compile(self, directory: Path, source: Path, program: Path) -> list[str]:
        command = super().compile(directory, source, program)
        for side in self.SIDES:
            command += [f"-Xarch_{side}", f"-Wp,-include-pch,{directory}/{side}.pch"]
        return command


def simulated(device: Path) -> list[Backend]:
    """Each release of AMD's runtime, over the stand-in HSA library that was built in `device`."""
    runtimes = (device / "runtimes").resolve()
    gpus = os.environ.get("HIP_TIDY_SIMULATED_GPUS", "gfx942,gfx1201").split(",")
    backends: list[Backend] = []
    for library in sorted(runtimes.glob("hip-*/usr/lib/*/libamdhip64.so.*.*"), reverse=True):
        release = ".".join(library.name.split(".")[2:4])
        prefix = library.parents[2]
        common = runtimes / "common/usr/lib" / library.parent.name
        bitcode = next(runtimes.glob("common/usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode"))
        for gpu in gpus:
            compiler = [
                f"clang++-{bitcode.parents[1].name}", "-Qunused-arguments", "-no-hip-rt",
                f"--offload-arch={gpu}", f"--rocm-path={prefix}", f"-isystem{prefix}/include",
                f"--rocm-device-lib-path={bitcode}",
                # The 6.4 headers expect a macro that Clang no longer defines.
                f"-D__AMDGCN_WAVEFRONT_SIZE={64 if gpu.startswith('gfx9') else 32}"]
            # The runtimes need their own C library, and with it their own loader.
            link_flags = [
                str(library), "-fuse-ld=lld", "-Wl,--allow-shlib-undefined,--disable-new-dtags",
                f"-Wl,--dynamic-linker={next(common.glob('ld-linux*'))}",
                f"-Wl,-rpath={device}:{library.parent}:{common}"]
            backends.append(Simulated(
                f"simulated-{release}-{gpu}", compiler, link_flags=link_flags, simulator=device,
                library=library, include=prefix / "include",
                environment={"HIP_TIDY_SIMULATED_GPU": gpu,
                             "AMD_COMGR_CACHE_DIR": str(device / "comgr-cache")}))
    return backends


def nvidia() -> Backend:
    nvcc = find_compiler("nvcc", "CUDA_PATH", "/usr/local/cuda")
    absence = ("no NVIDIA GPU" if not any(map(os.path.exists, ["/dev/nvidiactl", "/dev/dxg"]))
               else "" if nvcc else "no nvcc")
    return Backend("nvidia", [nvcc or "nvcc", "-arch=native", f"-I{SUPPORT}/nvidia"], absence,
                   link_flags=["-lcuda"], language="cu")


def amd() -> Backend:
    hipcc = find_compiler("hipcc", "ROCM_PATH", "/opt/rocm")
    absence = "no AMD GPU" if not os.path.exists("/dev/kfd") else "" if hipcc else "no hipcc"
    return Backend("amd", [hipcc or "hipcc"], absence)
