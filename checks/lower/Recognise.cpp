#include "checks/lower/Recognise.h"
#include "checks/ir/Names.h"
#include "checks/lower/BodyBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

std::string qualifiedName(const NamedDecl *D) {
  const auto *Record = dyn_cast<CXXRecordDecl>(D->getDeclContext());
  const bool IsLambda = Record && Record->isLambda();
  std::string Name = IsLambda ? "lambda" : identifier(D).str();
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(D))
    Name = ((isa<CXXDestructorDecl>(D) ? "~" : "") + identifier(Record)).str();
  else if (Name.empty())
    Name = D->getNameAsString();
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Scope = dyn_cast<NamedDecl>(C))
      if (!identifier(Scope).empty() && !C->isInlineNamespace())
        Name = (identifier(Scope) + "::" + Name).str();
  return Name;
}

bool isSystem(const Decl *D) {
  const SourceManager &SM = D->getASTContext().getSourceManager();
  return D->getLocation().isInvalid() ||
         SM.isInSystemHeader(SM.getFileLoc(D->getLocation()));
}

bool isDeviceOnly(const FunctionDecl *D) {
  return D->hasAttr<CUDAGlobalAttr>() ||
         (D->hasAttr<CUDADeviceAttr>() && !D->hasAttr<CUDAHostAttr>());
}

bool isHipDecl(const Decl *D) {
  if (!D->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return false;
  const SourceManager &SM = D->getASTContext().getSourceManager();
  return any_of(D->redecls(), [&](const Decl *Redecl) {
    using namespace sys::path;
    const StringRef Path = SM.getFilename(SM.getFileLoc(Redecl->getLocation()));
    const StringRef Directory = filename(parent_path(Path));
    // Projects have directories named hip too, but not files named like these.
    return Directory == "amd_detail" ||
           (Directory == "hip" &&
            is_contained({"hip_runtime_api.h", "hip_ext.h", "driver_types.h",
                          "hip_deprecated.h"},
                         filename(Path)));
  });
}

StringRef hipFunctionName(const FunctionDecl *D) {
  StringRef Name = identifier(D);
  if (Name.starts_with("nccl"))
    return D->isExternC() && !D->hasBody() ? Name : "";
  if (!Name.starts_with("hip") && !Name.starts_with("__hip"))
    return "";
  const FunctionDecl *Pattern = D->getTemplateInstantiationPattern(false);
  if (!Pattern)
    Pattern = D;
  // Projects declare entry points that their HIP headers are too old to have.
  const TagDecl *Status = D->getReturnType()->getAsTagDecl();
  const bool IsRedeclared =
      Status && identifier(Status) == "hipError_t" && isHipDecl(Status) &&
      (D->isExternC() || Name == "hipLaunchKernelEx") && !Pattern->hasBody();
  if (!isHipDecl(Pattern) && !IsRedeclared)
    return "";
  // The headers rename entry points by macro, by stream kind and by version.
  for (const StringRef Suffix : {"_spt", "_v2", "R0600", "R0000"})
    Name.consume_back(Suffix);
  return Name;
}

bool isInStandardLibrary(const Decl *D) {
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(C))
      if (Namespace->isStdNamespace() || identifier(Namespace) == "__gnu_cxx")
        return true;
  return false;
}

Container containerKind(const CXXRecordDecl *Record) {
  if (!Record || !isInStandardLibrary(Record))
    return Container::None;
  using enum Container;
  static const StringMap<Container> Kinds = {
      {"array", Array},
      {"vector", Sequence},
      {"deque", Sequence},
      {"queue", Sequence},
      {"stack", Sequence},
      {"list", Sequence},
      {"set", Sequence},
      {"unordered_set", Sequence},
      {"span", View},
      {"initializer_list", View},
      {"map", Map},
      {"unordered_map", Map},
      {"multimap", Map},
      {"unordered_multimap", Map},
      {"optional", Optional},
      {"unique_ptr", SmartPointer},
      {"shared_ptr", SmartPointer},
      {"__shared_ptr", SmartPointer},
      {"__shared_ptr_access", SmartPointer},
      {"__normal_iterator", Iterator},
      {"__wrap_iter", Iterator},
      {"_Deque_iterator", Iterator},
      {"_Rb_tree_iterator", Iterator},
      {"_Rb_tree_const_iterator", Iterator},
      {"_Node_iterator", Iterator},
      {"_Node_const_iterator", Iterator},
      {"_Node_iterator_base", Iterator},
      {"atomic", Box},
      {"__atomic_base", Box},
      {"future", Box},
      {"reference_wrapper", Box},
      {"tuple", Tuple},
      {"function", FunctionWrapper},
      {"thread", Thread},
      {"jthread", Thread},
  };
  return Kinds.lookup(identifier(Record));
}

/// Whether the body of a standard function is simple enough to interpret.
static bool isTransparent(const FunctionDecl *D) {
  // Reserved names are the helpers that the functions listed here call.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D)) {
    const StringRef Class = identifier(Method->getParent());
    return Method->getParent()->isLambda() || Class.starts_with("_Iter_") ||
           is_contained({"pair", "integral_constant", "multiplies", "plus",
                         "less", "greater", "numeric_limits"},
                        Class);
  }
  const StringRef Name = identifier(D);
  return is_contained(
      {"min",         "max",           "clamp",         "minmax",
       "min_element", "max_element",   "__min_element", "__max_element",
       "accumulate",  "for_each",      "swap",          "exchange",
       "__exchange",  "make_pair",     "make_unique",   "begin",
       "end",         "cbegin",        "cend",          "size",
       "ssize",       "data",          "empty",         "__iter_less_iter",
       "all_of",      "any_of",        "none_of",       "find_if",
       "find_if_not", "__find_if",     "__find_if_not", "__pred_iter",
       "__negate",    "to_underlying", "transform"},
      Name);
}

/// HIP's arithmetic on floating-point numbers of 16 bits or fewer.
static bool isSmallFloatCode(const FunctionDecl *D) {
  const SourceManager &SM = D->getASTContext().getSourceManager();
  StringRef File =
      sys::path::filename(SM.getFilename(SM.getFileLoc(D->getLocation())));
  return File.consume_front("amd_hip_") &&
         (File.starts_with("fp") || File.starts_with("bf"));
}

bool isLowerable(const FunctionDecl *D) {
  if (isDeviceOnly(D) || !hipFunctionName(D).empty())
    return false;
  return !isSystem(D) ||
         (isInStandardLibrary(D) ? isTransparent(D) : !isSmallFloatCode(D));
}

static void findDeviceMembers(QualType T, ir::DeviceMember Path, unsigned Depth,
                              bool InDevice, ProgramBuilder &Builder,
                              std::vector<ir::DeviceMember> &Found) {
  if (T->isPointerType() || T->isReferenceType()) {
    Path.Steps.emplace_back("*");
    T = T->getPointeeType();
  }
  if (const Container Kind = containerKind(T);
      Kind == Container::SmartPointer || Kind == Container::Sequence) {
    Path.Steps.emplace_back(Kind == Container::Sequence ? "[0]" : "*");
    T = typeArguments(T).front();
  }
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || isInStandardLibrary(Record))
    return;
  Record = Record->getDefinition();
  auto Consider = [&](StringRef Name, const std::string &Key, QualType Member) {
    ir::DeviceMember Inner = Path;
    Inner.Steps.push_back(Key);
    Inner.Ty = Builder.type(Member);
    const bool IsDevice = ir::namesOwnDevice(Name);
    if (Member->isIntegerType() && !Member->isEnumeralType() &&
        !Member->isBooleanType()) {
      if (IsDevice || (InDevice && ir::hasWord(Name, {"id", "index", "idx"})))
        Found.push_back(Inner);
    } else if (Depth > 0) {
      findDeviceMembers(Member, Inner, Depth - 1, IsDevice, Builder, Found);
    }
  };
  for (const FieldDecl *Field : Record->fields())
    Consider(identifier(Field), Builder.memberName(Field), Field->getType());
  for (const CXXMethodDecl *Method : Record->methods())
    if (Method->isConst() && Method->param_empty() && !Method->hasBody() &&
        (InDevice || ir::namesOwnDevice(identifier(Method))))
      Consider(identifier(Method), (identifier(Method) + "()").str(),
               Method->getReturnType());
  for (const CXXBaseSpecifier &Base : Record->bases())
    findDeviceMembers(Base.getType(), Path, Depth, InDevice, Builder, Found);
}

std::vector<ir::DeviceMember> deviceMembers(QualType T, StringRef Name,
                                            ProgramBuilder &Builder) {
  std::vector<ir::DeviceMember> Found;
  const bool IsDevice = ir::namesOwnDevice(Name);
  if (IsDevice && T->isIntegerType() && !T->isEnumeralType() &&
      !T->isBooleanType())
    Found.push_back({{}, Builder.type(T)});
  findDeviceMembers(T, {}, /*Depth=*/1, IsDevice, Builder, Found);
  return Found;
}

} // namespace hiptidy::lower
