// Stands in for ATen: tensors and their operators. An operator whose arguments
// no model reads takes any.
#pragma once
#pragma clang system_header

#include "c10.h"

namespace at {
using namespace c10;
class Tensor;
using TensorList = ArrayRef<Tensor>;
using TensorPair = std::tuple<Tensor, Tensor>;

template <class T> struct DefaultPtrTraits { using PtrType = T *; };
template <class T> struct RestrictPtrTraits { using PtrType = T *; };
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct TensorAccessor {
  C10_HOST_DEVICE std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>> operator[](Index) const;
  C10_HOST_DEVICE Index size(Index) const, stride(Index) const;
  C10_HOST_DEVICE T *data() const;
  IntArrayRef sizes() const, strides() const;

private:
  T *data_;
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct GenericPackedTensorAccessor : TensorAccessor<T, N, Traits, Index> {
  template <class I> GenericPackedTensorAccessor(T *, const I *, const I *);
  GenericPackedTensorAccessor transpose(Index, Index) const;
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, int64_t>;

struct DeprecatedTypeProperties {
  bool is_cuda() const, operator==(const DeprecatedTypeProperties &) const;
  ScalarType scalarType() const;
  std::string toString() const;
  operator ScalarType() const;
  operator TensorOptions() const;
};
DeprecatedTypeProperties &CUDA(ScalarType), &CPU(ScalarType);

struct Generator {
  template <class T> T *get() const;
  std::mutex &mutex();
};
template <class T> T *get_generator_or_default(const std::optional<Generator> &, const Generator &);
template <class T> T *check_generator(std::optional<Generator>);

namespace indexing {
constexpr std::nullopt_t None = std::nullopt;
constexpr struct EllipsisIndexType {} Ellipsis;
struct Slice { Slice(optional<int64_t> = None, optional<int64_t> = None, optional<int64_t> = None); };
struct TensorIndex { template <class T> TensorIndex(const T &); };
} // namespace indexing

class TensorBase {
  void *impl_;

public:
  TensorBase();
  TensorBase(const TensorBase &);
  TensorBase &operator=(const TensorBase &);
  ~TensorBase();

  int64_t size(int64_t) const, stride(int64_t) const, sym_size(int64_t) const, sym_stride(int64_t) const,
      numel() const, sym_numel() const, dim() const, ndimension() const, element_size() const, storage_offset() const;
  size_t itemsize() const, nbytes() const, use_count() const;
  IntArrayRef sizes() const, strides() const, sym_sizes() const;
  bool defined() const, is_cuda() const, is_hip() const, is_cpu() const, is_meta() const, is_xpu() const,
      is_sparse() const, is_pinned() const, is_complex() const, is_floating_point() const, is_quantized() const,
      requires_grad() const, has_storage() const, is_non_overlapping_and_dense() const,
      is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const, is_same(const TensorBase &) const,
      is_alias_of(const TensorBase &) const, is_mps() const, is_sparse_csr() const, is_leaf() const, is_view() const,
      is_signed() const, is_conj() const;
  Device device() const;
  DeviceIndex get_device() const;
  TensorOptions options() const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  MemoryFormat suggest_memory_format() const;
  const Storage &storage() const;
  std::string toString() const;
  void reset();

  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;
  template <class T, size_t N> TensorAccessor<T, N> accessor() const;
#define HIP_TIDY_TEMPLATE template <class T, size_t N, template <class> class P = DefaultPtrTraits, class I = int64_t>
  HIP_TIDY_TEMPLATE PackedTensorAccessor32<T, N, P> packed_accessor32() const;
  HIP_TIDY_TEMPLATE PackedTensorAccessor64<T, N, P> packed_accessor64() const;
  HIP_TIDY_TEMPLATE PackedTensorAccessor<T, N, P, I> packed_accessor() const;
  HIP_TIDY_TEMPLATE PackedTensorAccessor<T, N, P, I> generic_packed_accessor() const;
#undef HIP_TIDY_TEMPLATE
};

// These are functions and methods, and have forms that work in place.
#define HIP_TIDY_OPERATORS(X)                                                  \
  X(abs) X(acos) X(add) X(addcdiv) X(addcmul) X(addmm) X(addmv) X(all) X(any) X(argmax) X(argmin) X(argsort) X(asin) \
  X(atan) X(atan2) X(baddbmm) X(bernoulli) X(bincount) X(bitwise_and) X(bitwise_not) X(bitwise_or) X(bitwise_xor) \
  X(bmm) X(ceil) X(clamp) X(clamp_max) X(clamp_min) X(clip) X(conj) X(copy) X(cos) X(count_nonzero) X(cross) \
  X(cumprod) X(cumsum) X(diag) X(diagonal) X(diff) X(div) X(dot) X(eq) X(erf) X(exp) X(expand_as) X(exponential) \
  X(fill) X(fill_diagonal) X(flatten) X(floor) X(floor_divide) X(fmod) X(gather) X(ge) X(gelu) X(gt) X(index_add) \
  X(index_copy) X(index_fill) X(index_select) X(inverse) X(isfinite) X(isinf) X(isnan) X(le) X(lerp) X(log) X(log1p) \
  X(log2) X(log_softmax) X(logical_and) X(logical_not) X(logical_or) X(lt) X(masked_fill) X(masked_scatter) \
  X(masked_select) X(matmul) X(maximum) X(minimum) X(mm) X(movedim) X(mul) X(multinomial) X(mv) X(nan_to_num) \
  X(narrow) X(ne) X(neg) X(nonzero) X(normal) X(outer) X(pow) X(prod) X(random) X(reciprocal) X(relu) X(remainder) \
  X(repeat_interleave) X(reshape_as) X(resize_as) X(round) X(rsqrt) X(scatter) X(scatter_add) X(scatter_reduce) \
  X(searchsorted) X(select) X(set) X(sigmoid) X(sign) X(silu) X(sin) X(slice) X(softmax) X(sqrt) X(square) X(squeeze) \
  X(sub) X(t) X(take) X(tan) X(tanh) X(transpose) X(tril) X(triu) X(true_divide) X(trunc) X(unfold) X(uniform) \
  X(unsqueeze) X(var) X(view_as) X(view_as_complex) X(view_as_real) X(where) X(zero) X(linear) X(norm) X(mean) X(sum) \
  X(amax) X(amin) X(flip) X(roll) X(permute) X(expand) X(repeat) X(tile) X(logsumexp) X(constant_pad_nd) X(resize) \
  X(bitwise_left_shift) X(bitwise_right_shift) X(broadcast_to) X(cosh) X(det) X(erfinv) X(exp2) X(expm1) \
  X(histc) X(isclose) X(log10) X(logical_xor) X(mT) X(ravel) X(sinh) X(std) X(swapaxes) X(take_along_dim) X(trace)
// These are functions alone.
#define HIP_TIDY_FUNCTIONS(X)                                                  \
  X(bucketize) X(cdist) X(conv1d) X(conv2d) X(conv3d) X(dropout) X(embedding) X(fft_irfft) X(fft_rfft) X(imag) \
  X(layer_norm) X(leaky_relu) X(linalg_inv) X(linalg_norm) X(one_hot) X(pad) X(real) X(softplus)
// These give values and their indices.
#define HIP_TIDY_SELECTIONS(X) X(sort) X(topk) X(kthvalue) X(cummax) X(cummin) X(aminmax) X(mode)

class Tensor : public TensorBase {
public:
  Tensor();
  Tensor(const Tensor &);
  Tensor &operator=(const Tensor &), &operator=(const Scalar &);
  ~Tensor();

#define HIP_TIDY_EACH(name)                                                    \
  template <class... A> Tensor name(const A &...) const;                       \
  template <class... A> Tensor name(std::initializer_list<int64_t>, const A &...) const; \
  template <class... A> Tensor &name##_(const A &...) const;                   \
  template <class... A> Tensor &name##_(std::initializer_list<int64_t>, const A &...) const;
  HIP_TIDY_OPERATORS(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) template <class... A> TensorPair name(const A &...) const;
  HIP_TIDY_SELECTIONS(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH

  template <class T> T *data() const;
  template <class T> T item() const;
  Scalar item() const;
  DeprecatedTypeProperties &type() const;
  Tensor contiguous(MemoryFormat = {}) const, clone(optional<MemoryFormat> = {}) const, detach() const, cpu() const,
      cuda() const, pin_memory() const, toType(ScalarType) const, type_as(const Tensor &other) const, data() const,
      view(IntArrayRef) const, view(ScalarType) const, reshape(IntArrayRef) const, values() const, indices() const,
      _values() const, _indices() const, coalesce() const, to_dense() const, to_sparse() const, grad() const,
      crow_indices() const, col_indices() const, unflatten(int64_t, IntArrayRef) const,
      as_strided(IntArrayRef, IntArrayRef, optional<int64_t> = {}) const;
  const Tensor &as_strided_(IntArrayRef, IntArrayRef, optional<int64_t> = {}) const;
  Tensor &copy_(const Tensor &, bool non_blocking = false) const;
  MaybeOwned<Tensor> expect_contiguous() const { return {contiguous()}; }
  int64_t sparse_dim() const, _nnz() const;
  Tensor to(TensorOptions, bool non_blocking = false, bool copy = false, optional<MemoryFormat> = {}) const,
      to(Device, ScalarType, bool non_blocking = false, bool copy = false) const,
      to(Device, caffe2::TypeMeta, bool non_blocking = false, bool copy = false) const,
      to(ScalarType, bool non_blocking = false, bool copy = false, optional<MemoryFormat> = {}) const,
      to(const Tensor &other, bool non_blocking = false, bool copy = false) const;
  Tensor new_empty(IntArrayRef, TensorOptions = {}) const, new_zeros(IntArrayRef, TensorOptions = {}) const,
      new_ones(IntArrayRef, TensorOptions = {}) const, new_full(IntArrayRef, const Scalar &, TensorOptions = {}) const;
  Tensor max() const, min() const, max(const Tensor &) const, min(const Tensor &) const;
  TensorPair max(int64_t, bool = false) const, min(int64_t, bool = false) const;
  std::vector<Tensor> chunk(int64_t, int64_t = 0) const, split(int64_t, int64_t = 0) const, unbind(int64_t = 0) const,
      split_with_sizes(IntArrayRef, int64_t = 0) const;
  Tensor index(std::initializer_list<indexing::TensorIndex>) const;
  template <class V> Tensor &index_put_(std::initializer_list<indexing::TensorIndex>, const V &, bool = false) const;
  Tensor operator[](int64_t) const, operator[](const Tensor &) const, operator-() const, operator~() const;
#define HIP_TIDY_EACH(op) template <class T> Tensor &operator op(const T &);
  HIP_TIDY_EACH(+=) HIP_TIDY_EACH(-=) HIP_TIDY_EACH(*=) HIP_TIDY_EACH(/=) HIP_TIDY_EACH(&=) HIP_TIDY_EACH(|=)
#undef HIP_TIDY_EACH
  const Tensor &set_requires_grad(bool) const, &requires_grad_(bool = true) const;
  bool equal(const Tensor &) const, is_same_size(const Tensor &) const, is_coalesced() const;
  void record_stream(Stream) const, backward() const, print() const;
};

#define HIP_TIDY_EACH(name)                                                    \
  template <class... A> Tensor name(const Tensor &, const A &...);             \
  template <class... A> Tensor name(const Tensor &, std::initializer_list<int64_t>, const A &...); \
  template <class... A> Tensor &name##_(const Tensor &, const A &...);         \
  template <class... A> Tensor &name##_out(const Tensor &, const A &...);       \
  template <class... A> Tensor &name##_out(const Tensor &, const Tensor &, std::initializer_list<int64_t>, const A &...);
HIP_TIDY_OPERATORS(HIP_TIDY_EACH) HIP_TIDY_FUNCTIONS(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name)                                                    \
  template <class... A> TensorPair name(const Tensor &, const A &...);         \
  template <class... A> TensorPair name##_out(const Tensor &, const A &...);
HIP_TIDY_SELECTIONS(HIP_TIDY_EACH) HIP_TIDY_EACH(_unique)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(op)                                                      \
  Tensor operator op(const Tensor &, const Tensor &), operator op(const Tensor &, const Scalar &), \
      operator op(const Scalar &, const Tensor &);
HIP_TIDY_EACH(+) HIP_TIDY_EACH(-) HIP_TIDY_EACH(*) HIP_TIDY_EACH(/) HIP_TIDY_EACH(%) HIP_TIDY_EACH(&)
HIP_TIDY_EACH(|) HIP_TIDY_EACH(^) HIP_TIDY_EACH(<) HIP_TIDY_EACH(<=) HIP_TIDY_EACH(>) HIP_TIDY_EACH(>=)
HIP_TIDY_EACH(==) HIP_TIDY_EACH(!=)
#undef HIP_TIDY_EACH
std::ostream &operator<<(std::ostream &, const Tensor &);

#define HIP_TIDY_EACH(name)                                                    \
  Tensor name(IntArrayRef, TensorOptions = {}, optional<MemoryFormat> = {}),   \
      name(IntArrayRef, optional<ScalarType>, optional<Layout>, optional<Device>, optional<bool>, \
           optional<MemoryFormat> = {}),                                       \
      name##_like(const Tensor &, TensorOptions = {}, optional<MemoryFormat> = {});
HIP_TIDY_EACH(empty) HIP_TIDY_EACH(zeros) HIP_TIDY_EACH(ones) HIP_TIDY_EACH(rand) HIP_TIDY_EACH(randn)
#undef HIP_TIDY_EACH
Tensor full(IntArrayRef, const Scalar &, TensorOptions = {}),
    full_like(const Tensor &, const Scalar &, TensorOptions = {}, optional<MemoryFormat> = {}),
    empty_strided(IntArrayRef, IntArrayRef, TensorOptions = {}), scalar_tensor(const Scalar &, TensorOptions = {}),
    arange(const Scalar &, TensorOptions = {}), arange(const Scalar &, const Scalar &, TensorOptions = {}),
    arange(const Scalar &, const Scalar &, const Scalar &, TensorOptions = {}),
    linspace(const Scalar &, const Scalar &, int64_t, TensorOptions = {}), eye(int64_t, TensorOptions = {}),
    eye(int64_t, int64_t, TensorOptions = {}), range(const Scalar &, const Scalar &, TensorOptions = {}),
    sparse_coo_tensor(const Tensor &, const Tensor &, IntArrayRef, TensorOptions = {}),
    concat(TensorList, int64_t = 0), hstack(TensorList), vstack(TensorList), pow(const Scalar &, const Tensor &),
    randperm(int64_t, TensorOptions = {}), randint(int64_t, IntArrayRef, TensorOptions = {}),
    randint(int64_t, int64_t, IntArrayRef, TensorOptions = {}), from_blob(void *, IntArrayRef, TensorOptions = {}),
    from_blob(void *, IntArrayRef, IntArrayRef, TensorOptions = {}),
    from_blob(void *, IntArrayRef, const std::function<void(void *)> &, TensorOptions = {}),
    from_blob(void *, IntArrayRef, IntArrayRef, const std::function<void(void *)> &, TensorOptions = {}),
    cat(TensorList, int64_t = 0), stack(TensorList, int64_t = 0), einsum(std::string_view, TensorList),
    reshape(const Tensor &, IntArrayRef), clone(const Tensor &), max(const Tensor &), min(const Tensor &),
    max(const Tensor &, const Tensor &), min(const Tensor &, const Tensor &);
template <class T> Tensor tensor(const T &, TensorOptions = {});
template <class T> Tensor tensor(std::initializer_list<T>, TensorOptions = {});
template <class T> Tensor tensor(std::initializer_list<std::initializer_list<T>>, TensorOptions = {});
TensorPair max(const Tensor &, int64_t, bool = false), min(const Tensor &, int64_t, bool = false);
std::vector<Tensor> chunk(const Tensor &, int64_t, int64_t = 0), split(const Tensor &, int64_t, int64_t = 0),
    unbind(const Tensor &, int64_t = 0), meshgrid(TensorList, std::string_view = ""), broadcast_tensors(TensorList);
template <class... A> std::tuple<Tensor, Tensor, Tensor> _unique2(const Tensor &, const A &...);
template <class... A> std::tuple<Tensor, Tensor, Tensor> unique_dim(const Tensor &, const A &...);
template <class... A> std::tuple<Tensor, Tensor, Tensor> unique_consecutive(const Tensor &, const A &...);
bool is_floating_point(const Tensor &), equal(const Tensor &, const Tensor &), allclose(const Tensor &, const Tensor &, double = 0, double = 0);
inline int64_t numel(const Tensor &t) { return t.numel(); }
inline int64_t size(const Tensor &t, int64_t dim) { return t.size(dim); }
inline MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &t) { return {t ? *t : Tensor()}; }
ScalarType result_type(const Tensor &, const Tensor &);
std::vector<int64_t> infer_size(IntArrayRef, IntArrayRef);
optional<Device> device_of(const Tensor &);
inline optional<Device> device_of(const optional<Tensor> &t) { return t ? device_of(*t) : nullopt; }

using CheckedFrom = const char *;
struct TensorArg {
  TensorArg(const Tensor &, const char *, int);
  const Tensor *operator->() const;
};
void checkAllSameGPU(CheckedFrom, ArrayRef<TensorArg>), checkAllSameType(CheckedFrom, ArrayRef<TensorArg>),
    checkAllContiguous(CheckedFrom, ArrayRef<TensorArg>), checkAllDefined(CheckedFrom, ArrayRef<TensorArg>),
    checkDeviceType(CheckedFrom, TensorList, DeviceType), checkBackend(CheckedFrom, TensorList, Backend),
    checkSize(CheckedFrom, const TensorArg &, IntArrayRef), checkScalarTypes(CheckedFrom, const TensorArg &, ArrayRef<ScalarType>);
#define HIP_TIDY_EACH(name) template <class... A> void name(CheckedFrom, const A &...);
HIP_TIDY_EACH(checkSameGPU) HIP_TIDY_EACH(checkSameType) HIP_TIDY_EACH(checkContiguous) HIP_TIDY_EACH(checkDim)
HIP_TIDY_EACH(checkScalarType) HIP_TIDY_EACH(checkSize) HIP_TIDY_EACH(checkSameSize) HIP_TIDY_EACH(checkDimRange)
#undef HIP_TIDY_EACH

template <class T> using opmath_type = std::conditional_t<std::is_class_v<T> && sizeof(T) <= 2, float, T>;
template <class T, bool IsGpu>
using acc_type = std::conditional_t<std::is_integral_v<T>, int64_t,
                                    std::conditional_t<std::is_same_v<T, float> && !IsGpu, double, opmath_type<T>>>;
template <class T> struct OpMathType { using type = opmath_type<T>; };
template <class T, bool IsGpu> struct AccumulateType { using type = acc_type<T, IsGpu>; };
ScalarType toAccumulateType(ScalarType, bool), toOpMathType(ScalarType);
template <class T> struct numeric_limits { static C10_HOST_DEVICE T lowest(), max(), lower_bound(), upper_bound(); };
inline int64_t divup(int64_t a, int64_t b) { return (a + b - 1) / b; }
template <class T> C10_HOST_DEVICE T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> C10_HOST_DEVICE T round_up(T a, T b) { return ceil_div(a, b) * b; }
template <class T> C10_HOST_DEVICE bool _isnan(T);

namespace internal { constexpr int64_t GRAIN_SIZE = 32768; }
template <class F> void parallel_for(int64_t first, int64_t last, int64_t, const F &body) { body(first, last); }
int get_num_threads(), get_thread_num();
void set_num_threads(int), manual_seed(uint64_t);
bool hasCUDA(), in_parallel_region();
struct Context {
  void alertNotDeterministic(const char *), lazyInitCUDA(), lazyInitDevice(DeviceType);
  bool deterministicAlgorithms() const, allowTF32CuBLAS() const;
};
Context &globalContext();
struct NoGradGuard { NoGradGuard(); };
struct AutoGradMode { AutoGradMode(bool); };
struct AutoNonVariableTypeMode { AutoNonVariableTypeMode(bool = true); };
struct AutoDispatchBelowADInplaceOrView { AutoDispatchBelowADInplaceOrView(); };
struct AutoDispatchBelowAutograd { AutoDispatchBelowAutograd(); };
namespace native {}
} // namespace at

// Copies of the dispatch macros use this.
namespace detail { inline at::ScalarType scalar_type(at::ScalarType type) { return type; } }
