// Reads a model file. All that can be wrong in one is found here, while the
// line is known.

#include "checks/hip/Spelling.h"
#include "checks/models/Model.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace hiptidy;
using namespace hiptidy::models;

namespace {

struct Context {
  /// The file that is being read comes last.
  std::vector<const ModelFile *> Files;
  /// Keeps the message that a scalar's reader returns.
  std::string Problem;

  StringRef fail(const Twine &Message) { return Problem = Message.str(); }

  /// An error message unless one of the files has \p Name in \p Table.
  template <typename Map>
  std::string require(Map ModelFile::*Table, StringRef Noun,
                      const std::string &Name) const {
    SmallVector<StringRef> Known;
    for (const ModelFile *File : Files)
      append_range(Known, make_first_range(File->*Table));
    if (is_contained(Known, Name))
      return "";
    return ("unknown " + Noun + " '" + Name + "'" +
            (Known.empty() ? "" : didYouMean(nearestName(Name, Known))))
        .str();
  }
};

constexpr std::pair<const char *, Effect::Kind> Verbs[] = {
    {"set-device", Effect::SetDevice},
    {"create-stream", Effect::CreateStream},
    {"enqueue", Effect::Enqueue},
    {"free", Effect::Free},
    {"record-event", Effect::RecordEvent},
    {"wait-event", Effect::WaitEvent},
    {"block-on-stream", Effect::BlockOnStream},
    {"block-on-device", Effect::BlockOnDevice},
    {"begin-capture", Effect::BeginCapture},
    {"end-capture", Effect::EndCapture},
    {"launch", Effect::Launch},
    {"set", Effect::Set},
    {"return", Effect::Return},
    {"require", Effect::Require},
    {"forget-from", Effect::ForgetFrom}};

Context &contextOf(yaml::IO &In) {
  return *static_cast<Context *>(In.getContext());
}

/// Models are only ever read.
template <typename T> struct InputScalar {
  static void output(const T &, void *, raw_ostream &) {}
  static yaml::QuotingType mustQuote(StringRef) {
    return yaml::QuotingType::Double;
  }
};

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(Expression)
LLVM_YAML_IS_SEQUENCE_VECTOR(Pattern)
LLVM_YAML_IS_SEQUENCE_VECTOR(Effect)
LLVM_YAML_IS_SEQUENCE_VECTOR(FunctionModel)
LLVM_YAML_IS_SEQUENCE_VECTOR(TypeModel)
LLVM_YAML_IS_STRING_MAP(MemberType)
LLVM_YAML_IS_STRING_MAP(std::vector<Effect>)
LLVM_YAML_IS_STRING_MAP(std::vector<FunctionModel>)

namespace llvm::yaml {

template <> struct ScalarTraits<Expression> : InputScalar<Expression> {
  static StringRef input(StringRef Text, void *Reading, Expression &Out) {
    if (Error E = Expression::parse(Text).moveInto(Out))
      return static_cast<Context *>(Reading)->fail(toString(std::move(E)));
    return "";
  }
};

template <> struct ScalarTraits<Pattern> : InputScalar<Pattern> {
  static StringRef input(StringRef Text, void *Reading, Pattern &Out) {
    Text.consume_front("::");
    Out.Text = std::make_shared<std::string>(Text);
    if (Error E =
            GlobPattern::create(*Out.Text, MaxAlternatives).moveInto(Out.Glob))
      return static_cast<Context *>(Reading)->fail(
          "'" + Text + "': " + toString(std::move(E)));
    return "";
  }
};

template <> struct ScalarEnumerationTraits<MemberType> {
  static void enumeration(IO &In, MemberType &Out) {
    In.enumCase(Out, "int64", MemberType::Integer);
    In.enumCase(Out, "int", MemberType::Int);
    In.enumCase(Out, "bool", MemberType::Bool);
    In.enumCase(Out, "device", MemberType::Device);
    In.enumCase(Out, "stream", MemberType::Stream);
    In.enumCase(Out, "pointer", MemberType::Pointer);
  }
};

template <> struct MappingTraits<Effect> {
  static void mapping(IO &In, Effect &Out) {
    In.mapOptional("if", Out.Condition);
    In.mapOptional("include", Out.Included);
    unsigned Count = !Out.Included.empty();
    if (Count)
      Out.Does = Effect::Include;
    SmallVector<StringRef> Keys = {"include"};
    for (const auto &[Key, Does] : Verbs) {
      Keys.push_back(Key);
      std::optional<Expression> On;
      In.mapOptional(Key, On);
      if (!On)
        continue;
      ++Count;
      Out.Does = Does;
      Out.On = std::move(*On);
    }
    if (Count != 1)
      return In.setError("an effect needs exactly one of " + join(Keys, ", "));

    if (is_contained({Effect::RecordEvent, Effect::WaitEvent, Effect::Free},
                     Out.Does)) {
      In.mapRequired("stream", Out.Stream.emplace());
    } else if (Out.Does == Effect::Launch) {
      In.mapRequired("block", Out.Block.emplace());
      In.mapOptional("shared-bytes", Out.SharedBytes);
      In.mapOptional("stream", Out.Stream);
    } else if (Out.Does == Effect::Enqueue) {
      In.mapOptional("reads", Out.Reads);
      In.mapOptional("writes", Out.Writes);
    }
  }

  static std::string validate(IO &In, Effect &Read) {
    if (Read.Does == Effect::Include)
      return contextOf(In).require(&ModelFile::Definitions, "definition",
                                   Read.Included);
    if ((Read.Does == Effect::Set) != Read.On.isAssignment())
      return "'set' takes 'PLACE = VALUE', and no other effect does";
    if (Read.Does == Effect::ForgetFrom && Read.On.K != Expression::ArgumentAt)
      return "'forget-from' takes an argument's number, as in $1";
    return "";
  }
};

template <> struct MappingTraits<FunctionModel> {
  static void mapping(IO &In, FunctionModel &Out) {
    In.mapRequired("names", Out.Names);
    In.mapOptional("result", Out.ResultType);
    In.mapOptional("parameters", Out.Parameters);
    In.mapOptional("unless-defined", Out.UnlessDefined);
    In.mapOptional("binds", Out.Binds);
    In.mapOptional("range", Out.Range);
    In.mapOptional("effects", Out.Effects);
  }

  static std::string validate(IO &, FunctionModel &Read) {
    if (!Read.Range.empty() &&
        (Read.Range.size() != 2 || Read.Range[0] > Read.Range[1]))
      return "'range' takes [LEAST, GREATEST]";
    if (Read.Binds && !(Read.Effects.empty() && Read.Range.empty()))
      return "a function that binds has no effects and no range";
    return "";
  }
};

template <> struct MappingTraits<TypeModel> {
  static void mapping(IO &In, TypeModel &Out) {
    In.mapRequired("names", Out.Names);
    In.mapOptional("roles", Out.Roles);
    In.mapOptional("device", Out.Device);
    In.mapOptional("stream", Out.Stream);
  }

  static std::string validate(IO &In, TypeModel &Read) {
    for (const std::string &Role : Read.Roles)
      if (std::string Problem =
              contextOf(In).require(&ModelFile::Roles, "role", Role);
          !Problem.empty())
        return Problem;
    return "";
  }
};

template <> struct MappingTraits<ModelFile> {
  static void mapping(IO &In, ModelFile &Out) {
    unsigned Version = 0;
    In.mapRequired("version", Version);
    if (Version != FormatVersion)
      return In.setError("this is a model of version " + Twine(Version) +
                         ", and this hip-tidy reads version " +
                         Twine(FormatVersion));
    In.mapOptional("members", Out.Members);
    In.mapOptional("definitions", Out.Definitions);
    In.mapOptional("roles", Out.Roles);
    In.mapOptional("types", Out.Types);
    In.mapOptional("functions", Out.Functions);
  }
};

} // namespace llvm::yaml

Expected<ModelFile> models::readModelFile(StringRef Path, StringRef Text,
                                          ArrayRef<const ModelFile *> Earlier) {
  ModelFile File{Path.str()};
  Context Reading{Earlier};
  Reading.Files.push_back(&File);
  std::optional<SMDiagnostic> First;
  yaml::Input In(
      Text, &Reading,
      [](const SMDiagnostic &D, void *Kept) {
        auto &Only = *static_cast<std::optional<SMDiagnostic> *>(Kept);
        Only = Only.value_or(D);
      },
      &First);
  In >> File;
  if (First)
    return createStringError(Path + ":" + Twine(First->getLineNo()) + ": " +
                             First->getMessage());
  if (In.error())
    return createStringError(Path + ":1: " + In.error().message());
  if (File.Types.empty() && File.Functions.empty() && File.Roles.empty() &&
      File.Definitions.empty())
    return createStringError(Path + ":1: it has no types and no functions");
  return File;
}
