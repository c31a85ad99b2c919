#include "checks/lower/Overloads.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

/// The cost of passing an argument. Each outweighs several of the one before.
enum Cost : unsigned {
  Exact = 0,
  AddedConst = 1,
  StandardConversion = 1 << 4,
  UserConversion = 1 << 8,
  Impossible = 1 << 16,
};

Cost conversionCost(ArgumentType Arg, QualType Parameter,
                    const ASTContext &Context) {
  const QualType To = Parameter.getNonReferenceType();
  const bool IsSame = Context.hasSameUnqualifiedType(Arg.T, To);
  const bool Binds = IsSame || isKindOf(Arg.T, To);
  if (Parameter->isLValueReferenceType() && !To.isConstQualified() &&
      !To->isFunctionType() &&
      (!Binds || Arg.IsMovable || Arg.T.isConstQualified()))
    return Impossible;
  if (Parameter->isRValueReferenceType() && Binds &&
      (!Arg.IsMovable || !(To.isConstQualified() || !Arg.T.isConstQualified())))
    return Impossible;
  if (IsSame)
    return To.isConstQualified() && !Arg.T.isConstQualified() ? AddedConst
                                                              : Exact;
  if (Binds)
    return StandardConversion;
  if (To->isRecordType() || Arg.T->isRecordType())
    return UserConversion;
  const auto IsNumber = [](QualType T) {
    return T->isArithmeticType() || T->isEnumeralType();
  };
  return IsNumber(Arg.T) == IsNumber(To) && !To->isEnumeralType()
             ? StandardConversion
             : Impossible;
}

unsigned callCost(const CXXMethodDecl *Method, ArrayRef<ArgumentType> Args) {
  if (Method->isDeleted() || Method->isInvalidDecl() ||
      Args.size() < Method->getMinRequiredArguments() ||
      Args.size() > Method->getNumParams())
    return Impossible;
  // Instantiating a specialization that the program does not call may fail.
  const bool IsTemplate = Method->getPrimaryTemplate();
  unsigned Sum = Method->getMethodQualifiers().hasQualifiers() + IsTemplate;
  Sum += IsTemplate && !Method->isUsed() ? 2 : 0;
  for (const auto [Arg, Parameter] : zip(Args, Method->parameters())) {
    const Cost One =
        conversionCost(Arg, Parameter->getType(), Method->getASTContext());
    Sum += IsTemplate && One >= StandardConversion &&
                   Parameter->getType()
                       .getNonReferenceType()
                       ->getAs<SubstTemplateTypeParmType>()
               ? Impossible
               : One;
  }
  return Sum;
}

} // namespace

bool isKindOf(QualType T, QualType Base) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl(),
                      *Wanted = Base->getAsCXXRecordDecl();
  return Class && Wanted &&
         (declaresSameEntity(Class, Wanted) ||
          (Class->hasDefinition() && Class->isDerivedFrom(Wanted)));
}

SmallVector<const CXXMethodDecl *> methodsNamed(const CXXRecordDecl *Class,
                                                DeclarationName Name) {
  SmallVector<const CXXMethodDecl *> Methods;
  if (!Class || !Class->hasDefinition())
    return Methods;
  const DeclContextLookupResult Found = Class->lookup(Name);
  for (const NamedDecl *D : Found) {
    if (isa<ConstructorUsingShadowDecl>(D))
      continue;
    D = D->getUnderlyingDecl();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
      Methods.push_back(Method);
    else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      for (const FunctionDecl *Instance : Template->specializations())
        Methods.push_back(cast<CXXMethodDecl>(Instance));
  }
  if (Found.empty())
    for (const CXXBaseSpecifier &Base : Class->bases())
      append_range(Methods,
                   methodsNamed(Base.getType()->getAsCXXRecordDecl(), Name));
  return Methods;
}

const CXXMethodDecl *bestOverload(ArrayRef<const CXXMethodDecl *> Candidates,
                                  ArrayRef<ArgumentType> Args) {
  const CXXMethodDecl *Best = nullptr;
  unsigned Least = Impossible;
  bool IsTied = false;
  for (const CXXMethodDecl *Method : Candidates) {
    const unsigned Own = callCost(Method, Args);
    IsTied = Own == Least || (IsTied && Own > Least);
    if (Own < Least)
      std::tie(Best, Least) = std::pair(Method, Own);
  }
  return IsTied && Least >= StandardConversion ? nullptr : Best;
}

} // namespace hiptidy::lower
