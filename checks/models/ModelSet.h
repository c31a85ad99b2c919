// The models that are in force: the user's, and then the bundled ones.

#ifndef HIP_TIDY_CHECKS_MODELS_MODELSET_H
#define HIP_TIDY_CHECKS_MODELS_MODELSET_H

#include "checks/models/Model.h"
#include "checks/models/Signature.h"
#include <deque>

namespace hiptidy::models {

/// The key of .clang-tidy that lists the user's model files.
inline constexpr llvm::StringLiteral ModelsKey = "hip-tidy.Models";

/// A model that may apply to a function, and the name by which it was found.
struct Candidate {
  const FunctionModel *Model;
  const Pattern *Matched;
};

class ModelSet {
public:
  /// Has the bundled models.
  ModelSet();
  ModelSet(const ModelSet &) = delete;
  static const ModelSet &bundled();

  /// Adds a file, which takes precedence over those before it.
  llvm::Error add(llvm::StringRef Path, llvm::StringRef Text);

  /// In the order in which they are tried.
  llvm::SmallVector<Candidate> candidates(const FunctionName &Name) const;
  /// The model of the first of these classes that has one, and its name.
  std::pair<const TypeModel *, const Pattern *>
  type(llvm::ArrayRef<std::string> Classes) const;
  MemberType memberType(const std::string &Name) const;
  llvm::ArrayRef<Effect> definition(const std::string &Name) const;

  /// Whether \p Word is the last part of the name of a guard, or of a function
  /// that selects a device or gives a stream.
  bool usesDevice(llvm::StringRef Word) const;

  /// The text of the user's files, for a cache's key.
  llvm::StringRef userText() const { return UserText; }
  /// A message for each name in the user's files that is not in \p Matched.
  std::vector<std::string>
  describeUnmatched(llvm::ArrayRef<std::string> Matched) const;

private:
  bool usesDevice(const FunctionModel &Model) const;
  void findDeviceWords(const ModelFile &File);
  llvm::ArrayRef<FunctionModel> role(const std::string &Name) const;

  std::deque<ModelFile> Own;
  /// The later ones take precedence.
  std::vector<const ModelFile *> Files;
  std::vector<llvm::GlobPattern> DeviceWords;
  std::string UserText;
};

/// The files that a value of ModelsKey names for the sources in \p Directory. A
/// relative path starts from the nearest .clang-tidy that has such a file.
std::vector<std::string> findModelFiles(llvm::StringRef List,
                                        llvm::StringRef Directory);

} // namespace hiptidy::models

#endif // HIP_TIDY_CHECKS_MODELS_MODELSET_H
