// A map that is copied in constant time, and compared with an earlier copy in
// time proportional to what changed. llvm::ImmutableMap cannot do the second,
// which every join of two states needs.

#ifndef HIP_TIDY_CHECKS_DOMAIN_PERSISTENTMAP_H
#define HIP_TIDY_CHECKS_DOMAIN_PERSISTENTMAP_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace hiptidy::domain {

/// A digital search tree: the bits of a key, lowest first, lead to its node.
template <typename T> class PersistentMap {
public:
  const T *lookup(uint32_t Key) const {
    uint32_t Route = Key;
    for (const Node *N = Root; N; N = N->Children[Route & 1], Route >>= 1)
      if (N->Key == Key)
        return &N->Mapped;
    return nullptr;
  }

  void set(llvm::BumpPtrAllocator &Arena, uint32_t Key, const T &Mapped) {
    uint32_t Route = Key;
    const Node **Link = &Root;
    for (; *Link && (*Link)->Key != Key; Route >>= 1) {
      Node *Copy = new (Arena) Node(**Link);
      *Link = Copy;
      Link = &Copy->Children[Route & 1];
    }
    const Node *Old = *Link;
    *Link = new (Arena) Node{
        Mapped,
        Key,
        {Old ? Old->Children[0] : nullptr, Old ? Old->Children[1] : nullptr}};
  }

  /// Sorted keys that include every one on which the two maps differ.
  llvm::SmallVector<uint32_t, 16>
  changedKeys(const PersistentMap &Other) const {
    llvm::SmallVector<uint32_t, 16> Keys;
    collect(Root, Other.Root, Keys);
    llvm::sort(Keys);
    Keys.erase(llvm::unique(Keys), Keys.end());
    return Keys;
  }

private:
  struct Node {
    T Mapped;
    uint32_t Key;
    const Node *Children[2];
  };

  static void collect(const Node *A, const Node *B,
                      llvm::SmallVectorImpl<uint32_t> &Keys) {
    if (A == B)
      return;
    for (const Node *N : {A, B})
      if (N)
        Keys.push_back(N->Key);
    for (const int Side : {0, 1})
      collect(A ? A->Children[Side] : nullptr, B ? B->Children[Side] : nullptr,
              Keys);
  }

  const Node *Root = nullptr;
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_PERSISTENTMAP_H
