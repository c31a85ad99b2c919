// Stands in for c10: devices, element types and small containers. The models in
// pytorch.yaml say what the functions do, so few need a body.
#pragma once
#pragma clang system_header

#include "macros.h"
#ifdef __HIP__
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#endif

struct __hip_bfloat16;
struct hip_bfloat16;

namespace c10 {
using std::make_optional, std::nullopt, std::nullopt_t, std::optional, std::string_view;
using DeviceIndex = int8_t;
using StreamId = int64_t;

enum class DeviceType : int8_t {
  CPU, CUDA, HIP = 6, XLA = 9, XPU = 12, MPS, Meta, PrivateUse1 = 20, COMPILE_TIME_MAX_DEVICE_TYPES
};
std::string DeviceTypeName(DeviceType, bool = false);
enum class Backend { CPU, CUDA, HIP };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
                     kXPU = DeviceType::XPU, kMPS = DeviceType::MPS, kMeta = DeviceType::Meta;
enum class Layout : int8_t { Strided, Sparse, SparseCsr };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse, kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
enum class DispatchKey : uint16_t {
  Undefined, CPU, CUDA, HIP, XPU, MPS, Meta, Autograd, AutogradCPU, AutogradCUDA, Autocast, AutocastCPU,
  AutocastCUDA, ADInplaceOrView, BackendSelect, CompositeExplicitAutograd, CompositeImplicitAutograd, PrivateUse1
};

struct Device {
  Device(DeviceType type, DeviceIndex index = -1) : type_(type), index_(index) {}
  Device(const std::string &);
  DeviceType type() const { return type_; }
  DeviceIndex index() const { return index_; }
  void set_index(DeviceIndex index) { index_ = index; }
  bool has_index() const { return index_ != -1; }
  bool is_cuda() const { return type_ == kCUDA; }
  bool is_cpu() const { return type_ == kCPU; }
  bool is_hip() const, is_meta() const, is_xpu() const, is_mps() const;
  bool operator==(const Device &other) const { return type_ == other.type_ && index_ == other.index_; }
  bool operator!=(const Device &other) const { return !(*this == other); }
  std::string str() const;

private:
  DeviceType type_;
  DeviceIndex index_;
};

struct Stream {
  Device device() const;
  DeviceType device_type() const;
  DeviceIndex device_index() const;
  StreamId id() const;
  void synchronize() const;
  bool operator==(const Stream &) const, operator!=(const Stream &) const;

private:
  StreamId id_;
};

#define HIP_TIDY_DEVICE_GUARD(Name, Argument)                                  \
  struct Name {                                                                \
    explicit Name();                                                           \
    explicit Name(::c10::Device);                                              \
    explicit Name(::std::optional<::c10::Device>);                             \
    explicit Name(Argument);                                                   \
    Name(const Name &) = delete;                                               \
    ~Name();                                                                   \
    void set_device(::c10::Device), reset_device(::c10::Device), set_index(::c10::DeviceIndex), reset(); \
    ::c10::Device current_device() const, original_device() const;             \
  };
#define HIP_TIDY_STREAM_GUARD(Name)                                            \
  struct Name {                                                                \
    explicit Name();                                                           \
    explicit Name(::c10::Stream);                                              \
    Name(const Name &) = delete;                                               \
    ~Name();                                                                   \
    void reset_stream(::c10::Stream), reset();                                 \
    ::c10::Stream current_stream() const, original_stream() const;             \
  };
HIP_TIDY_DEVICE_GUARD(DeviceGuard, DeviceIndex)
HIP_TIDY_DEVICE_GUARD(OptionalDeviceGuard, DeviceIndex)
HIP_TIDY_STREAM_GUARD(StreamGuard)
HIP_TIDY_STREAM_GUARD(OptionalStreamGuard)

// Arithmetic on the small floating-point types goes through float.
#define HIP_TIDY_SMALL_FLOAT(Name, Bits, ...)                                  \
  struct Name {                                                                \
    Bits x;                                                                    \
    struct from_bits_t {};                                                     \
    C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }    \
    Name() = default;                                                          \
    C10_HOST_DEVICE constexpr Name(Bits bits, from_bits_t) : x(bits) {}        \
    C10_HOST_DEVICE Name(float);                                               \
    C10_HOST_DEVICE operator float() const;                                    \
    __VA_ARGS__                                                                \
  };                                                                           \
  HIP_TIDY_OPERATOR(Name, +) HIP_TIDY_OPERATOR(Name, -)                        \
  HIP_TIDY_OPERATOR(Name, *) HIP_TIDY_OPERATOR(Name, /)                        \
  C10_HOST_DEVICE Name operator-(const Name &);
#define HIP_TIDY_OPERATOR(Name, op)                                            \
  C10_HOST_DEVICE Name operator op(const Name &, const Name &);                \
  C10_HOST_DEVICE Name &operator op##=(Name &, const Name &);                  \
  C10_HOST_DEVICE float &operator op##=(float &, const Name &);                \
  HIP_TIDY_MIXED(Name, op, float, float) HIP_TIDY_MIXED(Name, op, double, double) \
  HIP_TIDY_MIXED(Name, op, int, Name) HIP_TIDY_MIXED(Name, op, int64_t, Name)
#define HIP_TIDY_MIXED(Name, op, Other, Result)                                \
  C10_HOST_DEVICE Result operator op(Name, Other);                             \
  C10_HOST_DEVICE Result operator op(Other, Name);
#ifdef __HIP__
HIP_TIDY_SMALL_FLOAT(Half, unsigned short, C10_HOST_DEVICE Half(const __half &);
                     C10_HOST_DEVICE operator __half() const;)
#else
HIP_TIDY_SMALL_FLOAT(Half, unsigned short)
#endif
// This spares every source the parsing of HIP's own types.
template <class T>
using if_gpu_bfloat16 = std::enable_if_t<std::is_same_v<T, ::__hip_bfloat16> || std::is_same_v<T, ::hip_bfloat16>, int>;
HIP_TIDY_SMALL_FLOAT(BFloat16, uint16_t, template <class T, if_gpu_bfloat16<T> = 0> C10_HOST_DEVICE BFloat16(const T &);
                     template <class T, if_gpu_bfloat16<T> = 0> explicit C10_HOST_DEVICE operator T() const;)
HIP_TIDY_SMALL_FLOAT(Float8_e5m2, uint8_t)
HIP_TIDY_SMALL_FLOAT(Float8_e4m3fn, uint8_t)
HIP_TIDY_SMALL_FLOAT(Float8_e5m2fnuz, uint8_t)
HIP_TIDY_SMALL_FLOAT(Float8_e4m3fnuz, uint8_t)
HIP_TIDY_SMALL_FLOAT(Float8_e8m0fnu, uint8_t)

template <class T> struct complex {
  using value_type = T;
  T real_, imag_;
  complex() = default;
  C10_HOST_DEVICE constexpr complex(T re, T im = T()) : real_(re), imag_(im) {}
  template <class U> C10_HOST_DEVICE complex(const complex<U> &);
  C10_HOST_DEVICE void real(T), imag(T);
  C10_HOST_DEVICE T real() const { return real_; }
  C10_HOST_DEVICE T imag() const { return imag_; }
  C10_HOST_DEVICE complex operator+(complex) const, operator-(complex) const, operator*(complex) const,
      operator/(complex) const, operator-() const, &operator+=(complex), &operator-=(complex), &operator*=(complex);
  C10_HOST_DEVICE bool operator==(complex) const, operator!=(complex) const;
};
template <class T> C10_HOST_DEVICE complex<T> operator*(T, complex<T>);
template <class T> struct scalar_value_type { using type = T; };
template <class T> struct scalar_value_type<complex<T>> { using type = T; };
template <class T> using is_complex = std::bool_constant<!std::is_same_v<T, typename scalar_value_type<T>::type>>;
template <class To, class From> C10_HOST_DEVICE To convert(From value) { return static_cast<To>(value); }
template <class To, class From> C10_HOST_DEVICE To bit_cast(const From &);

#define HIP_TIDY_SCALAR_TYPES(X)                                               \
  X(uint8_t, Byte) X(int8_t, Char) X(int16_t, Short) X(int, Int) X(int64_t, Long) X(Half, Half) X(float, Float) \
  X(double, Double) X(complex<Half>, ComplexHalf) X(complex<float>, ComplexFloat) X(complex<double>, ComplexDouble) \
  X(bool, Bool) X(BFloat16, BFloat16) X(Float8_e5m2, Float8_e5m2) X(Float8_e4m3fn, Float8_e4m3fn) \
  X(Float8_e5m2fnuz, Float8_e5m2fnuz) X(Float8_e4m3fnuz, Float8_e4m3fnuz) X(Float8_e8m0fnu, Float8_e8m0fnu) \
  X(uint16_t, UInt16) X(uint32_t, UInt32) X(uint64_t, UInt64)
#define HIP_TIDY_EACH(Type, Name) Name,
enum class ScalarType : int8_t { HIP_TIDY_SCALAR_TYPES(HIP_TIDY_EACH) Float4_e2m1fn_x2, QInt8, QUInt8, Undefined };
#undef HIP_TIDY_EACH
template <class> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType S> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<S>::type;
} // namespace impl
#define HIP_TIDY_EACH(Type, Name)                                              \
  constexpr ScalarType k##Name = ScalarType::Name;                             \
  template <> struct CppTypeToScalarType<Type> : std::integral_constant<ScalarType, k##Name> {}; \
  template <> struct impl::ScalarTypeToCPPType<k##Name> { using type = Type; static type t; };
HIP_TIDY_SCALAR_TYPES(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
constexpr ScalarType kFloat4_e2m1fn_x2 = ScalarType::Float4_e2m1fn_x2;
const char *toString(ScalarType);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType), isComplexType(ScalarType), isIntegralType(ScalarType, bool = false);
bool isReducedFloatingType(ScalarType), isFloat8Type(ScalarType), canCast(ScalarType, ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType), toComplexType(ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType), &operator<<(std::ostream &, Device),
    &operator<<(std::ostream &, DeviceType);
} // namespace c10

namespace caffe2 {
struct TypeMeta {
  template <class T> static TypeMeta Make();
  static TypeMeta fromScalarType(c10::ScalarType);
  template <class T> bool Match() const;
  c10::ScalarType toScalarType() const;
  size_t itemsize() const;
  std::string_view name() const;
};
bool operator==(TypeMeta, TypeMeta), operator==(TypeMeta, c10::ScalarType), operator==(c10::ScalarType, TypeMeta);
bool operator!=(TypeMeta, TypeMeta), operator!=(TypeMeta, c10::ScalarType), operator!=(c10::ScalarType, TypeMeta);
std::ostream &operator<<(std::ostream &, TypeMeta);
} // namespace caffe2

namespace c10 {
ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType), get_default_dtype();

struct Scalar {
  Scalar();
  template <class T, class = std::enable_if_t<std::is_convertible_v<T, double>>> Scalar(T);
  template <class T> Scalar(complex<T>);
  template <class T> T to() const;
  double toDouble() const;
  float toFloat() const;
  int toInt() const;
  int64_t toLong() const;
  Half toHalf() const;
  bool toBool() const, isFloatingPoint() const, isIntegral(bool) const;
};

template <class T> class ArrayRef {
  const T *Data = nullptr;
  size_t Length = 0;

public:
  using value_type = T;
  ArrayRef() = default;
  ArrayRef(const T &one) : Data(&one), Length(1) {}
  ArrayRef(const T *data, size_t length) : Data(data), Length(length) {}
  ArrayRef(const T *first, const T *last) : Data(first), Length(last - first) {}
  ArrayRef(const std::vector<T> &all) : Data(all.data()), Length(all.size()) {}
  ArrayRef(const std::initializer_list<T> &all) : Data(all.begin()), Length(all.size()) {}
  template <size_t N> ArrayRef(const std::array<T, N> &all) : Data(all.data()), Length(N) {}
  template <size_t N> ArrayRef(const T (&all)[N]) : Data(all), Length(N) {}
  const T *data() const { return Data; }
  const T *begin() const { return Data; }
  const T *end() const { return Data + Length; }
  const T *cbegin() const { return begin(); }
  const T *cend() const { return end(); }
  std::reverse_iterator<const T *> rbegin() const, rend() const;
  size_t size() const { return Length; }
  bool empty() const { return Length == 0; }
  const T &operator[](size_t index) const { return Data[index]; }
  const T &at(size_t index) const { return Data[index]; }
  const T &front() const { return Data[0]; }
  const T &back() const { return Data[Length - 1]; }
  ArrayRef slice(size_t first, size_t count) const { return ArrayRef(Data + first, count); }
  ArrayRef slice(size_t first) const { return slice(first, Length - first); }
  std::vector<T> vec() const { return std::vector<T>(Data, Data + Length); }
  bool equals(ArrayRef) const;
  friend bool operator==(ArrayRef a, ArrayRef b) { return a.equals(b); }
  friend bool operator!=(ArrayRef a, ArrayRef b) { return !a.equals(b); }
};
template <class T> std::ostream &operator<<(std::ostream &, ArrayRef<T>);
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
template <class T> using OptionalArrayRef = std::optional<ArrayRef<T>>;
using OptionalIntArrayRef = OptionalArrayRef<int64_t>;
using SymInt = int64_t;
using SymIntArrayRef = IntArrayRef;
template <class T, unsigned = 0> struct SmallVector : std::vector<T> {
  using std::vector<T>::vector;
  explicit SmallVector(ArrayRef<T> all) : std::vector<T>(all.begin(), all.end()) {}
};
using DimVector = SmallVector<int64_t>;
template <class... A> int64_t multiply_integers(const A &...);
int64_t size_from_dim_(int, IntArrayRef), size_to_dim_(int, IntArrayRef);
int64_t maybe_wrap_dim(int64_t, int64_t, bool = true);

template <class T> struct List : std::vector<T> {
  using std::vector<T>::vector;
  List(ArrayRef<T>);
  T get(size_t) const;
  std::vector<T> vec() const;
};
template <class K, class V> struct Dict {
  struct Entry {
    const K &key() const;
    const V &value() const;
  };
  const Entry *begin() const, *end() const, *find(const K &) const;
  V at(const K &) const;
  void insert(const K &, const V &) const, insert_or_assign(const K &, const V &) const;
  bool contains(const K &) const, empty() const;
  size_t size() const;
};

template <class T> struct integer_range {
  struct iterator {
    T value;
    T operator*() const { return value; }
    iterator &operator++() { return ++value, *this; }
    bool operator!=(const iterator &other) const { return value < other.value; }
  };
  T first, last;
  iterator begin() const { return {first}; }
  iterator end() const { return {last}; }
};
template <class T> integer_range<T> irange(T last) { return {T(), last}; }
template <class S, class T> integer_range<T> irange(S first, T last) { return {T(first), last}; }

struct intrusive_ptr_target { virtual ~intrusive_ptr_target(); };
template <class T> using intrusive_ptr = std::shared_ptr<T>;
template <class T, class... A> intrusive_ptr<T> make_intrusive(A &&...args) {
  return std::make_shared<T>(std::forward<A>(args)...);
}

template <class T> struct MaybeOwned {
  T value;
  const T &operator*() const { return value; }
  const T *operator->() const { return &value; }
};
template <class T, class F> T value_or_else(const optional<T> &value, F other) { return value ? *value : other(); }
using std::call_once, std::once_flag;
namespace utils {
optional<bool> check_env(const char *);
optional<std::string> get_env(const char *);
} // namespace utils

struct DataPtr {
  void *get() const, *mutable_get();
  Device device() const;
};
struct Allocator {
  DataPtr allocate(size_t);
  void *raw_allocate(size_t), raw_deallocate(void *);
};
struct Storage {
  const DataPtr &data_ptr() const;
  void *data() const, *mutable_data() const;
  size_t nbytes() const;
};

struct TensorOptions {
  TensorOptions();
  TensorOptions(Device);
  TensorOptions(DeviceType);
  template <size_t N> TensorOptions(const char (&device)[N]);
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);
  TensorOptions(Layout);
  TensorOptions(MemoryFormat);
  TensorOptions device(Device) const;
  TensorOptions device(DeviceType type, DeviceIndex index) const;
  TensorOptions device(const char *) const;
  TensorOptions device_index(DeviceIndex) const;
  TensorOptions dtype(ScalarType) const, dtype(caffe2::TypeMeta) const, dtype(std::optional<ScalarType>) const;
  template <class T> TensorOptions dtype() const;
  TensorOptions layout(Layout) const, memory_format(MemoryFormat) const;
  TensorOptions requires_grad(bool) const, pinned_memory(bool) const;
  Device device() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  DeviceIndex device_index() const;
  bool pinned_memory() const, requires_grad() const;

private:
  int bits_;
};
TensorOptions device(Device), dtype(ScalarType), dtype(caffe2::TypeMeta), layout(Layout), requires_grad(bool = true);
template <class T> TensorOptions dtype();
struct InferenceMode { InferenceMode(bool = true); };
struct GradMode { static bool is_enabled(); };
} // namespace c10

namespace std {
#define HIP_TIDY_EACH(name, Result) template <class T> C10_HOST_DEVICE Result name(const c10::complex<T> &);
HIP_TIDY_EACH(abs, T) HIP_TIDY_EACH(real, T) HIP_TIDY_EACH(imag, T) HIP_TIDY_EACH(conj, c10::complex<T>)
HIP_TIDY_EACH(exp, c10::complex<T>)
#undef HIP_TIDY_EACH
} // namespace std

#define LEGACY_CONTIGUOUS_MEMORY_FORMAT ::c10::MemoryFormat::Contiguous
#define HIP_TIDY_LIMITS(Name)                                                  \
  template <> struct std::numeric_limits<c10::Name> : std::numeric_limits<float> { \
    static constexpr c10::Name min() { return {1, {}}; }                       \
    static constexpr c10::Name max() { return {2, {}}; }                       \
    static constexpr c10::Name lowest() { return {3, {}}; }                    \
    static constexpr c10::Name epsilon() { return {4, {}}; }                   \
    static constexpr c10::Name infinity() { return {5, {}}; }                  \
  };
HIP_TIDY_LIMITS(Half) HIP_TIDY_LIMITS(BFloat16) HIP_TIDY_LIMITS(Float8_e5m2) HIP_TIDY_LIMITS(Float8_e4m3fn)
HIP_TIDY_LIMITS(Float8_e5m2fnuz) HIP_TIDY_LIMITS(Float8_e4m3fnuz)
