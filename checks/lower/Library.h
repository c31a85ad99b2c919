// How each part of the standard library is analysed. Wrappers, adaptors, views
// and algorithms are lowered from the library's own bodies. Classes that manage
// memory or threads have models, because their bodies are too intricate to keep
// values exact. All else is unseen code.

#ifndef HIP_TIDY_CHECKS_LOWER_LIBRARY_H
#define HIP_TIDY_CHECKS_LOWER_LIBRARY_H

#include "clang/AST/DeclCXX.h"

namespace hiptidy::lower {

/// Whether this is in namespace std or belongs to its implementation.
bool isInStandardLibrary(const clang::Decl *D);
/// Whether \p T is the standard library's class \p Name.
bool isLibraryClass(clang::QualType T, llvm::StringRef Name);

/// Whether the library's own code for a function or a class is lowered.
bool usesLibraryBody(const clang::NamedDecl *D);

/// The layout that stands in for that of a class.
enum class Model : uint8_t {
  None,
  Array,         ///< Elements, and a size that the type gives.
  Vector,        ///< Elements and a size.
  Deque,         ///< Elements, a size and the index of the first.
  View,          ///< A pointer and a size.
  Iterator,      ///< A pointer into one of those.
  Map,           ///< Entries indexed by their key, and the keys in order.
  MapIterator,   ///< An entry, its map and its place in that order.
  String,        ///< A number that stands for the text.
  UniquePointer, ///< A pointer, and a deleter if that has a state.
  SharedPointer, ///< A pointer and a control block.
  Function,      ///< The callable.
  Future,        ///< The state that a promise or a task shares with futures.
  Thread,
};
Model modelOf(const clang::CXXRecordDecl *Class);
inline Model modelOf(clang::QualType T) {
  return modelOf(T->getAsCXXRecordDecl());
}

/// The types among the template arguments of a class.
llvm::SmallVector<clang::QualType> typeArguments(clang::QualType T);

/// Whether \p T is a pointer, an array, or an iterator that is modelled as one.
bool isPointerLike(clang::QualType T);
/// What such a type points to.
clang::QualType pointeeOf(clang::QualType T);

/// The allocator of a container, if it is the user's.
clang::QualType userAllocator(clang::QualType Container);

/// The member that holds the pointer of a smart pointer. It is empty if the
/// object is nothing but that pointer.
llvm::StringRef pointerMember(clang::QualType SmartPointer);

/// The member that holds an element of a tuple.
std::string tupleMember(uint64_t Index);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_LIBRARY_H
