#include "tool/text/SourceText.h"
#include "checks/hip/LaunchForms.h"
#include "checks/models/ModelSet.h"
#include "tool/support/Limits.h"
#include "tool/text/Tokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace hiptidy::driver {
namespace {

/// The macros that one #if needs for its present branch, and for the next.
struct Condition {
  std::vector<std::string> Wanted;
  std::vector<std::string> Refused;
};

} // namespace

static bool isLaunchName(StringRef Name) {
  if (Name.consume_front("cuda"))
    return hip::findLaunchForm(("hip" + Name).str());
  if (Name.consume_front("cu"))
    return hip::findLaunchForm(("hipModule" + Name).str()) ||
           hip::findLaunchForm(("hipDrv" + Name).str());
  return Name == "<<<" ||
         (Name.starts_with("hip") && hip::findLaunchForm(Name));
}

static bool isRuntimeName(StringRef Name) {
  return (Name.consume_front("hip") || Name.consume_front("cuda") ||
          Name.consume_front("nccl")) &&
         !Name.empty() && isUpper(Name.front());
}

/// Whether the token at \p I starts a call, rather than a declaration.
static bool isCall(ArrayRef<Token> Tokens, size_t I) {
  const StringRef Before = I ? Tokens[I - 1].Text : "";
  if (Tokens[I].Text == "<<<")
    return Before != "operator";
  return I + 1 < Tokens.size() &&
         is_contained({"(", "<"}, Tokens[I + 1].Text) &&
         (!I || !Tokens[I - 1].IsWord ||
          is_contained({"return", "else", "do"}, Before));
}

static bool callsRuntime(ArrayRef<Token> Tokens) {
  for (const auto [I, T] : enumerate(Tokens))
    if ((isRuntimeName(T.Text) || isLaunchName(T.Text)) && isCall(Tokens, I))
      return true;
  // A guard or a stream of a library is named with its namespace.
  for (const auto &[Before, T] :
       zip(Tokens, Tokens.drop_front(!Tokens.empty())))
    if (Before.Text == "::" && models::ModelSet::bundled().usesDevice(T.Text))
      return true;
  return false;
}

static void readCondition(ArrayRef<Token> Tokens, bool Negated, Condition &C) {
  for (const Token &T : Tokens) {
    if (T.Text == "!") {
      Negated = true;
    } else if (T.IsWord && T.Text != "defined") {
      (Negated ? C.Refused : C.Wanted).push_back(T.Text.str());
      Negated = false;
    }
  }
}

static void readInclude(ArrayRef<Token> Tokens, ArrayRef<Condition> Around,
                        Outline &Out) {
  const StringRef Written(Tokens.front().Text.begin(),
                          Tokens.back().Text.end() -
                              Tokens.front().Text.begin());
  if (!Written.starts_with("<") && !Written.starts_with("\""))
    return;
  Include &New = Out.Includes.emplace_back();
  New.Angled = Written.starts_with("<");
  New.Name = Written.drop_front().split(New.Angled ? '>' : '"').first;
  for (const Condition &C : Around)
    append_range(New.Switches, C.Wanted);
}

/// Whether one #ifndef, whose macro is defined at once, holds all of a file.
static bool hasIncludeGuard(const TokenizedFile &Tokens) {
  const ArrayRef<std::vector<Token>> All = Tokens.Directives;
  if (All.size() < 3 || any_of(All, std::mem_fn(&std::vector<Token>::empty)) ||
      All[0].size() != 2 || All[0][0].Text != "ifndef" || All[1].size() < 2 ||
      All[1][0].Text != "define" || All[1][1].Text != All[0][1].Text)
    return false;
  int Depth = 0;
  for (const std::vector<Token> &Directive : All.drop_back()) {
    const StringRef Name = Directive.front().Text;
    Depth += Name.starts_with("if") - (Name == "endif");
    if (Depth < 1 + Name.starts_with("el"))
      return false;
  }
  return Tokens.Code.empty() || (Tokens.Code.front().Line > All[1][0].Line &&
                                 Tokens.Code.back().Line < All.back()[0].Line);
}

static void readPreamble(const TokenizedFile &Tokens, Outline &Out) {
  ArrayRef<std::vector<Token>> Rest = Tokens.Directives;
  Out.IsGuarded = hasIncludeGuard(Tokens);
  if (Out.IsGuarded) {
    Out.Guard = Rest.front().back().Text;
    Rest = Rest.drop_front(2).drop_back();
  }
  const bool DefinesGuard = Out.IsGuarded;
  for (const ArrayRef<Token> Directive : Rest) {
    if (Directive.size() < 2 ||
        (!Tokens.Code.empty() && Tokens.Code.front().Line < Directive[0].Line))
      return;
    const StringRef Operand = Directive[1].Text;
    if (Directive[0].Text == "pragma" && Operand == "once")
      Out.IsGuarded = true;
    else if (Directive[0].Text == "include" &&
             (Operand.starts_with("<") || Operand.starts_with("\"")))
      ++Out.LeadingIncludes;
    else
      return;
  }
  Out.HasOnlyIncludes = Tokens.Code.empty() && !DefinesGuard;
}

static Outline readOutline(StringRef File) {
  const TokenizedFile Tokens(File);
  Outline Out;
  Out.CallsRuntime = callsRuntime(Tokens.Code);
  Out.Size = Tokens.text().size();
  Out.Hash = xxh3_64bits(Tokens.text());
  readPreamble(Tokens, Out);
  std::vector<Condition> Open;
  for (const ArrayRef<Token> Directive : Tokens.Directives) {
    if (Directive.empty())
      continue;
    const StringRef Name = Directive.front().Text;
    const ArrayRef<Token> Rest = Directive.drop_front();
    if (Name.starts_with("if") || Name.starts_with("elif"))
      for (const Token &T : Rest)
        Out.Tested.insert(T.Text);
    if (Name.starts_with("if")) {
      readCondition(Rest, Name == "ifndef", Open.emplace_back());
      Out.NestsTooDeeply = Open.size() > limits::ConditionDepth;
      if (Out.NestsTooDeeply)
        break;
    } else if (Name.starts_with("el") && !Open.empty()) {
      Open.back().Wanted = Open.back().Refused;
      readCondition(Rest, Name == "elifndef", Open.back());
    } else if (Name == "endif" && !Open.empty()) {
      Open.pop_back();
    } else if (Name == "include" && !Rest.empty()) {
      readInclude(Rest, Open, Out);
    } else if (Name == "define" && !Rest.empty()) {
      std::vector<std::string> &Uses = Out.Macros[Rest.front().Text];
      for (const Token &T : Rest.drop_front())
        if (T.IsWord || T.Text == "<<<")
          Uses.push_back(T.Text.str());
      Out.CallsRuntime |= callsRuntime(Rest.drop_front());
    }
  }
  return Out;
}

const Outline &SourceTexts::outline(StringRef File) {
  const auto [Entry, IsNew] = Outlines.try_emplace(File);
  if (IsNew)
    Entry->second = readOutline(File);
  return Entry->second;
}

StringSet<> SourceTexts::launchMacros() const {
  StringSet<> Found;
  const auto Launches = [&](StringRef Name) {
    return isLaunchName(Name) || Found.contains(Name);
  };
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const auto &File : Outlines)
      for (const auto &Macro : File.second.Macros)
        if (!Launches(Macro.first()) && any_of(Macro.second, Launches))
          Grew = Found.insert(Macro.first()).second;
  return Found;
}

std::vector<LaunchSite> findLaunchSites(StringRef File,
                                        const StringSet<> &LaunchMacros) {
  const TokenizedFile Tokens(File);
  std::vector<LaunchSite> Sites;
  for (const ArrayRef<Token> Statement : splitStatements(Tokens.Code)) {
    const auto At = [&](size_t I) {
      return Location{File.str(), Statement[I].Line, Statement[I].Column};
    };
    size_t Begin = 0;
    for (size_t I = 0; I < Statement.size(); ++I) {
      const StringRef Text = Statement[I].Text;
      if (!LaunchMacros.contains(Text) &&
          !(isLaunchName(Text) && isCall(Statement, I)))
        continue;
      size_t End = I;
      while (Text == "<<<" && End + 1 < Statement.size() &&
             Statement[End].Text != ">>>")
        ++End;
      if (End + 1 < Statement.size() &&
          is_contained({"(", "<"}, Statement[End + 1].Text))
        End = closingParenthesis(Statement, End);
      Sites.push_back({At(Begin), At(I), At(End)});
      I = End;
      Begin = End + 1;
    }
  }
  return Sites;
}

bool callsRuntimeOn(const Location &Line) {
  const TokenizedFile Tokens(Line.File);
  return callsRuntime(
      ArrayRef(Tokens.Code)
          .drop_while([&](const Token &T) { return T.Line < Line.Line; })
          .take_while([&](const Token &T) { return T.Line == Line.Line; }));
}

std::vector<std::string> statementsAt(StringRef File,
                                      ArrayRef<Location> Places) {
  const TokenizedFile Tokens(File);
  const std::vector<ArrayRef<Token>> Statements = splitStatements(Tokens.Code);
  std::vector<std::string> Texts;
  for (const Location &Place : Places) {
    const auto Found = partition_point(Statements, [&](ArrayRef<Token> S) {
      return std::tie(S.back().Line, S.back().Column) <
             std::tie(Place.Line, Place.Column);
    });
    std::string &Text = Texts.emplace_back();
    if (Found != Statements.end())
      for (const Token &T : *Found)
        Text += T.Text;
  }
  return Texts;
}

} // namespace hiptidy::driver
