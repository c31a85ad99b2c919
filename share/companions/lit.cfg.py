"""Run `lit` on this directory to build each companion and run it on this machine's GPU."""

import os
import sys

here = os.path.dirname(os.path.abspath(__file__))
sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(here, "support"))
import suite  # noqa: E402

globals()["config"].test_source_root = here
suite.configure(globals()["config"], globals()["lit_config"])
