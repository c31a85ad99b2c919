#include "tool/lsp/Scheduler.h"
#include "tool/lsp/Diagnostics.h"
#include "llvm/Support/FormatVariadic.h"
#include <poll.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace hiptidy::editor {

/// How long the text must be left alone before a round starts. Editors already
/// send keystrokes in batches, and a cancelled round costs little.
static constexpr std::chrono::milliseconds FilePause = 10ms,
                                           ProjectPause = 300ms;

static Expected<json::Value> resultOf(driver::BackgroundTask &Task) {
  Expected<std::string> Text = Task.result();
  if (!Text)
    return Text.takeError();
  return json::parse(*Text);
}

void Scheduler::cancelHover() {
  if (!Hovering)
    return;
  Hovering.reset();
  AnswerHover(json::Value(nullptr));
}

void Scheduler::cancel() {
  Running.reset();
  cancelHover();
  LastChange = Clock::now();
}

void Scheduler::refresh() {
  cancel();
  for (const std::string &File : make_first_range(Open))
    if (const Step Whole{File, /*WholeProject=*/true};
        !is_contained(Queue, Whole))
      Queue.push_back(Whole);
}

void Scheduler::update(const std::string &File, Buffer New) {
  const bool Prepare = Open.insert_or_assign(File, std::move(New)).second ||
                       is_contained(Queue, Step{File, false, true});
  // A fix can reach into any file, so an edit outdates the actions of all.
  for (Results &R : make_second_range(Known))
    R.Actions.clear();
  Known[File].Alone.reset();
  erase_if(Queue, [&](const Step &S) { return S.File == File; });
  Queue.push_front({File, /*WholeProject=*/false, Prepare});
  Queue.insert(find_if(Queue, std::mem_fn(&Step::WholeProject)),
               {File, /*WholeProject=*/true});
  refresh();
}

void Scheduler::close(const std::string &File) {
  const auto Closed = Open.extract(File);
  if (!Closed)
    return;
  Known.erase(File);
  erase_if(Queue, [&](const Step &S) { return S.File == File; });
  Publish(Closed.mapped(), json::Array());
  refresh();
}

void Scheduler::stop() {
  cancel();
  Queue.clear();
  Open.clear();
  Known.clear();
}

void Scheduler::hover(const std::string &File, unsigned Line, Reply Answer) {
  if (!Open.contains(File))
    return Answer(json::Value(nullptr));
  cancelHover();
  AnswerHover = std::move(Answer);
  const Round R{Options, Open, File,
                Options.Inputs.WholeProject || Known[File].DependsOnProject};
  Hovering.emplace([&] { return formatv("{0}", R.explain(Line)).str(); });
}

json::Array Scheduler::actions(const std::string &File) const {
  const auto Found = Known.find(File);
  return Found == Known.end() ? json::Array() : Found->second.Actions;
}

void Scheduler::start() {
  const Step &Next = Queue.front();
  const Round R{Options, Open, Next.File, Next.WholeProject};
  Running.emplace(
      [&] { return formatv("{0}", R.diagnose(Next.Prepare)).str(); });
}

void Scheduler::finish() {
  const Step Done = std::move(Queue.front());
  Queue.pop_front();
  Expected<json::Value> Result = resultOf(*Running);
  Running.reset();
  json::Value Said = Result ? std::move(*Result)
                            : describeFailure(toString(Result.takeError()));
  json::Object &Parts = *Said.getAsObject();
  json::Value &Diagnostics = Parts["diagnostics"];

  Results &R = Known[Done.File];
  if (!Done.WholeProject) {
    R.Alone = Diagnostics;
    if (R.DependsOnProject)
      return;
  } else if (R.Alone) {
    R.DependsOnProject = *R.Alone != Diagnostics;
    R.Alone.reset();
  }
  R.Actions = std::move(*Parts.getArray("actions"));
  Publish(Open[Done.File], std::move(Diagnostics));
}

void Scheduler::runUntilReadable(int Descriptor) {
  while (true) {
    int Timeout = -1;
    if (!Running && !Queue.empty()) {
      const auto Left = std::chrono::ceil<std::chrono::milliseconds>(
          LastChange + (Queue.front().WholeProject ? ProjectPause : FilePause) -
          Clock::now());
      Timeout = std::max<int>(Left.count(), 0);
    }
    pollfd Sources[] = {{Descriptor, POLLIN, 0},
                        {Running ? Running->descriptor() : -1, POLLIN, 0},
                        {Hovering ? Hovering->descriptor() : -1, POLLIN, 0}};
    const auto &[Client, Analysis, Hover] = Sources;
    // A task that could not be started has its result, an error, at once.
    const bool HasFailed =
        (Running && Analysis.fd < 0) || (Hovering && Hover.fd < 0);
    const int Ready =
        poll(Sources, std::size(Sources), HasFailed ? 0 : Timeout);
    // The client comes first, since its message may make a result stale.
    if (Client.revents)
      return;
    if (Hovering && (Hover.revents || Hover.fd < 0)) {
      AnswerHover(resultOf(*Hovering));
      Hovering.reset();
    } else if (Running && (Analysis.revents || Analysis.fd < 0)) {
      finish();
    } else if (!Ready && Timeout >= 0) {
      start();
    }
  }
}

} // namespace hiptidy::editor
