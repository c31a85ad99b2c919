// Decides which round runs when, and cancels those that an edit makes stale.
//
// An edited file is first analysed alone, which is quick. After a pause it is
// analysed with the rest of its project, and then so is every other open file.

#ifndef HIP_TIDY_TOOL_LSP_SCHEDULER_H
#define HIP_TIDY_TOOL_LSP_SCHEDULER_H

#include "tool/lsp/Round.h"
#include "tool/support/Background.h"
#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <deque>

namespace hiptidy::editor {

class Scheduler {
public:
  /// Is given a buffer and its diagnostics.
  using Publisher =
      llvm::unique_function<void(const Buffer &, llvm::json::Value)>;
  using Reply = llvm::unique_function<void(llvm::Expected<llvm::json::Value>)>;

  Scheduler(const ServerOptions &Options, Publisher Publish)
      : Options(Options), Publish(std::move(Publish)) {}

  /// Opens \p File, or replaces its text.
  void update(const std::string &File, Buffer New);
  void close(const std::string &File);
  /// Analyses every open file again, since the disk has changed.
  void refresh();
  /// Ends all work, and forgets all files.
  void stop();

  void hover(const std::string &File, unsigned Line, Reply Answer);
  /// The code actions for the file's present text.
  llvm::json::Array actions(const std::string &File) const;

  /// Starts and collects rounds until \p Descriptor can be read.
  void runUntilReadable(int Descriptor);

private:
  using Clock = std::chrono::steady_clock;

  struct Step {
    std::string File;
    bool WholeProject;
    bool Prepare = false;

    bool operator==(const Step &) const = default;
  };
  struct Results {
    /// The diagnostics of the last round on the file alone, if that is current.
    std::optional<llvm::json::Value> Alone;
    /// Whether the project changed those when they were last compared. If so
    /// they are not shown, since they would come and go with every edit.
    bool DependsOnProject = false;
    llvm::json::Array Actions;
  };

  void cancel();
  void cancelHover();
  void start();
  void finish();

  const ServerOptions &Options;
  Publisher Publish;
  Buffers Open;
  std::map<std::string, Results> Known;
  /// The first step is the running one, if one runs.
  std::deque<Step> Queue;
  Clock::time_point LastChange;
  std::optional<driver::BackgroundTask> Running, Hovering;
  Reply AnswerHover;
};

} // namespace hiptidy::editor

#endif // HIP_TIDY_TOOL_LSP_SCHEDULER_H
