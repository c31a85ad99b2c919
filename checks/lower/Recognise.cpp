#include "checks/lower/Recognise.h"
#include "checks/ir/Hints.h"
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
  // The headers rename entry points by macro, for their version.
  for (const StringRef Suffix : {"R0600", "R0000"})
    Name.consume_back(Suffix);
  return Name;
}

bool isNoexcept(const FunctionDecl *D) {
  const auto *Type = D->getType()->getAs<FunctionProtoType>();
  if (!Type || isUnresolvedExceptionSpec(Type->getExceptionSpecType()))
    return isa<CXXDestructorDecl>(D);
  return Type->isNothrow() || D->hasAttr<NoThrowAttr>() ||
         (D->isExternC() && !D->hasBody());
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
         (isInStandardLibrary(D) ? usesLibraryBody(D) : !isSmallFloatCode(D));
}

static void findDeviceMembers(QualType T, ir::DeviceMember Path, unsigned Depth,
                              bool InDevice, ProgramBuilder &Builder,
                              std::vector<ir::DeviceMember> &Found) {
  if (T->isPointerType() || T->isReferenceType()) {
    Path.Steps.emplace_back("*");
    T = T->getPointeeType();
  }
  if (modelOf(T) == Model::Vector) {
    Path.Steps.emplace_back("[0]");
    T = typeArguments(T).front();
  } else if (modelOf(T) == Model::UniquePointer ||
             modelOf(T) == Model::SharedPointer) {
    if (!pointerMember(T).empty())
      Path.Steps.emplace_back(pointerMember(T));
    Path.Steps.emplace_back("*");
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
    const bool IsDevice = ir::Hints::defaults().namesOwnDevice(Name);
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
        (InDevice || ir::Hints::defaults().namesOwnDevice(identifier(Method))))
      Consider(identifier(Method), (identifier(Method) + "()").str(),
               Method->getReturnType());
  for (const CXXBaseSpecifier &Base : Record->bases())
    findDeviceMembers(Base.getType(), Path, Depth, InDevice, Builder, Found);
}

std::vector<ir::DeviceMember> deviceMembers(QualType T, StringRef Name,
                                            ProgramBuilder &Builder) {
  std::vector<ir::DeviceMember> Found;
  const bool IsDevice = ir::Hints::defaults().namesOwnDevice(Name);
  if (IsDevice && T->isIntegerType() && !T->isEnumeralType() &&
      !T->isBooleanType())
    Found.push_back({{}, Builder.type(T)});
  findDeviceMembers(T, {}, /*Depth=*/1, IsDevice, Builder, Found);
  return Found;
}

} // namespace hiptidy::lower
