#include "tool/frontend/Instantiation.h"
#include "checks/lower/Lower.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace hiptidy::driver {

void instantiate(Sema &S, const NamedDecl *Wanted) {
  if (const auto *Class = dyn_cast<TypeDecl>(Wanted)) {
    S.isCompleteType(Class->getLocation(), S.Context.getTypeDeclType(Class));
    return;
  }
  const auto *D = cast<FunctionDecl>(Wanted);
  auto *Function = const_cast<FunctionDecl *>(D);
  if (D->isDefined() || D->isTemplated())
    return;
  if (D->isDefaulted())
    S.MarkFunctionReferenced(D->getLocation(), Function);
  else if (D->isImplicitlyInstantiable())
    S.InstantiateFunctionDefinition(D->getLocation(), Function,
                                    /*Recursive=*/false,
                                    /*DefinitionRequired=*/false,
                                    /*AtEndOfTU=*/true);
}

/// Whether a function that the library defines may be what instantiates one of
/// the user's: it has been given a generic lambda to call.
static bool callsGenericLambda(const FunctionDecl *D) {
  const TemplateArgumentList *Arguments = D->getTemplateSpecializationArgs();
  return Arguments && any_of(Arguments->asArray(), [](const auto &Argument) {
           const CXXRecordDecl *Class =
               Argument.getKind() == TemplateArgument::Type
                   ? Argument.getAsType()
                         .getNonReferenceType()
                         ->getAsCXXRecordDecl()
                   : nullptr;
           return Class && Class->isGenericLambda();
         });
}

void instantiateHostCode(Sema &S) {
  // Ending the file has closed its scope, in which builtins are declared.
  S.TUScope = S.getCurScope();
  // Clang sees each round as top level, so the depth limit is enforced here.
  const unsigned Deepest = S.getLangOpts().InstantiationDepth;
  for (unsigned Depth = 0;
       S.DefineUsedVTables() || !S.PendingInstantiations.empty(); ++Depth)
    for (const auto &[D, Use] : std::exchange(S.PendingInstantiations, {})) {
      if (Depth > Deepest) {
        S.Diag(Use, diag::err_template_recursion_depth_exceeded)
            << Deepest << SourceRange(Use);
        return;
      }
      if (auto *Variable = dyn_cast<VarDecl>(D))
        S.InstantiateVariableDefinition(Use, Variable);
      else if (const auto *Function = cast<FunctionDecl>(D);
               lower::isOwnHostCode(Function) || callsGenericLambda(Function))
        instantiate(S, Function);
    }
}

} // namespace hiptidy::driver
