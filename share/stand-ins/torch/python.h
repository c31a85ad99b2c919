// Stands in for torch/extension.h.
#pragma once
#pragma clang system_header

#include "api.h"
#if __has_include(<pybind11/detail/common.h>)
#include <pybind11/pybind11.h>
#else
#include "../pybind11.h"
#endif

namespace py = pybind11;
namespace torch {
template <class F> F wrap_pybind_function(F function) { return function; }
} // namespace torch
