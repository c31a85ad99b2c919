// Stands in for rocThrust, with the policies of CUDA's Thrust as well.
#pragma once
#pragma clang system_header

// An installed rocThrust has this header, and no stand-in is made for a test of it.
#if !__has_include(<thrust/rocthrust_version.hpp>)
#include <hip/hip_runtime.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <stdexcept>
#include <tuple>
#include <vector>

#define THRUST_VERSION 200500

namespace thrust {
using std::advance, std::distance, std::get, std::make_pair, std::make_tuple, std::max, std::min, std::pair, std::tie,
    std::tuple, std::reverse_iterator, std::make_reverse_iterator;
using std::divides, std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal, std::logical_and,
    std::logical_not, std::logical_or, std::minus, std::multiplies, std::negate, std::not_equal_to, std::plus;
template <class T> __host__ __device__ void swap(T &, T &);
#define HIP_TIDY_EACH(name)                                                    \
  template <class = void> struct name { template <class T, class... A> __host__ __device__ T operator()(T, A...) const; };
HIP_TIDY_EACH(maximum) HIP_TIDY_EACH(minimum) HIP_TIDY_EACH(identity) HIP_TIDY_EACH(square)
#undef HIP_TIDY_EACH
template <class A, class R> struct unary_function {};
template <class A, class B, class R> struct binary_function {};
template <class T> struct complex {
  T parts[2];
  __host__ __device__ complex(T = T(), T = T());
  __host__ __device__ T real() const, imag() const;
  __host__ __device__ complex operator+(complex) const, operator-(complex) const, operator*(complex) const,
      operator/(complex) const, &operator+=(complex), &operator*=(complex);
};
template <class T> __host__ __device__ T abs(const complex<T> &);
template <class T> __host__ __device__ complex<T> conj(const complex<T> &);
struct system_error : std::runtime_error { using runtime_error::runtime_error; };

namespace detail { struct policy {}; }
namespace hip_rocprim {
#define HIP_TIDY_EACH(Policy, OnStream)                                        \
  struct OnStream : detail::policy { OnStream on(hipStream_t) const; hipStream_t stream; }; \
  constexpr struct Policy##_t : detail::policy {                               \
    OnStream on(hipStream_t) const;                                            \
    template <class Allocator> Policy##_t operator()(Allocator &&) const;      \
  } Policy;
HIP_TIDY_EACH(par, execute_on_stream) HIP_TIDY_EACH(par_nosync, execute_on_stream_nosync)
#undef HIP_TIDY_EACH
} // namespace hip_rocprim
namespace hip { using hip_rocprim::par, hip_rocprim::par_nosync; }
namespace cuda { using hip_rocprim::par, hip_rocprim::par_nosync; }
namespace system { namespace hip = thrust::hip; namespace cuda = thrust::cuda; }
constexpr hip_rocprim::par_t device;
constexpr detail::policy host, seq;

namespace detail {
template <class Self, class T> struct iterator {
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using reference = T &;
  using iterator_category = std::random_access_iterator_tag;
  __host__ __device__ T &operator*() const, &operator[](difference_type) const;
  __host__ __device__ Self operator+(difference_type) const, operator-(difference_type) const, operator++(int),
      &operator++(), &operator--(), &operator+=(difference_type);
  __host__ __device__ difference_type operator-(const Self &) const;
  __host__ __device__ bool operator==(const iterator &) const, operator!=(const iterator &) const,
      operator<(const iterator &) const;
};
template <class I> using value_of = typename std::iterator_traits<I>::value_type;
} // namespace detail

template <class T> struct device_ptr : detail::iterator<device_ptr<T>, T> {
  __host__ __device__ explicit device_ptr(T *raw = nullptr) : raw(raw) {}
  template <class U> __host__ __device__ device_ptr(const device_ptr<U> &other) : raw(other.get()) {}
  __host__ __device__ T *get() const { return raw; }

private:
  T *raw;
};
template <class T> __host__ __device__ device_ptr<T> device_pointer_cast(T *raw) { return device_ptr<T>(raw); }
template <class T> __host__ __device__ T *raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <class T> __host__ __device__ T *raw_pointer_cast(T *raw) { return raw; }
template <class T> device_ptr<T> device_malloc(size_t);
template <class T> void device_free(device_ptr<T>);

#define HIP_TIDY_EACH(name)                                                    \
  template <class T, class...> struct name : detail::iterator<name<T>, T> { __host__ __device__ explicit name(T = T()); }; \
  template <class T> name<T> make_##name(T);
HIP_TIDY_EACH(counting_iterator) HIP_TIDY_EACH(constant_iterator)
#undef HIP_TIDY_EACH
template <class = void> struct discard_iterator : detail::iterator<discard_iterator<>, int> {};
discard_iterator<> make_discard_iterator(size_t = 0);
template <class F, class I, class...> struct transform_iterator : detail::iterator<transform_iterator<F, I>, detail::value_of<I>> {
  transform_iterator(I, F);
};
template <class I, class F> transform_iterator<F, I> make_transform_iterator(I, F);
template <class I, class J> struct permutation_iterator : detail::iterator<permutation_iterator<I, J>, detail::value_of<I>> {
  permutation_iterator(I, J);
};
template <class I, class J> permutation_iterator<I, J> make_permutation_iterator(I, J);
template <class> struct zip_iterator;
template <class... I> struct zip_iterator<tuple<I...>> : detail::iterator<zip_iterator<tuple<I...>>, tuple<detail::value_of<I>...>> {
  zip_iterator(tuple<I...>);
  tuple<I...> get_iterator_tuple() const;
};
template <class... I> zip_iterator<tuple<I...>> make_zip_iterator(tuple<I...>);
template <class I, class... J> zip_iterator<tuple<I, J...>> make_zip_iterator(I, J...);

template <class T, class = void> class device_vector {
  T *elements;
  size_t count;

public:
  using value_type = T;
  using iterator = device_ptr<T>;
  using const_iterator = device_ptr<const T>;
  device_vector();
  explicit device_vector(size_t, const T & = T());
  template <class I, class = detail::value_of<I>> device_vector(I, I);
  device_vector(const std::vector<T> &);
  device_vector(std::initializer_list<T>);
  operator std::vector<T>() const;
  device_ptr<T> data() const, begin() const, end() const, cbegin() const, cend() const, erase(iterator, iterator);
  T &operator[](size_t) const, &front() const, &back() const;
  size_t size() const;
  bool empty() const;
  void resize(size_t, const T & = T()), reserve(size_t), push_back(const T &), clear(), shrink_to_fit(),
      swap(device_vector &);
  template <class A, class B> void assign(A, B);
};
template <class T, class = void> using host_vector = std::vector<T>;

namespace detail {
// The type of an algorithm's argument, not counting a policy.
template <size_t N, class First, class... A>
using argument = std::tuple_element_t<N + std::is_base_of_v<policy, First>, std::tuple<First, A...>>;
template <class First, class... A> constexpr size_t count = sizeof...(A) + !std::is_base_of_v<policy, First>;
} // namespace detail

// The result is worked out from the arguments, since they are many and optional.
#define HIP_TIDY_ALGORITHM(name, ...) template <class F, class... A> __host__ __device__ __VA_ARGS__ name(F, A...);
#define HIP_TIDY_ARG(n) detail::argument<(n), F, A...>
#define HIP_TIDY_COUNT (detail::count<F, A...>)
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, void)
HIP_TIDY_EACH(sort) HIP_TIDY_EACH(stable_sort) HIP_TIDY_EACH(sort_by_key) HIP_TIDY_EACH(stable_sort_by_key)
HIP_TIDY_EACH(fill) HIP_TIDY_EACH(sequence) HIP_TIDY_EACH(tabulate) HIP_TIDY_EACH(generate) HIP_TIDY_EACH(replace)
HIP_TIDY_EACH(replace_if) HIP_TIDY_EACH(reverse) HIP_TIDY_EACH(scatter) HIP_TIDY_EACH(scatter_if)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, HIP_TIDY_ARG(0))
HIP_TIDY_EACH(for_each) HIP_TIDY_EACH(for_each_n) HIP_TIDY_EACH(fill_n) HIP_TIDY_EACH(find) HIP_TIDY_EACH(find_if)
HIP_TIDY_EACH(max_element) HIP_TIDY_EACH(min_element) HIP_TIDY_EACH(unique) HIP_TIDY_EACH(remove)
HIP_TIDY_EACH(remove_if) HIP_TIDY_EACH(partition) HIP_TIDY_EACH(stable_partition)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, HIP_TIDY_ARG(2))
HIP_TIDY_EACH(copy) HIP_TIDY_EACH(copy_n) HIP_TIDY_EACH(unique_copy) HIP_TIDY_EACH(inclusive_scan)
HIP_TIDY_EACH(exclusive_scan) HIP_TIDY_EACH(transform_inclusive_scan) HIP_TIDY_EACH(transform_exclusive_scan)
HIP_TIDY_EACH(adjacent_difference)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, HIP_TIDY_ARG(3))
HIP_TIDY_EACH(gather) HIP_TIDY_EACH(inclusive_scan_by_key) HIP_TIDY_EACH(exclusive_scan_by_key)
HIP_TIDY_EACH(transform_reduce) HIP_TIDY_EACH(inner_product)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, HIP_TIDY_ARG(HIP_TIDY_COUNT - 2))
HIP_TIDY_EACH(transform) HIP_TIDY_EACH(copy_if) HIP_TIDY_EACH(remove_copy_if)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, HIP_TIDY_ARG(HIP_TIDY_COUNT > 4 ? 4 : 0))
HIP_TIDY_EACH(lower_bound) HIP_TIDY_EACH(upper_bound) HIP_TIDY_EACH(merge)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) HIP_TIDY_ALGORITHM(name, bool)
HIP_TIDY_EACH(all_of) HIP_TIDY_EACH(any_of) HIP_TIDY_EACH(none_of) HIP_TIDY_EACH(equal) HIP_TIDY_EACH(is_sorted)
#undef HIP_TIDY_EACH
HIP_TIDY_ALGORITHM(count, std::ptrdiff_t) HIP_TIDY_ALGORITHM(count_if, std::ptrdiff_t)
HIP_TIDY_ALGORITHM(reduce, std::conditional_t<HIP_TIDY_COUNT == 2, detail::value_of<HIP_TIDY_ARG(0)>,
                                              HIP_TIDY_ARG(HIP_TIDY_COUNT == 2 ? 0 : 2)>)
HIP_TIDY_ALGORITHM(minmax_element, pair<HIP_TIDY_ARG(0), HIP_TIDY_ARG(0)>)
HIP_TIDY_ALGORITHM(unique_by_key, pair<HIP_TIDY_ARG(0), HIP_TIDY_ARG(2)>)
HIP_TIDY_ALGORITHM(reduce_by_key, pair<HIP_TIDY_ARG(3), HIP_TIDY_ARG(4)>)
#undef HIP_TIDY_COUNT
#undef HIP_TIDY_ARG
#undef HIP_TIDY_ALGORITHM
} // namespace thrust
#endif
