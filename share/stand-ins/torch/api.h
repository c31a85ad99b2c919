// Stands in for PyTorch's C++ API: the torch namespace, autograd, and the
// registration of operators.
#pragma once
#pragma clang system_header

// Every installation has this header, and no stand-in is made for a test of it.
#if __has_include(<c10/core/impl/SizesAndStrides.h>)
#define HIP_TIDY_REAL_TORCH
#else
#include "aten.h"
#include "dispatch.h"

namespace c10 {
struct IValue {
  IValue();
  template <class T> IValue(const T &);
  template <class T> T to() const;
  int64_t toInt() const, toSymInt() const;
  double toDouble() const;
  bool toBool() const, isNone() const, isTensor() const;
  template <class T> optional<T> toOptional() const;
  Scalar toScalar() const;
  Device toDevice() const;
  List<at::Tensor> toTensorList() const;
  std::vector<at::Tensor> toTensorVector() const;
  std::vector<double> toDoubleVector() const;
  at::Tensor toTensor() const;
  List<int64_t> toIntList() const;
  std::vector<int64_t> toIntVector() const, toSymIntVector() const;
  const std::string &toStringRef() const;
  ScalarType toScalarType() const;
};
struct RegisterOperators {
  template <class... A> RegisterOperators(A &&...);
  template <class... A> RegisterOperators &&op(A &&...);
};
template <class> struct TypedOperatorHandle;
template <class R, class... A> struct TypedOperatorHandle<R(A...)> { R call(A...) const; };
struct OperatorHandle { template <class F> TypedOperatorHandle<F> typed() const; };
struct Dispatcher {
  static Dispatcher &singleton();
  OperatorHandle findSchemaOrThrow(const char *, const char *);
};
namespace impl { struct ExcludeDispatchKeyGuard { ExcludeDispatchKeyGuard(DispatchKey); }; }
} // namespace c10

namespace at {
enum class Tag {
  pt2_compliant_tag, needs_fixed_stride_order, needs_exact_strides, flexible_layout, inplace_view, cudagraph_unsafe,
  nondeterministic_seeded
};
namespace autocast {
template <class T> T cached_cast(ScalarType, const T &, DeviceType = kCUDA);
bool is_enabled(), is_autocast_enabled(DeviceType);
ScalarType get_autocast_dtype(DeviceType), get_autocast_gpu_dtype();
} // namespace autocast
} // namespace at

namespace torch {
using namespace at;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong, kFloat16 = kHalf,
                kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar, kI16 = kShort, kI32 = kInt,
                kI64 = kLong, kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;
namespace cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t = -1);
} // namespace cuda
enum { kConstant, kReflect, kReplicate, kCircular };
namespace nn::functional {
struct PadFuncOptions {
  PadFuncOptions(std::vector<int64_t>);
  PadFuncOptions &mode(int), &value(double);
};
Tensor pad(const Tensor &, const PadFuncOptions &);
} // namespace nn::functional

namespace autograd {
using c10::GradMode;
using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = variable_list;
struct AutogradContext {
  struct SavedData { IValue &operator[](const char *) const, &operator[](const std::string &) const; } saved_data;
  void save_for_backward(variable_list), mark_dirty(const variable_list &),
      mark_non_differentiable(const variable_list &), set_materialize_grads(bool);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t) const;
};
template <class T> struct Function {
  template <class X = T, class... A> static auto apply(A &&...args) -> decltype(X::forward(nullptr, args...));
};
bool any_variable_requires_grad(const variable_list &);
} // namespace autograd

struct CustomClassHolder : intrusive_ptr_target {};
namespace jit { using torch::CustomClassHolder, c10::RegisterOperators; }
template <class... A> int init();
template <class T> struct class_ {
  class_(const std::string &, const std::string &);
  template <class... A> class_ &def(A &&...);
  template <class... A> class_ &def_static(A &&...);
  template <class... A> class_ &def_pickle(A &&...);
  template <class... A> class_ &def_readwrite(A &&...);
};
struct CppFunction { static CppFunction makeFallthrough(); };
struct Library {
  template <class F> Library &fallback(F &&);
  template <class... A> Library &def(A &&...);
  template <class S> Library &def(S &&, std::initializer_list<Tag>);
  template <class... A> Library &impl(A &&...);
  template <class T> torch::class_<T> class_(const std::string &);
  Library &set_python_module(const char *, const char * = ""), &impl_abstract_pystub(const char *, const char * = "");
};
template <class K, class F> F dispatch(K, F function) { return function; }
const char *schema(const char *);
} // namespace torch

#define TORCH_LIBRARY(name, m) static void C10_CONCATENATE(TORCH_LIBRARY_init_, __COUNTER__)(::torch::Library & m)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, m) TORCH_LIBRARY(name, m)
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define C10_LOG_API_USAGE_ONCE(...)
#define RECORD_FUNCTION(...)
#endif
