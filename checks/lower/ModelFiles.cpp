// Describes declarations to the model files, and applies the model that fits.

#include "checks/lower/Library.h"
#include "checks/lower/ProgramBuilder.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Symbols.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

/// Whether a constructor or an assignment takes an object of its own class, or
/// of a base.
static bool copies(const CXXMethodDecl *Method) {
  if (Method->getNumParams() != 1 ||
      !(isa<CXXConstructorDecl>(Method) ||
        Method->getOverloadedOperator() == OO_Equal))
    return false;
  const CXXRecordDecl *From = Method->getParamDecl(0)
                                  ->getType()
                                  .getNonReferenceType()
                                  ->getAsCXXRecordDecl();
  return From && (declaresSameEntity(From, Method->getParent()) ||
                  Method->getParent()->isDerivedFrom(From));
}

static models::FunctionName modelName(const FunctionDecl *D) {
  models::FunctionName Name{.Qualified = qualifiedName(D),
                            .IsDefined = !isSystem(D) && hasDefinition(D)};
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (!Method)
    return Name;
  Name.Class = qualifiedName(Method->getParent());
  Name.InRole = copies(Method)               ? models::Copy.str()
                : isa<CXXConstructorDecl>(D) ? models::Constructor.str()
                : isa<CXXDestructorDecl>(D)  ? models::Destructor.str()
                                             : D->getNameAsString();
  return Name;
}

static QualType firstTypeArgument(const CXXRecordDecl *Class) {
  const auto *Instance =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(Class);
  if (!Instance || !Instance->getTemplateArgs().size() ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Instance->getTemplateArgs()[0].getAsType();
}

/// Appends the members that lead to one of the type \p Wanted.
static bool findMember(QualType T, QualType Wanted, ProgramBuilder &Builder,
                       std::vector<std::string> &Keys) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  // The flag comes after the value, which may have flags of its own.
  const auto Fields = to_vector(Class->fields());
  for (const FieldDecl *Field : reverse(Fields)) {
    const size_t Before = Keys.size();
    if (!Field->isAnonymousStructOrUnion())
      Keys.push_back(Builder.memberName(Field));
    if (Builder.Context.hasSameUnqualifiedType(Field->getType(), Wanted) ||
        findMember(Field->getType(), Wanted, Builder, Keys))
      return true;
    Keys.resize(Before);
  }
  return any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
    return findMember(Base.getType(), Wanted, Builder, Keys);
  });
}

static void addClass(const CXXRecordDecl *Class, ProgramBuilder &Builder,
                     models::Shape &Out) {
  Out.Classes.push_back(qualifiedName(Class));
  if (!Class->hasDefinition())
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const CXXRecordDecl *Inherited = Base.getType()->getAsCXXRecordDecl())
      addClass(Inherited, Builder, Out);
  for (const FieldDecl *Field : Class->fields())
    Out.Fields.push_back({identifier(Field).str(), Builder.memberName(Field),
                          Builder.type(Field->getType()),
                          Field->getType()->isPointerType()});
}

static models::Shape shapeOf(QualType T, ProgramBuilder &Builder) {
  models::Shape Out{.IsReference = T->isReferenceType()};
  T = T.getNonReferenceType();
  Out.IsPointer = T->isPointerType() && Builder.type(T).Kind == ir::Type::Other;
  if (Out.IsPointer)
    T = T->getPointeeType();
  Out.IsMutable = (Out.IsReference || Out.IsPointer) && !T.isConstQualified();

  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (const QualType Held = firstTypeArgument(Class); !Held.isNull()) {
    const CXXRecordDecl *Inner = Held->getAsCXXRecordDecl();
    const bool IsOptional =
        identifier(Class) == "optional" &&
        findMember(T, Held, Builder, Out.Payload) &&
        findMember(T, Builder.Context.BoolTy, Builder, Out.Engaged);
    // A base that is given its derived class stands for that class.
    if (IsOptional ||
        (Inner && Inner->hasDefinition() && Inner->isDerivedFrom(Class)))
      T = Held;
  }
  Out.Ty = Builder.type(T);
  if (const CXXRecordDecl *Own = T->getAsCXXRecordDecl())
    addClass(Own, Builder, Out);
  else if (const TagDecl *Enumeration = T->getAsTagDecl())
    Out.Classes.push_back(qualifiedName(Enumeration));
  return Out;
}

static models::Signature signatureOf(const FunctionDecl *D,
                                     ProgramBuilder &Builder) {
  models::Signature Out;
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (Method && Method->isImplicitObjectMemberFunction())
    Out.This = shapeOf(Builder.Context.getLValueReferenceType(
                           Method->getFunctionObjectParameterType()),
                       Builder);
  if (!D->getReturnType()->isVoidType())
    Out.Result = shapeOf(D->getReturnType(), Builder);
  for (const ParmVarDecl *P : D->parameters())
    Out.Parameters.emplace_back(shapeOf(P->getType(), Builder)).Name =
        identifier(P);
  return Out;
}

bool ProgramBuilder::hasModel(const FunctionDecl *D) const {
  return any_of(
      Modelled.Models.candidates(modelName(D)),
      [](const models::Candidate &C) { return !C.Model->UnlessDefined; });
}

/// Adds the function to the program, if a model fits it.
bool ProgramBuilder::applyModel(const FunctionDecl *D) {
  if (isInStandardLibrary(D) || isDeviceOnly(D) || !hipFunctionName(D).empty())
    return false;
  const SmallVector<models::Candidate> Candidates =
      Modelled.Models.candidates(modelName(D));
  if (Candidates.empty())
    return false;
  const models::Signature Declared = signatureOf(D, *this);
  const ir::FunctionId Id = Program.Functions.size();
  Program.Functions.emplace_back();
  for (const auto &[Model, Name] : Candidates) {
    ir::Function F = declare(D);
    if (!models::Emitter(Modelled, Declared, F).run(*Model))
      continue;
    // The linker prefers a definition in another file.
    if (Model->UnlessDefined)
      F.Link = symbol(D, /*IsDefined=*/false, isLinked(D, /*IsDefined=*/false));
    Modelled.Matched.insert(*Name->Text);
    Program.Functions[Id] = std::move(F);
    return true;
  }
  // Drops what the models that did not fit have declared.
  Program.Functions.resize(Id);
  for (const StringRef Name : to_vector(Modelled.Functions.keys()))
    if (Modelled.Functions[Name] > Id)
      Modelled.Functions.erase(Name);
  return false;
}

} // namespace hiptidy::lower
