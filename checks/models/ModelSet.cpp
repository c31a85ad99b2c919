#include "checks/models/ModelSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hiptidy::models {

static const std::deque<ModelFile> &bundledFiles() {
  static const std::deque<ModelFile> Read = [] {
    static constexpr std::pair<StringLiteral, StringLiteral> Texts[] = {
#include "BundledModels.inc"
    };
    std::deque<ModelFile> All;
    std::vector<const ModelFile *> Earlier;
    for (const auto &[Name, Text] : Texts)
      Earlier.push_back(&All.emplace_back(
          ExitOnError("hip-tidy: ")(readModelFile(Name, Text, Earlier))));
    return All;
  }();
  return Read;
}

ModelSet::ModelSet() {
  for (const ModelFile &File : bundledFiles()) {
    Files.push_back(&File);
    findDeviceWords(File);
  }
}

const ModelSet &ModelSet::bundled() {
  static const ModelSet Only;
  return Only;
}

Error ModelSet::add(StringRef Path, StringRef Text) {
  Expected<ModelFile> Read = readModelFile(Path, Text, Files);
  if (!Read)
    return Read.takeError();
  Files.push_back(&Own.emplace_back(std::move(*Read)));
  findDeviceWords(Own.back());
  (UserText += Text) += '\0';
  return Error::success();
}

static const Pattern *match(ArrayRef<Pattern> Patterns, StringRef Name) {
  const Pattern *Found =
      find_if(Patterns, [&](const Pattern &P) { return P.matches(Name); });
  return Found == Patterns.end() ? nullptr : Found;
}

template <typename Map>
static const typename Map::mapped_type *
lookUp(ArrayRef<const ModelFile *> Files, Map ModelFile::*Table,
       const std::string &Name) {
  for (const ModelFile *File : reverse(Files))
    if (const auto Found = (File->*Table).find(Name);
        Found != (File->*Table).end())
      return &Found->second;
  return nullptr;
}

ArrayRef<FunctionModel> ModelSet::role(const std::string &Name) const {
  return *lookUp(Files, &ModelFile::Roles, Name);
}

ArrayRef<Effect> ModelSet::definition(const std::string &Name) const {
  return *lookUp(Files, &ModelFile::Definitions, Name);
}

MemberType ModelSet::memberType(const std::string &Name) const {
  const MemberType *Found = lookUp(Files, &ModelFile::Members, Name);
  return Found ? *Found : MemberType::Integer;
}

std::pair<const TypeModel *, const Pattern *>
ModelSet::type(ArrayRef<std::string> Classes) const {
  for (const std::string &Class : Classes)
    for (const ModelFile *File : reverse(Files))
      for (const TypeModel &Type : File->Types)
        if (const Pattern *Matched = match(Type.Names, Class))
          return {&Type, Matched};
  return {};
}

SmallVector<Candidate> ModelSet::candidates(const FunctionName &Name) const {
  SmallVector<Candidate> Found;
  const auto Add = [&](const FunctionModel &Model, const Pattern *Matched) {
    if (Matched && !(Model.UnlessDefined && Name.IsDefined))
      Found.push_back({&Model, Matched});
  };
  for (const ModelFile *File : reverse(Files)) {
    // A method's own model comes before that of its role, and a glob after.
    const auto AddFunctions = [&](bool Globs) {
      for (const FunctionModel &Model : File->Functions)
        if (const Pattern *Matched = match(Model.Names, Name.Qualified);
            Matched && StringRef(*Matched->Text).ends_with("::*") == Globs)
          Add(Model, Matched);
    };
    AddFunctions(/*Globs=*/false);
    for (const TypeModel &Type : File->Types)
      if (const Pattern *Matched =
              Name.Class.empty() ? nullptr : match(Type.Names, Name.Class))
        for (const std::string &Role : Type.Roles)
          for (const FunctionModel &Model : role(Role))
            Add(Model, match(Model.Names, Name.InRole) ? Matched : nullptr);
    AddFunctions(/*Globs=*/true);
  }
  return Found;
}

bool ModelSet::usesDevice(const FunctionModel &Model) const {
  const auto Uses = [](const Effect &E) {
    return E.Does == Effect::SetDevice || E.Does == Effect::Launch ||
           E.On.K == Expression::CurrentStream ||
           (E.On.isAssignment() && E.On[1].K == Expression::CurrentStream);
  };
  return any_of(Model.Effects, [&](const Effect &E) {
    return E.Does == Effect::Include ? any_of(definition(E.Included), Uses)
                                     : Uses(E);
  });
}

void ModelSet::findDeviceWords(const ModelFile &File) {
  const auto Add = [&](ArrayRef<Pattern> Names) {
    for (const Pattern &Name : Names) {
      const StringRef Word =
          StringRef(*Name.Text).substr(Name.Text->rfind(':') + 1);
      if (auto Glob =
              expectedToOptional(GlobPattern::create(Word, MaxAlternatives));
          Glob && Word != "*")
        DeviceWords.push_back(std::move(*Glob));
    }
  };
  for (const FunctionModel &Model : File.Functions)
    if (usesDevice(Model))
      Add(Model.Names);
  for (const TypeModel &Type : File.Types)
    for (const std::string &Role : Type.Roles)
      for (const FunctionModel &Model : role(Role))
        if (match(Model.Names, Destructor) && usesDevice(Model))
          Add(Type.Names);
}

bool ModelSet::usesDevice(StringRef Word) const {
  return any_of(DeviceWords,
                [&](const GlobPattern &Glob) { return Glob.match(Word); });
}

std::vector<std::string>
ModelSet::describeUnmatched(ArrayRef<std::string> Matched) const {
  std::vector<std::string> Messages;
  for (const ModelFile &File : Own) {
    const auto Check = [&](const auto &Models, StringRef Noun) {
      for (const auto &Model : Models)
        for (const Pattern &Name : Model.Names)
          if (!is_contained(Matched, *Name.Text))
            Messages.push_back((File.Path + ": the model of '" + *Name.Text +
                                "' fits no " + Noun + " that the code uses")
                                   .str());
    };
    Check(File.Types, "type");
    Check(File.Functions, "function");
  }
  return Messages;
}

std::vector<std::string> findModelFiles(StringRef List, StringRef Directory) {
  SmallVector<StringRef> Names;
  SplitString(List, Names, ";,\n");
  std::vector<std::string> Paths;
  for (StringRef Name : Names) {
    Name = Name.trim();
    if (Name.empty())
      continue;
    std::string &Path = Paths.emplace_back(Name);
    for (StringRef Above = Directory;
         !Above.empty() && sys::path::is_relative(Path);
         Above = sys::path::parent_path(Above))
      if (sys::fs::exists(Above + "/.clang-tidy") &&
          sys::fs::exists(Above + "/" + Name))
        Path = (Above + "/" + Name).str();
  }
  return Paths;
}

} // namespace hiptidy::models
