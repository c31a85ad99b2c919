#include "checks/lower/Library.h"
#include "checks/lower/Recognise.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

bool isInStandardLibrary(const Decl *D) {
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(C))
      if (Namespace->isStdNamespace() || identifier(Namespace) == "__gnu_cxx")
        return true;
  return false;
}

bool isLibraryClass(QualType T, StringRef Name) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && identifier(Class) == Name && isInStandardLibrary(Class);
}

/// Algorithms that reorder a range take more steps than their result is worth.
static bool reorders(StringRef Name) {
  return Name.contains("sort") || Name.contains("permutation") ||
         is_contained({"nth_element", "rotate", "shuffle", "random_shuffle",
                       "inplace_merge", "stable_partition", "sample"},
                      Name);
}

bool usesLibraryBody(const NamedDecl *D) {
  static const StringSet<> Headers = {
      // Standard headers. libc++ has their parts in folders of the same names.
      "algorithm", "any", "array", "atomic", "bit", "bitset", "chrono",
      "compare", "concepts", "expected", "functional", "initializer_list",
      "iterator", "limits", "memory_resource", "numeric", "optional", "queue",
      "ranges", "stack", "system_error", "tuple", "type_traits", "utility",
      "variant",
      // libstdc++'s parts of them.
      "algorithmfwd", "aligned_buffer", "atomic_base", "cpp_type_traits",
      "enable_special_members", "invoke", "iterator_concepts", "max_size_type",
      "move", "predefined_ops", "range_access", "ranges_algo",
      "ranges_algobase", "ranges_base", "ranges_cmp", "ranges_util", "refwrap",
      "stl_algo", "stl_algobase", "stl_construct", "stl_function", "stl_heap",
      "stl_iterator", "stl_iterator_base_funcs", "stl_iterator_base_types",
      "stl_numeric", "stl_pair", "stl_queue", "stl_stack", "uses_allocator"};
  const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext());
  if (reorders(identifier(Class ? Class : D)) || modelOf(Class) > Model::Array)
    return false;
  if (identifier(D) == "make_unique")
    return true;
  const SourceManager &SM = D->getASTContext().getSourceManager();
  const StringRef Path = SM.getFilename(SM.getFileLoc(D->getLocation()));
  StringRef Folder = sys::path::filename(sys::path::parent_path(Path));
  return Headers.contains(Folder.consume_front("__") ? Folder
                                                     : sys::path::stem(Path));
}

Model modelOf(const CXXRecordDecl *Class) {
  if (!Class || !isInStandardLibrary(Class))
    return Model::None;
  using enum Model;
  static const StringMap<Model> Models = {
      {"array", Array},
      {"vector", Vector},
      {"deque", Deque},
      {"list", Deque},
      {"forward_list", Deque},
      {"span", View},
      {"initializer_list", View},
      {"__normal_iterator", Iterator},
      {"__wrap_iter", Iterator},
      {"_Deque_iterator", Iterator},
      {"_List_iterator", Iterator},
      {"_List_const_iterator", Iterator},
      {"_Fwd_list_iterator", Iterator},
      {"_Fwd_list_const_iterator", Iterator},
      {"map", Map},
      {"multimap", Map},
      {"unordered_map", Map},
      {"unordered_multimap", Map},
      {"set", Map},
      {"multiset", Map},
      {"unordered_set", Map},
      {"unordered_multiset", Map},
      {"_Rb_tree_iterator", MapIterator},
      {"_Rb_tree_const_iterator", MapIterator},
      {"_Node_iterator", MapIterator},
      {"_Node_const_iterator", MapIterator},
      {"_Node_iterator_base", MapIterator},
      {"basic_string", String},
      {"basic_string_view", String},
      {"unique_ptr", UniquePointer},
      {"shared_ptr", SharedPointer},
      {"__shared_ptr", SharedPointer},
      {"__shared_ptr_access", SharedPointer},
      {"weak_ptr", SharedPointer},
      {"__weak_ptr", SharedPointer},
      {"function", Function},
      {"move_only_function", Function},
      {"promise", Future},
      {"packaged_task", Future},
      {"future", Future},
      {"shared_future", Future},
      {"__basic_future", Future},
      {"thread", Thread},
      {"jthread", Thread},
  };
  const Model Found = Models.lookup(identifier(Class));
  // The elements of a vector<bool> are bits, which have no address.
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  if (Found == Vector &&
      (!Instance ||
       Instance->getTemplateArgs()[0].getAsType()->isBooleanType()))
    return None;
  return Found;
}

SmallVector<QualType> typeArguments(QualType T) {
  SmallVector<QualType> Types;
  const auto *Instance = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      T->getAsCXXRecordDecl());
  if (!Instance)
    return Types;
  for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
    for (const TemplateArgument &Single :
         Argument.getKind() == TemplateArgument::Pack ? Argument.pack_elements()
                                                      : ArrayRef(Argument))
      if (Single.getKind() == TemplateArgument::Type)
        Types.push_back(Single.getAsType());
  return Types;
}

bool isPointerLike(QualType T) {
  return T->isPointerType() || T->isArrayType() ||
         modelOf(T) == Model::Iterator;
}

QualType pointeeOf(QualType T) {
  if (modelOf(T) != Model::Iterator)
    return QualType(T->getPointeeOrArrayElementType(), 0);
  const QualType First = typeArguments(T).front();
  return isLibraryClass(T, "__normal_iterator") ||
                 isLibraryClass(T, "__wrap_iter")
             ? First->getPointeeType()
             : First;
}

QualType userAllocator(QualType Container) {
  if (modelOf(Container) != Model::Vector)
    return {};
  const QualType Allocator = typeArguments(Container).back();
  const CXXRecordDecl *Class = Allocator->getAsCXXRecordDecl();
  return Class && !isInStandardLibrary(Class) ? Allocator : QualType();
}

StringRef pointerMember(QualType SmartPointer) {
  if (modelOf(SmartPointer) == Model::UniquePointer) {
    const QualType Deleter = typeArguments(SmartPointer).back();
    const CXXRecordDecl *Class = Deleter->getAsCXXRecordDecl();
    if (isLibraryClass(Deleter, "default_delete") ||
        (Class && Class->hasDefinition() && Class->isEmpty()))
      return "";
  }
  return "_Pointer";
}

std::string tupleMember(uint64_t Index) {
  return ("_Element" + Twine(Index)).str();
}

} // namespace hiptidy::lower
