#include "tool/lsp/Server.h"
#include "tool/lsp/Scheduler.h"
#include "tool/project/Invocation.h"
#include "tool/support/Files.h"
#include "llvm/Support/LSP/Transport.h"

using namespace llvm;

namespace hiptidy::editor {
namespace {

/// Standard input. Rounds are run while it waits, so that the server needs no
/// second thread, with which it could not fork.
class WaitingInput final : public lsp::JSONTransportInput {
public:
  explicit WaitingInput(Scheduler &Work) : Work(Work) {
    // A message in the stream's buffer would go unnoticed by poll.
    setvbuf(stdin, nullptr, _IONBF, 0);
  }

  bool hasError() const override { return Stream.hasError(); }
  bool isEndOfInput() const override { return Stream.isEndOfInput(); }
  LogicalResult readDelimitedMessage(std::string &) override {
    return failure();
  }
  LogicalResult readStandardMessage(std::string &Json) override {
    Work.runUntilReadable(fileno(stdin));
    return Stream.readStandardMessage(Json);
  }

private:
  Scheduler &Work;
  lsp::JSONTransportInputOverFile Stream{stdin};
};

/// The parameters of a code action request, without the client's diagnostics.
struct ActionRequest {
  lsp::TextDocumentIdentifier Document;
  lsp::Range Selection;
};

bool fromJSON(const json::Value &Value, ActionRequest &Out, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("textDocument", Out.Document) &&
         Map.map("range", Out.Selection);
}

std::string pathOf(const lsp::URIForFile &Uri) {
  return driver::canonicalPath(Uri.file());
}

class Server {
public:
  explicit Server(const ServerOptions &Options);
  Error run();

private:
  using Reply = lsp::Callback<json::Value>;

  void initialize(const lsp::NoParams &, Reply Answer);
  void shutDown(const lsp::NoParams &, Reply Answer);
  void open(const lsp::DidOpenTextDocumentParams &Params);
  void change(const lsp::DidChangeTextDocumentParams &Params);
  void close(const lsp::DidCloseTextDocumentParams &Params);
  void refresh(const lsp::NoParams &) { Work.refresh(); }
  void hover(const lsp::TextDocumentPositionParams &Params, Reply Answer);
  void listActions(const ActionRequest &Params, Reply Answer);
  void publish(const Buffer &B, json::Value Diagnostics);

  Scheduler Work;
  lsp::JSONTransport Transport{std::make_unique<WaitingInput>(Work), outs()};
  lsp::MessageHandler Handler{Transport};
  bool IsShutDown = false;
};

} // namespace

Server::Server(const ServerOptions &Options)
    : Work(Options, [this](const Buffer &B, json::Value Diagnostics) {
        publish(B, std::move(Diagnostics));
      }) {
  Handler.method("initialize", this, &Server::initialize);
  Handler.method("shutdown", this, &Server::shutDown);
  Handler.notification("textDocument/didOpen", this, &Server::open);
  Handler.notification("textDocument/didChange", this, &Server::change);
  Handler.notification("textDocument/didClose", this, &Server::close);
  Handler.notification("textDocument/didSave", this, &Server::refresh);
  Handler.notification("workspace/didChangeWatchedFiles", this,
                       &Server::refresh);
  Handler.method("textDocument/hover", this, &Server::hover);
  Handler.method("textDocument/codeAction", this, &Server::listActions);
}

void Server::initialize(const lsp::NoParams &, Reply Answer) {
  const json::Object Sync{{"openClose", true},
                          {"change", int(lsp::TextDocumentSyncKind::Full)},
                          {"save", true}};
  Answer(json::Object{
      {"serverInfo",
       json::Object{{"name", "hip-tidy"}, {"version", HIP_TIDY_VERSION}}},
      {"capabilities", json::Object{{"textDocumentSync", json::Object(Sync)},
                                    {"hoverProvider", true},
                                    {"codeActionProvider", true}}}});
}

void Server::shutDown(const lsp::NoParams &, Reply Answer) {
  Work.stop();
  IsShutDown = true;
  Answer(json::Value(nullptr));
}

void Server::open(const lsp::DidOpenTextDocumentParams &Params) {
  const lsp::TextDocumentItem &Item = Params.textDocument;
  Work.update(pathOf(Item.uri),
              {Item.uri.uri().str(), Item.text, Item.version});
}

void Server::change(const lsp::DidChangeTextDocumentParams &Params) {
  const lsp::VersionedTextDocumentIdentifier &Item = Params.textDocument;
  // Each change holds the whole text, as initialize() asks.
  if (!Params.contentChanges.empty())
    Work.update(pathOf(Item.uri),
                {Item.uri.uri().str(), Params.contentChanges.back().text,
                 Item.version});
}

void Server::close(const lsp::DidCloseTextDocumentParams &Params) {
  Work.close(pathOf(Params.textDocument.uri));
}

void Server::hover(const lsp::TextDocumentPositionParams &Params,
                   Reply Answer) {
  Work.hover(pathOf(Params.textDocument.uri), Params.position.line + 1,
             std::move(Answer));
}

void Server::listActions(const ActionRequest &Params, Reply Answer) {
  json::Array Offered;
  for (json::Value &Action : Work.actions(pathOf(Params.Document.uri))) {
    const json::Value &About =
        Action.getAsObject()->getArray("diagnostics")->front();
    const int Line = cantFail(lsp::MessageHandler::parse<lsp::Range>(
                                  *About.getAsObject()->get("range"), "", ""))
                         .start.line;
    if (Params.Selection.start.line <= Line &&
        Line <= Params.Selection.end.line)
      Offered.push_back(std::move(Action));
  }
  Answer(std::move(Offered));
}

void Server::publish(const Buffer &B, json::Value Diagnostics) {
  Transport.notify("textDocument/publishDiagnostics",
                   json::Object{{"uri", B.Uri},
                                {"version", B.Version},
                                {"diagnostics", std::move(Diagnostics)}});
}

Error Server::run() {
  consumeError(Transport.run(Handler));
  if (!IsShutDown)
    return createStringError("the client left without asking for a shutdown");
  return Error::success();
}

Error serve(const ServerOptions &Options) {
  // These are worked out once here, and not in every round.
  std::ignore = driver::standardDirectories();
  std::ignore = driver::thisBuild();
  return Server(Options).run();
}

} // namespace hiptidy::editor
