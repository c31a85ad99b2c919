import os
import shlex

import lit.formats

config.name = "hip-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".hip", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]])
if config.llvm_version >= 22:
    config.available_features.update(["cluster-dims", "lsp"])


def built(path):
    return shlex.quote(os.path.join(config.build_dir, path))


config.substitutions += [
    ("%{check}", "%{source}/test/checks/check.sh %s %t"),
    ("%{plugin}", built("lib/libHipTidy.so")),
    ("%{hip-flags}", "-x hip --cuda-host-only -nogpulib --rocm-path=%{data} --hip-version=7.2"
                     " -I %{data}/overlay -isystem %{data}/include"),
    ("%{data}", built("share/hip-tidy")),
    ("%{source}", shlex.quote(config.source_dir)),
    ("%{build}", shlex.quote(config.build_dir)),
]
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
config.environment["HIP_TIDY_BUILD_DIR"] = config.build_dir
