# Also works without a build, on a GPU machine: `lit test/companions`.

import os
import shlex
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
root = here.parents[1]
support = root / "share/companions/support"
sys.path.insert(0, str(support))
import suite  # noqa: E402

config.test_source_root = str(here)
if not hasattr(config, "build_dir"):
    suite.configure(config, lit_config, scratch=str(root / ".cache/companions"))
    config.excludes += ["tools"]
else:
    build = Path(config.build_dir)
    simulator = build / "test/companions/simulator"
    if (simulator / "libhsa-runtime64.so.1").exists():
        config.simulator = str(simulator)
        config.available_features.add("simulator")
    suite.configure(config, lit_config, scratch=str(build / "test/companions"),
                    lint=[sys.executable, str(here / "tools/agree.py")])
    config.suffixes += [".test"]
    config.excludes += ["Inputs"]
    if config.llvm_version < 22:  # Its Clang cannot parse the attribute.
        config.excludes += [source.name for source in here.rglob("*.hip")
                            if "__cluster_dims__" in source.read_text()]
    config.environment.update(
        HIP_TIDY_SIMULATOR=getattr(config, "simulator", ""),
        PYTHONPATH=os.pathsep.join([str(support), str(Path(suite.lit.__file__).parents[1])]),
        PATH=os.pathsep.join([str(build / "bin"), os.path.dirname(config.test_format.filecheck),
                              os.environ["PATH"]]))
    config.substitutions += [("%{source}", shlex.quote(str(root))),
                             ("%{dump-api}", shlex.quote(str(build / "test/companions/dump-api"))),
                             ("%{bundled}", shlex.quote(str(build / "share/hip-tidy/include"))),
                             ("%{python}", shlex.quote(sys.executable))]
