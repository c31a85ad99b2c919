#include "tool/driver/Wire.h"
#include <cstring>

using namespace llvm;

namespace hiptidy::driver {
namespace {

/// Walks a value in one order, whether \p Transfer reads or writes its bytes.
/// Records are unpacked by structured binding, so a new member does not compile
/// until it is listed here.
template <typename Transfer> struct Codec {
  Transfer Bytes;

  template <typename... Ts> void all(Ts &...Values) { (one(Values), ...); }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void one(T &Value) {
    Bytes(&Value, sizeof(T));
  }

  template <typename T> void resize(T &Container) {
    size_t Size = Container.size();
    one(Size);
    Container.resize(Size);
  }

  void one(std::string &Text) {
    resize(Text);
    Bytes(Text.data(), Text.size());
  }

  template <typename T> void one(std::vector<T> &Items) {
    resize(Items);
    for (T &Item : Items)
      one(Item);
  }

  template <typename T> void one(std::optional<T> &Value) {
    bool Present = Value.has_value();
    one(Present);
    if (Present)
      one(Value ? *Value : Value.emplace());
  }

  template <typename K, typename V> void one(std::map<K, V> &Map) {
    std::vector<std::pair<K, V>> Items(Map.begin(), Map.end());
    one(Items);
    Map = {Items.begin(), Items.end()};
  }

#define RECORD(Type, ...)                                                      \
  void one(std::type_identity_t<Type> &Record) {                               \
    auto &[__VA_ARGS__] = Record;                                              \
    all(__VA_ARGS__);                                                          \
  }
  using NamedHeader = std::pair<std::string, GeneratedHeader>;
  RECORD(Location, File, Line, Column)
  RECORD(Note, Where, Message)
  RECORD(Scenario, Kind, Call, Detail, Grid, Block, Cluster, Axis, Limit,
         Largest, Captured, OwnerDevice, CurrentDevice, SharedBytes, Mode,
         OtherThread, Attribute)
  RECORD(Edit, Where, Old, New)
  RECORD(Finding, Check, Where, Message, Notes, Function, Reproducer, Fix)
  RECORD(Gap, Why, Where, Message)
  RECORD(Report, Findings, Gaps, Launches)
  RECORD(Problem, Where, Message)
  RECORD(MissingHeader, Where, Name)
  RECORD(Visit, File, Skipped)
  RECORD(GeneratedHeader, Template, Text)
  RECORD(NamedHeader, Name, Header)
  RECORD(Inference, Directories, Definitions, Includes, Standard, Generated)
  RECORD(UnitResult, Analysis, Errors, Missing, Visits, Inferred)
#undef RECORD
};

} // namespace

std::string encodeResult(UnitResult Result) {
  std::string Out;
  const auto Write = [&](const void *Data, size_t Size) {
    Out.append(static_cast<const char *>(Data), Size);
  };
  Codec<decltype(Write)>{Write}.one(Result);
  return Out;
}

UnitResult decodeResult(StringRef Bytes) {
  const auto Read = [&](void *Data, size_t Size) {
    std::memcpy(Data, Bytes.data(), Size);
    Bytes = Bytes.drop_front(Size);
  };
  UnitResult Result;
  Codec<decltype(Read)>{Read}.one(Result);
  return Result;
}

} // namespace hiptidy::driver
