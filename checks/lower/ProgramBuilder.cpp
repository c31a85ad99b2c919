#include "checks/lower/ProgramBuilder.h"
#include "checks/hip/Api.h"
#include "checks/ir/Names.h"
#include "checks/lower/BodyBuilder.h"
#include "checks/lower/KernelGlobals.h"
#include "checks/lower/KernelIndices.h"
#include "checks/lower/KernelPointers.h"
#include "checks/lower/Kernels.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Symbols.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

ir::Position ProgramBuilder::position(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const SourceManager &SM = Context.getSourceManager();
  Loc = SM.getFileLoc(Loc);
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  auto [Known, IsNew] = Files.try_emplace(File, 0);
  if (OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
      IsNew && Entry && !SM.isInSystemHeader(Loc)) {
    SmallString<256> Path = Entry->getName();
    SM.getFileManager().makeAbsolutePath(Path);
    sys::path::remove_dots(Path);
    auto [Numbered, IsNewPath] = Paths.try_emplace(Path, Program.Files.size());
    if (IsNewPath)
      Program.Files.emplace_back(Path);
    Known->second = Numbered->second;
  }
  if (!Known->second)
    return {};
  return {Known->second, SM.getLineNumber(File, Offset),
          SM.getColumnNumber(File, Offset)};
}

ir::Type ProgramBuilder::type(QualType T) const {
  if (T.isNull())
    return {};
  T = T.getCanonicalType();
  // An enumeration is a small number, whatever type it is stored in.
  if (const auto *Enum = dyn_cast_if_present<EnumDecl>(T->getAsTagDecl());
      Enum && Enum->isCompleteDefinition() && !Enum->getNumNegativeBits() &&
      Enum->getNumPositiveBits() < 12 &&
      hasNItemsOrMore(Enum->enumerators(), 2))
    return {ir::Type::Integer, uint8_t(std::min(Context.getIntWidth(T), 12u)),
            false};
  if (T->isIntegralOrEnumerationType() && !T->isIncompleteType() &&
      Context.getIntWidth(T) <= 64)
    return {ir::Type::Integer, uint8_t(Context.getIntWidth(T)),
            T->isSignedIntegerOrEnumerationType()};
  if (T->isPointerType())
    if (const RecordDecl *Pointee = T->getPointeeType()->getAsRecordDecl()) {
      if (identifier(Pointee) == "ihipStream_t")
        return ir::StreamType;
      if (identifier(Pointee) == "ihipEvent_t")
        return {ir::Type::Event};
    }
  return {};
}

uint32_t ProgramBuilder::name(StringRef Text) {
  auto [Known, IsNew] = Names.try_emplace(Text, Program.Names.size());
  if (IsNew)
    Program.Names.emplace_back(Text);
  return Known->second;
}

/// Whether this is, or is nested in, a struct that configures a HIP call.
static bool isHipConfig(const RecordDecl *Record) {
  while (const auto *Outer = dyn_cast<RecordDecl>(Record->getDeclContext()))
    Record = Outer;
  const StringRef Name = identifier(Record);
  if (Name == "dim3")
    return isHipDecl(Record);
  return Record->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         (Name.starts_with("hipLaunch") || Name.starts_with("HIP_LAUNCH") ||
          Name.starts_with("hipFunctionLaunch") ||
          Name.ends_with("NodeParams")) &&
         Name.starts_with_insensitive("hip");
}

/// Whether a type is, holds or points to a stream or an event, through no more
/// than \p Depth classes.
static bool leadsToHandle(const ProgramBuilder &Builder, QualType T,
                          unsigned Depth) {
  for (; !T.isNull(); T = T->getPointeeType()) {
    T = QualType(T->getBaseElementTypeUnsafe(), 0);
    if (Builder.type(T).Kind >= ir::Type::Stream)
      return true;
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    if (Class && isInStandardLibrary(Class))
      return any_of(typeArguments(T), [&](QualType Argument) {
        return leadsToHandle(Builder, Argument, Depth);
      });
    if (Class && Class->hasDefinition() && Depth > 0)
      return any_of(Class->getDefinition()->fields(), [&](const FieldDecl *F) {
        return leadsToHandle(Builder, F->getType(), Depth - 1);
      });
  }
  return false;
}

std::string ProgramBuilder::memberName(const FieldDecl *Field) const {
  const RecordDecl *Record = Field->getParent();
  // Members of a union that have one type are one object.
  if (Record->isUnion())
    Field = *find_if(Record->fields(), [&](const FieldDecl *Other) {
      return Context.hasSameType(Other->getType(), Field->getType());
    });
  // Each element of a tuple is in a base of its own, under the same name.
  if (const auto *Leaf = dyn_cast<ClassTemplateSpecializationDecl>(Record);
      Leaf && is_contained({"_Head_base", "__tuple_leaf"}, identifier(Leaf)))
    return tupleMember(
        Leaf->getTemplateArgs()[0].getAsIntegral().getZExtValue());
  const StringRef Name = identifier(Field);
  if (isHipConfig(Record))
    return (ir::HipMemberPrefix + Name).str();
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class && Class->isLambda()) {
    const LambdaCapture &Capture = *Class->getCapture(Field->getFieldIndex());
    if (!Capture.capturesVariable())
      return "this";
    // The elements of a pack share their name.
    return (identifier(Capture.getCapturedVar()) + "#" +
            Twine(Field->getFieldIndex()))
        .str();
  }
  // An invariant about handles holds for the member of one class only.
  if (!Name.empty() && !identifier(Record).empty() &&
      !isInStandardLibrary(Record) && leadsToHandle(*this, Field->getType(), 1))
    return (identifier(Record) + ":" + Name).str();
  // An object holds the members of its bases beside its own.
  const bool Hides = Class && Class->getNumBases() && !Name.empty() &&
                     !Class->forallBases([&](const CXXRecordDecl *Base) {
                       return Base->lookup(Field->getDeclName()).empty();
                     });
  return Hides ? (Name + "#" + identifier(Record)).str() : Name.str();
}

ir::Symbol ProgramBuilder::symbol(const NamedDecl *D, bool IsDefined,
                                  bool IsLinked) {
  ir::Symbol Link{.IsDefined = IsDefined};
  if (!IsLinked)
    return Link;
  Link.Usr = hashUsr(D);
  const SourceLocation First = firstDeclared(D);
  if (!Context.getSourceManager().isInMainFile(First))
    Link.Header = position(First).File;
  const std::optional<Visibility> Marked =
      D->getExplicitVisibility(NamedDecl::VisibilityForValue);
  Link.IsHidden = Marked == HiddenVisibility;
  Link.IsPublic = Marked && !Link.IsHidden;
  return Link;
}

ir::Function ProgramBuilder::declare(const FunctionDecl *D) {
  ir::Function F;
  F.Name = hipFunctionName(D);
  F.IsHip = !F.Name.empty();
  if (!F.IsHip)
    F.Name = qualifiedName(D);
  F.Where = position(D->getLocation());
  F.IsSystem = !F.Where;
  F.IsNoexcept = isNoexcept(D);
  F.IsMain = D->isMain();
  F.IsTemplate = D->isTemplateInstantiation();
  F.IsDestructor = isa<CXXDestructorDecl>(D);
  F.IsPure = D->hasAttr<ConstAttr>() || D->hasAttr<PureAttr>();
  F.Result = type(D->getReturnType());
  F.ReturnsValue = !D->getReturnType()->isVoidType();
  F.Visibility = F.IsSystem ? ir::Linkage::Internal : linkage(D);
  F.DeclaredInHeader =
      !Context.getSourceManager().isInMainFile(firstDeclared(D));
  if (D->hasAttr<CUDAGlobalAttr>()) {
    F.Device = describeKernel(D);
    return F;
  }

  auto AddParameter = [&](StringRef Name, QualType T, SourceLocation Loc) {
    ir::Parameter P{type(T), position(Loc)};
    P.Reference = T->isReferenceType();
    P.Indirect =
        P.Reference || (T->isPointerType() && P.Ty.Kind == ir::Type::Other);
    P.Mutable = P.Indirect && !T->getPointeeType().isConstQualified();
    // Unseen code can write through an iterator, as through a pointer.
    if (modelOf(T) == Model::Iterator && !(isLowerable(D) && D->hasBody())) {
      P.Indirect = true;
      const QualType Wrapped = typeArguments(T).front();
      P.Mutable = !Wrapped->isPointerType() ||
                  !Wrapped->getPointeeType().isConstQualified();
    }
    if (!F.IsSystem && D->hasBody())
      P.Devices = deviceMembers(T, Name, *this);
    F.Parameters.push_back(std::move(P));
    F.Locals.emplace_back(Name);
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  F.IsMethod = Method && Method->isImplicitObjectMemberFunction();
  if (F.IsMethod)
    AddParameter("this", Method->getThisType(), D->getLocation());
  for (const ParmVarDecl *P : D->parameters())
    AddParameter(identifier(P), P->getType(), P->getLocation());
  return F;
}

/// Tells apart the instances of a kernel that differ in more than element
/// types.
static unsigned variantOf(const FunctionDecl *D) {
  FoldingSetNodeID Id;
  if (const TemplateArgumentList *Args = D->getTemplateSpecializationArgs())
    for (const TemplateArgument &Arg : Args->asArray()) {
      const CXXRecordDecl *Class = Arg.getKind() == TemplateArgument::Type
                                       ? Arg.getAsType()->getAsCXXRecordDecl()
                                       : nullptr;
      if (Arg.getKind() != TemplateArgument::Type ||
          (Class && !isSystem(Class)))
        Arg.Profile(Id, D->getASTContext());
    }
  return Id.ComputeHash() >> 1;
}

/// Instantiating device code costs more than all else, and a finding at one
/// place needs only one of the kernels that are launched there. More are read
/// while they are small and stride, because the next variant may be one that
/// does not.
void ProgramBuilder::readKernel(ir::Kernel &Facts, const FunctionDecl *D,
                                ir::Position Use) {
  constexpr unsigned AlwaysRead = 2;
  KernelsRead &Read = KernelsReadAt[Use ? Use : position(D->getLocation())];
  const bool IsNewVariant = Read.Variants.insert(variantOf(D)).second;
  Facts.IsPassedOver = D->isTemplateInstantiation() &&
                       ++Read.Count > AlwaysRead &&
                       !(Read.AllStride && IsNewVariant);
  if (!Facts.IsPassedOver)
    Read.AllStride &= readKernelBody(D, Instantiate, Facts);
}

ir::FunctionId ProgramBuilder::function(const FunctionDecl *D,
                                        ir::Position Use) {
  auto [Known, IsNew] =
      Functions.try_emplace(D->getCanonicalDecl(), Program.Functions.size());
  const ir::FunctionId Id = Known->second;
  if (!IsNew || applyModel(D))
    return Id;

  const bool IsLowerable = isLowerable(D);
  if (IsLowerable)
    Instantiate(D);
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  const bool HasBody =
      IsLowerable &&
      ((Method && Method->isLambdaStaticInvoker()) || D->hasBody(D));
  if (D->hasAttr<CUDAGlobalAttr>())
    D = D->getMostRecentDecl();
  ir::Function &F = Program.Functions.emplace_back(declare(D));
  if (F.Device) {
    readKernel(*F.Device, D, Use);
    F.Device->Pointers = findPointerUses(D, !F.Device->IsPassedOver, *this);
    if (!F.Device->IsPassedOver) {
      F.Indices = readIndexing(D, *this);
      findKernelGlobals(D, *F.Device);
    }
  }
  const bool IsDefined = HasBody || (F.Device && hasDefinition(D));
  F.Link = symbol(D, IsDefined, !F.IsHip && isLinked(D, IsDefined));
  if (Method && HasBody)
    F.Overridden = overriddenBy(Method);
  if (!HasBody)
    return Id;
  if (const FunctionDecl *Pattern = D->getTemplateInstantiationPattern())
    Patterns.insert(Pattern->getCanonicalDecl());
  Queue.emplace_back(Id, D);
  return Id;
}

ir::FunctionId ProgramBuilder::opaque(const FunctionDecl *D) {
  Program.Functions.push_back(declare(D));
  return Program.Functions.size() - 1;
}

ir::FunctionId
ProgramBuilder::synthesize(const void *Key, ir::Function Prototype,
                           function_ref<void(BodyBuilder &)> Body) {
  const ir::FunctionId Id = Program.Functions.size();
  if (Key)
    if (auto [Known, IsNew] = Synthesized.try_emplace(Key, Id); !IsNew)
      return Known->second;
  Program.Functions.emplace_back();
  Prototype.IsSystem = true;
  Prototype.Where = {};
  Prototype.Visibility = ir::Linkage::Internal;
  BodyBuilder Lowering(*this, Prototype);
  Body(Lowering);
  Lowering.finish();
  Program.Functions[Id] = std::move(Prototype);
  return Id;
}

bool ProgramBuilder::needsDestruction(QualType T) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
    return needsDestruction(Array->getElementType());
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return false;
  // A class that owns objects of its own kind is asked about again.
  if (auto [Known, IsNew] = Destructible.try_emplace(Class, true); !IsNew)
    return Known->second;
  const auto Needs = [&](QualType Part) { return needsDestruction(Part); };
  const SmallVector<QualType> Arguments = typeArguments(T);
  bool Result = false;
  switch (modelOf(Class)) {
  case Model::SharedPointer:
    Result = !identifier(Class).contains("weak");
    break;
  case Model::UniquePointer:
    Result = true;
    break;
  case Model::Array:
  case Model::Vector:
  case Model::Deque:
  case Model::Map:
    Result = any_of(Arguments, Needs) || !userAllocator(T).isNull();
    break;
  default:
    break;
  case Model::None:
    if (isInStandardLibrary(Class)) {
      Result = usesLibraryBody(Class) && any_of(Arguments, Needs);
      break;
    }
    const CXXDestructorDecl *Destructor = Class->getDestructor();
    Result = (Destructor &&
              (Destructor->isUserProvided() || hasModel(Destructor))) ||
             Class->isPolymorphic() ||
             any_of(Class->bases(),
                    [&](const auto &Base) { return Needs(Base.getType()); }) ||
             any_of(Class->fields(),
                    [&](const auto *Field) { return Needs(Field->getType()); });
  }
  return Destructible[Class] = Result;
}

ir::FunctionId ProgramBuilder::chevrons() {
  auto [Known, IsNew] =
      Functions.try_emplace(nullptr, Program.Functions.size());
  if (IsNew)
    Program.Functions.push_back(
        {.Name = (hip::Chevrons +
                  (Context.getLangOpts().GPUDefaultStream ==
                           LangOptions::GPUDefaultStreamKind::PerThread
                       ? StringRef(hip::PerThreadSuffix)
                       : StringRef()))
                     .str(),
         .IsHip = true,
         .IsSystem = true});
  return Known->second;
}

uint32_t ProgramBuilder::global(const VarDecl *D) {
  auto [Known, IsNew] =
      Globals.try_emplace(D->getCanonicalDecl(), Program.Globals.size());
  const uint32_t Id = Known->second;
  if (!IsNew)
    return Id;
  if (const VarDecl *Definition = D->getDefinition())
    D = Definition;
  ir::Global G{identifier(D).str(), position(D->getLocation())};
  G.IsThreadLocal = D->getTLSKind() != VarDecl::TLS_None;
  G.IsConst = D->getType().isConstant(Context) || D->isConstexpr();
  const Expr *Init = D->getAnyInitializer(D);
  const bool IsDefined = Init || D->hasDefinition();
  G.Link = symbol(D, IsDefined,
                  IsDefined ? isStrongDefinition(D) : !isInStandardLibrary(D));
  if (!G.IsConst)
    G.Instance = hashUsr(D) + (D->isExternallyVisible() ? 0 : hashSource(D));
  if (Init && !Init->isValueDependent() && !Init->containsErrors() &&
      (!D->isStaticLocal() || hasFixedValue(D))) {
    G.Initializer = Program.Functions.size();
    Program.Functions.push_back({.Name = G.Name,
                                 .Where = position(D->getLocation()),
                                 .IsSystem = isSystem(D)});
    Queue.emplace_back(*G.Initializer, D);
  }
  Program.Globals.push_back(std::move(G));
  return Id;
}

std::optional<ir::Topology> ProgramBuilder::topology(StringRef Name) {
  auto [Known, IsNew] = Topologies.try_emplace(Name);
  if (IsNew)
    Known->second = ir::namesTopology(Name);
  return Known->second;
}

void ProgramBuilder::noteEnumerator(const EnumConstantDecl *D) {
  StringRef Name = identifier(D);
  if (Name.consume_front("hipDeviceAttribute") && isHipDecl(D))
    Program.DeviceAttributes[D->getInitVal().getExtValue()] = Name;
}

static bool exposesMembers(const CXXRecordDecl *Record) {
  return Record->hasFriends() || Record->getNumBases() ||
         any_of(Record->fields(), [](const FieldDecl *Field) {
           return Field->getAccess() != AS_private &&
                  !Field->getType().isConstQualified();
         });
}

/// The class of the user's that a parameter is or points to, if that keeps
/// numbers to itself.
static const CXXRecordDecl *encapsulatedClass(QualType T) {
  const CXXRecordDecl *Class = T->getPointeeCXXRecordDecl();
  Class = Class ? Class : T->getAsCXXRecordDecl();
  Class = Class ? Class->getDefinition() : nullptr;
  return Class && !isSystem(Class) && !Class->isLambda() &&
                 !Class->isAggregate() && !exposesMembers(Class) &&
                 any_of(Class->fields(),
                        [](const FieldDecl *Field) {
                          return Field->getType()->isIntegerType();
                        })
             ? Class
             : nullptr;
}

uint32_t ProgramBuilder::classOf(const CXXRecordDecl *Record) {
  if (auto Known = Classes.find(Record); Known != Classes.end())
    return Known->second;
  ir::Class Class{hashUsr(Record)};
  auto Add = [&](const CXXMethodDecl *Method) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
    if (Method->isDeleted() || Method->isDefaulted() || Method->isStatic() ||
        Method->isConst() || isa<CXXDestructorDecl>(Method) ||
        (Constructor && Constructor->isCopyOrMoveConstructor()))
      return;
    if (!Method->hasBody() && !isLinked(Method, /*IsDefined=*/false))
      Class.IsOpen = true;
    else if (Constructor)
      Class.Constructors.push_back(function(Method));
    else if (Method->getAccess() == AS_public)
      Class.Mutators.push_back(function(Method));
  };
  for (const CXXMethodDecl *Method : Record->methods())
    Add(Method);
  Class.IsOpen |= exposesMembers(Record);
  Program.Classes.push_back(std::move(Class));
  return Classes[Record] = Program.Classes.size() - 1;
}

static bool containsErrors(const Stmt *Root) {
  SmallVector<const Stmt *> Work = {Root};
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (const auto *E = dyn_cast_if_present<Expr>(S); E && E->containsErrors())
      return true;
    if (const auto *Decls = dyn_cast_if_present<DeclStmt>(S))
      if (any_of(Decls->decls(), [](Decl *D) { return D->isInvalidDecl(); }))
        return true;
    if (S)
      append_range(Work, S->children());
  }
  return false;
}

bool ProgramBuilder::hasErrors(const FunctionDecl *D) const {
  if (Errors.empty())
    return false;
  const SourceManager &SM = Context.getSourceManager();
  const CharSourceRange Range = SM.getExpansionRange(
      SourceRange(D->getLocation(), D->getBody()->getEndLoc()));
  return D->isInvalidDecl() || containsErrors(D->getBody()) ||
         (Range.isValid() && any_of(Errors, [&](SourceLocation Error) {
            return Error.isValid() &&
                   SM.isPointWithin(SM.getExpansionLoc(Error), Range.getBegin(),
                                    Range.getEnd());
          }));
}

void ProgramBuilder::omit(ir::Omission::Cause Why, SourceLocation Loc,
                          const Twine &Message) {
  Program.Omissions.push_back({Why, position(Loc), Message.str()});
}

void ProgramBuilder::define(ir::FunctionId Id, const FunctionDecl *D) {
  // Lowering declares more functions, which moves the table.
  ir::Function F = std::move(Program.Functions[Id]);
  // The function that a lambda converts to does what the lambda does.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D);
      Method && Method->isLambdaStaticInvoker())
    D = Method->getParent()->getLambdaCallOperator();
  const bool HasErrors = D->getBody() && hasErrors(D);
  if (!D->getBody() || (HasErrors && (F.IsSystem || !canRecover(D)))) {
    F.IsBroken = true;
    if (!F.IsSystem)
      omit(ir::Omission::CompileError, D->getLocation(),
           "'" + F.Name + "' was not analysed: its body has compile errors");
  } else {
    if (HasErrors)
      omit(ir::Omission::CompileError, D->getLocation(),
           "'" + F.Name +
               "' was not analysed in full: its body has compile errors");
    BodyBuilder(*this, F).lowerFunction(D, HasErrors);
    const auto *Method = dyn_cast<CXXMethodDecl>(D);
    if (F.IsMethod && !F.IsSystem && !isa<CXXConstructorDecl>(D) &&
        !Method->getParent()->isLambda())
      F.Class = classOf(Method->getParent());
    for (auto [Declared, Lowered] :
         zip(reverse(D->parameters()), reverse(F.Parameters)))
      if (const CXXRecordDecl *Class = encapsulatedClass(Declared->getType());
          Class && F.Visibility == ir::Linkage::Exported) {
        const uint32_t Index = classOf(Class);
        Lowered.Class = Program.Classes[Index].Identity;
      }
  }
  Program.Functions[Id] = std::move(F);
}

void ProgramBuilder::lowerQueued() {
  for (; !Queue.empty(); Queue.pop_front()) {
    const auto [Id, D] = Queue.front();
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      define(Id, Function);
      continue;
    }
    ir::Function F = std::move(Program.Functions[Id]);
    BodyBuilder(*this, F).lowerInitializer(cast<VarDecl>(D));
    Program.Functions[Id] = std::move(F);
  }
}

} // namespace hiptidy::lower
