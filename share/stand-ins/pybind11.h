// Stands in for the part of pybind11 that binds functions and classes.
#pragma once
#pragma clang system_header

#if __has_include(<Python.h>)
#include <Python.h>
#else
#include "python.h"
#endif
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

namespace pybind11 {
using ssize_t = long;
using size_t = std::size_t;
struct object {
  object();
  object(PyObject *);
  template <class T> T cast() const;
  template <class T> object &operator=(const T &);
  template <class... A> object operator()(A &&...) const;
  template <class K> object operator[](const K &) const;
  template <class T> void append(const T &);
  template <class T> bool contains(const T &) const;
  object attr(const char *) const;
  object doc() const;
  object *begin() const, *end() const;
  PyObject *ptr() const;
  size_t size() const;
  bool is_none() const, is(const object &) const;
  explicit operator bool() const;
};
using handle = object;
#define HIP_TIDY_OBJECT(Name)                                                  \
  struct Name : object {                                                       \
    template <class... A> Name(const A &...);                                  \
    operator std::string() const;                                              \
  };
HIP_TIDY_OBJECT(none) HIP_TIDY_OBJECT(bytes) HIP_TIDY_OBJECT(bytearray) HIP_TIDY_OBJECT(str)
HIP_TIDY_OBJECT(list) HIP_TIDY_OBJECT(dict) HIP_TIDY_OBJECT(tuple) HIP_TIDY_OBJECT(int_)
HIP_TIDY_OBJECT(float_) HIP_TIDY_OBJECT(bool_) HIP_TIDY_OBJECT(sequence) HIP_TIDY_OBJECT(function)
HIP_TIDY_OBJECT(args) HIP_TIDY_OBJECT(kwargs)
#undef HIP_TIDY_OBJECT
struct capsule : object {
  template <class... A> capsule(const A &...);
  template <class T = void> T *get_pointer() const;
};

struct buffer_info {
  void *ptr;
  ssize_t itemsize, size, ndim;
  std::vector<ssize_t> shape, strides;
};
struct buffer : object { buffer_info request(bool = false) const; };
struct array : buffer {
  enum { c_style = 1, f_style = 2, forcecast = 16 };
  ssize_t ndim() const, shape(ssize_t) const, nbytes() const;
};
template <class T, int = 0> struct array_t : array {
  template <class... A> array_t(const A &...);
  template <class... A> array_t(std::initializer_list<ssize_t>, const A &...);
  const T *data() const;
  T *mutable_data();
};

struct arg {
  explicit arg(const char * = nullptr);
  template <class T> arg operator=(T &&) const;
  arg noconvert(bool = true) const;
  arg none(bool = true) const;
};
namespace literals { arg operator""_a(const char *, size_t); }
struct kw_only {};
struct pos_only {};
struct arithmetic {};
struct module_local { module_local(bool = true); };
struct gil_scoped_release { gil_scoped_release(); };
struct gil_scoped_acquire { gil_scoped_acquire(); };
template <class...> struct call_guard {};
template <size_t, size_t> struct keep_alive {};
enum class return_value_policy { automatic, take_ownership, copy, move, reference, reference_internal };
struct value_error : std::runtime_error { using runtime_error::runtime_error; };
struct type_error : std::runtime_error { using runtime_error::runtime_error; };
struct index_error : std::runtime_error { using runtime_error::runtime_error; };
struct error_already_set : std::exception {};

template <class... A, class... F> object init(F &&...);
template <class... F> object pickle(F &&...);
template <class... A> tuple make_tuple(A &&...);
template <class... A> void print(A &&...);
template <class T> T cast(const object &);
template <class T, class = std::enable_if_t<!std::is_base_of_v<object, T>>> object cast(const T &);
template <class T> bool isinstance(const object &);
template <class T> T reinterpret_borrow(const object &);
template <class T> T reinterpret_steal(const object &);
template <class T> void register_exception(const object &, const char *);
object getattr(const object &, const char *);
bool hasattr(const object &, const char *);
size_t len(const object &);
template <class... A> struct overload_t {
  template <class R> auto operator()(R (*F)(A...)) const { return F; }
  template <class R, class C> auto operator()(R (C::*F)(A...)) const { return F; }
};
template <class... A> constexpr overload_t<A...> overload_cast{};

struct module_ : object {
  template <class F, class... Extra> module_ &def(const char *, F &&, const Extra &...);
  module_ def_submodule(const char *, const char * = nullptr);
  static module_ import(const char *);
};
using module = module_;

template <class T, class... Options> struct class_ : object {
  template <class... Extra> class_(const object &, const char *, const Extra &...);
#define HIP_TIDY_DEF(Name) template <class... A> class_ &Name(A &&...);
  HIP_TIDY_DEF(def) HIP_TIDY_DEF(def_static) HIP_TIDY_DEF(def_readwrite) HIP_TIDY_DEF(def_readonly)
  HIP_TIDY_DEF(def_property) HIP_TIDY_DEF(def_property_readonly)
#undef HIP_TIDY_DEF
};
template <class T> struct enum_ : class_<T> {
  using class_<T>::class_;
  enum_ &value(const char *, T, const char * = nullptr);
  enum_ &export_values();
};
} // namespace pybind11

#define PYBIND11_MODULE(name, variable, ...)                                   \
  static void pybind11_init_module(::pybind11::module_ &variable)
