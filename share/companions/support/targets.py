"""A runtime and a GPU, and the lit features that describe them."""

import re
from dataclasses import dataclass

# What a companion can name on its REQUIRES line, and how to say that it is missing.
NEEDS = {
    "amd": "AMD's runtime",
    "nvidia": "an NVIDIA GPU",
    "simulated": "the simulated device",
    "executes": "a GPU that executes kernels",
    "two-devices": "two GPUs",
    "wave32": "a GPU with waves of 32",
    "gfx942": "a gfx942",
    "hip-7.0+": "AMD's runtime from 7.0 on",
    "extended-launch": "hipLaunchKernelEx (HIP 7.0)",
    "clusters": "cluster launches (HIP 7.13 and cluster hardware)",
}


@dataclass(frozen=True)
class Target:
    gpu: str  # A gfx name, or "nvidia".
    release: tuple[int, int] = (0, 0)  # Of AMD's runtime.
    simulated: bool = False
    devices: int = 2
    wave: int = 32
    clusters: bool = False

    def __str__(self) -> str:
        return self.gpu if self.gpu == "nvidia" else "{}.{}-{}".format(*self.release, self.gpu)

    def features(self) -> set[str]:
        gfx = re.fullmatch(r"gfx(\d+)\w\w", self.gpu)
        holds = {
            self.gpu: True,
            "amd": bool(gfx),
            "gfx12+": bool(gfx and int(gfx[1]) >= 12),
            "simulated": self.simulated,
            "executes": not self.simulated,
            "two-devices": self.devices >= 2,
            f"wave{self.wave}": True,
            "extended-launch": not gfx or self.release >= (7, 0),
            "clusters": self.clusters and (not gfx or self.release >= (7, 13)),
            "hip-{}.{}".format(*self.release): bool(gfx),
        }
        # "hip-6.4+" holds from 6.4 on.
        for major in range(5, self.release[0] + 1):
            for minor in range(100):
                holds[f"hip-{major}.{minor}+"] = (major, minor) <= self.release
        return {feature for feature, value in holds.items() if value}

    def options(self) -> list[str]:
        """The options that narrow hip-tidy to this target."""
        version = [] if self.gpu == "nvidia" else ["--hip-version={}.{}".format(*self.release)]
        return [f"--gpu={self.gpu}", *version]
