// Walks plain data in one order, to write it, read it or hash it. Both ends are
// the same build, so the bytes have no version.

#ifndef HIP_TIDY_CHECKS_IR_ARCHIVE_H
#define HIP_TIDY_CHECKS_IR_ARCHIVE_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

/// Lists the members of a struct, in its own namespace. They are unpacked by
/// structured binding, so a new member does not compile until it is listed.
#define HIP_TIDY_RECORD(Type, ...)                                             \
  template <typename Visitor>                                                  \
  void members(Visitor &Walk, std::type_identity_t<Type> &Record) {            \
    auto &[__VA_ARGS__] = Record;                                              \
    Walk(__VA_ARGS__);                                                         \
  }

namespace hiptidy::ir {

/// Takes values apart into the numbers, sizes and texts that \p Derived
/// handles. That may also have a visit() of its own for some types.
template <typename Derived> class Archive {
public:
  template <typename... Ts> void operator()(Ts &...Values) {
    (self().visit(Values), ...);
  }

  template <typename T> void visit(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      self().number(Value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      self().text(Value);
    } else if constexpr (requires { Value.begin(); }) {
      if constexpr (requires { Value.resize(0); })
        Value.resize(self().size(Value.size()));
      for (auto &Item : Value)
        self().visit(Item);
    } else {
      members(self(), Value);
    }
  }
  template <typename T> void visit(std::optional<T> &Value) {
    if (self().size(Value.has_value()))
      self().visit(Value ? *Value : Value.emplace());
  }
  template <typename K, typename V> void visit(std::pair<K, V> &Pair) {
    (*this)(Pair.first, Pair.second);
  }
  template <typename K, typename V> void visit(std::map<K, V> &Map) {
    std::vector<std::pair<K, V>> Items(Map.begin(), Map.end());
    visit(Items);
    Map = {Items.begin(), Items.end()};
  }

private:
  Archive() = default;
  friend Derived;
  Derived &self() { return static_cast<Derived &>(*this); }
};

/// What the archives that produce bytes have in common.
struct ByteSink {
  template <typename T> void number(T Value) {
    uint8_t Encoded[10];
    Bytes.append(reinterpret_cast<const char *>(Encoded),
                 llvm::encodeULEB128(uint64_t(Value), Encoded));
  }
  size_t size(size_t Size) {
    number(Size);
    return Size;
  }
  void text(llvm::StringRef Text) {
    number(Text.size());
    Bytes += Text;
  }
  uint64_t hash() const { return llvm::xxh3_64bits(Bytes); }

  std::string Bytes;
};

struct Writer : Archive<Writer>, ByteSink {
  Writer() : Archive() {}
};

/// Reads zeros once the bytes have run out or make no sense.
class Reader : public Archive<Reader> {
public:
  explicit Reader(llvm::StringRef Bytes) : Rest(Bytes) {}

  template <typename T> void number(T &Value) {
    // Nearly all take one byte.
    if (Rest.empty() || !llvm::isASCII(Rest.front())) {
      Value = T(longNumber());
      return;
    }
    Value = T(*Rest.bytes_begin());
    Rest = Rest.drop_front();
  }
  /// Every item takes a byte at least, which bounds what is allocated.
  size_t size(size_t) {
    size_t Size = 0;
    number(Size);
    return require(Size <= Rest.size()) ? Size : 0;
  }
  void text(std::string &Text) {
    const size_t Size = size(0);
    Text = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
  }
  bool isWhole() const { return !Failed && Rest.empty(); }

private:
  uint64_t longNumber() {
    unsigned Length = 0;
    const char *Error = nullptr;
    const uint64_t Value = llvm::decodeULEB128(Rest.bytes_begin(), &Length,
                                               Rest.bytes_end(), &Error);
    Rest = Rest.drop_front(Length);
    require(!Error);
    return Value;
  }
  bool require(bool Condition) {
    if (!Condition) {
      Failed = true;
      Rest = "";
    }
    return Condition;
  }

  llvm::StringRef Rest;
  bool Failed = false;
};

template <typename... Ts> std::string encode(Ts... Values) {
  Writer Out;
  Out(Values...);
  return std::move(Out.Bytes);
}

template <typename T> std::optional<T> decode(llvm::StringRef Bytes) {
  Reader In(Bytes);
  T Value{};
  In(Value);
  return In.isWhole() ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_ARCHIVE_H
