#include "tool/text/Conditions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {

Expected<Variant> Variant::parse(StringRef Text) {
  static const Regex Form("^(![A-Za-z_][A-Za-z0-9_]*|"
                          "[A-Za-z_][A-Za-z0-9_]*(=.*)?)$");
  Variant Result{Text.str()};
  for (StringRef Item : split(Text, ',')) {
    Item = Item.trim();
    if (!Form.match(Item))
      return createStringError("'" + Item + "' in the configuration '" + Text +
                               "' is not NAME, NAME=VALUE or !NAME");
    const StringRef Flag = Item.consume_front("!") ? "-U" : "-D";
    Result.Flags.push_back((Flag + Item).str());
  }
  return Result;
}

static void addMacros(ArrayRef<Token> Condition,
                      std::vector<std::string> &Macros) {
  for (size_t I = 0; I < Condition.size(); ++I) {
    const StringRef Text = Condition[I].Text;
    if (Text.starts_with("__has_"))
      I = closingParenthesis(Condition, I);
    else if (Condition[I].IsWord &&
             !is_contained({"defined", "true", "false", "and", "or", "not"},
                           Text))
      Macros.push_back(Text.str());
  }
}

std::vector<std::string> macrosDeciding(const TokenizedFile &File,
                                        unsigned Line, unsigned FromLine) {
  struct Branch {
    unsigned Line = 0;
    /// The macros in its condition and in those of the earlier branches.
    std::vector<std::string> Macros;
  };
  std::vector<Branch> Open;
  for (const ArrayRef<Token> Directive : File.Directives) {
    if (Directive.empty())
      continue;
    const Token &Name = Directive.front();
    if (Name.Line > Line)
      break;
    const bool Opens = Name.Text.starts_with("if");
    if (Opens)
      Open.emplace_back();
    if (Open.empty())
      continue;
    if (Opens || Name.Text.starts_with("el")) {
      Open.back().Line = Name.Line;
      addMacros(Directive.drop_front(), Open.back().Macros);
    } else if (Name.Text == "endif") {
      Open.pop_back();
    }
  }
  std::vector<std::string> Macros;
  for (const Branch &B : Open)
    if (B.Line >= FromLine)
      append_range(Macros, B.Macros);
  return Macros;
}

} // namespace hiptidy::driver
