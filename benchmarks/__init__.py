"""The speed and growth benchmarks. scripts/benchmark runs them."""
