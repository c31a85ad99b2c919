#include "tool/driver/Relations.h"
#include "tool/driver/Tokens.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace hiptidy::driver {
namespace {

struct Names {
  /// Functions and variables that other files could use.
  StringSet<> Defined;
  /// The words outside bodies, and those in bodies, initializers and macros.
  StringSet<> Declared, Used;
};

/// Whether the brace after \p Head opens a namespace, a class or the like.
bool opensScope(ArrayRef<Token> Head) {
  const auto Has = [&](ArrayRef<StringRef> Words) {
    return any_of(Head,
                  [&](const Token &T) { return is_contained(Words, T.Text); });
  };
  return Has({"namespace", "class", "struct", "union", "extern"}) &&
         !Has({"(", "="});
}

/// Notes what a declaration defines, given its tokens up to a brace or its end.
void readDeclaration(ArrayRef<Token> Head, bool HasBody, Names &Out) {
  bool IsInitializer = false;
  for (const Token &T : Head) {
    IsInitializer |= T.Text == "=";
    if (T.IsWord)
      (IsInitializer ? Out.Used : Out.Declared).insert(T.Text);
  }
  const auto *End = find_if(Head, [](const Token &T) {
    return is_contained({"(", "=", "["}, T.Text);
  });
  const bool IsFunction = End != Head.end() && End->Text == "(";
  if (Head.empty() ||
      is_contained({"static", "using", "typedef"}, Head.front().Text) ||
      (!HasBody && IsFunction && Head.front().Text != "template") ||
      (!HasBody && !IsInitializer && Head.front().Text == "extern"))
    return;
  // Attributes and macros have parentheses too, so each name before one counts.
  for (const auto &[T, Next] : zip(Head, Head.drop_front()))
    if (T.IsWord && IsFunction &&
        (Next.Text == "(" || (Next.Text == "::" && &Next != &Head.back() &&
                              (&Next)[1].Text == "operator")))
      Out.Defined.insert(T.Text);
  if (!IsFunction && End != Head.begin() && End[-1].IsWord)
    Out.Defined.insert(End[-1].Text);
}

Names readNames(StringRef File) {
  const TokenizedFile Tokens(File);
  Names Out;
  for (const ArrayRef<Token> Directive : Tokens.Directives)
    if (Directive.size() > 2 && Directive.front().Text == "define")
      for (const Token &T : Directive.drop_front(2))
        Out.Used.insert(T.Text);

  unsigned BodyDepth = 0;
  const Token *Begin = Tokens.Code.data();
  for (const Token &T : Tokens.Code) {
    if (BodyDepth) {
      BodyDepth += (T.Text == "{") - (T.Text == "}");
      if (T.IsWord)
        Out.Used.insert(T.Text);
    } else if (const ArrayRef<Token> Head(Begin, &T);
               T.Text == "{" && opensScope(Head)) {
      for (const Token &Word : Head)
        Out.Declared.insert(Word.Text);
    } else if (T.Text == "{" || T.Text == ";") {
      readDeclaration(Head, BodyDepth = T.Text == "{", Out);
    } else if (T.Text != "}") {
      continue;
    }
    Begin = &T + 1;
  }
  return Out;
}

} // namespace

Relations::Relations(ArrayRef<const Unit *> Sources)
    : Relatives(Sources.size()) {
  StringMap<Names> Files;
  StringMap<std::vector<unsigned>> Definers;
  for (const auto [Index, U] : enumerate(Sources)) {
    for (const std::string &File : U->Reach)
      if (!Files.contains(File))
        Files[File] = readNames(File);
    for (const StringRef Name : Files[U->Source].Defined.keys())
      Definers[Name].push_back(Index);
  }
  // Few of a header's words are of interest, and many files include it.
  StringMap<std::vector<StringRef>> Calls;
  for (const auto &[File, Own] : Files)
    copy_if(Own.Used.keys(), std::back_inserter(Calls[File]),
            [&](StringRef Name) { return Definers.contains(Name); });

  const auto HeadersWith = [&](const Unit &U, StringRef Name) {
    SmallVector<StringRef> Headers;
    copy_if(
        drop_begin(U.Reach), std::back_inserter(Headers),
        [&](StringRef File) { return Files[File].Declared.contains(Name); });
    return Headers;
  };
  for (const auto [User, U] : enumerate(Sources)) {
    SetVector<StringRef> Used;
    for (const std::string &File : U->Reach)
      Used.insert(Calls[File].begin(), Calls[File].end());
    for (const StringRef Name : Used) {
      const SmallVector<StringRef> Headers = HeadersWith(*U, Name);
      const Names &Own = Files[U->Source];
      if (Headers.empty() &&
          (!Own.Declared.contains(Name) || Own.Defined.contains(Name)))
        continue;
      for (const unsigned Provider : Definers[Name]) {
        const SmallVector<StringRef> Theirs =
            HeadersWith(*Sources[Provider], Name);
        if (!Headers.empty() && !Theirs.empty() &&
            none_of(Headers,
                    [&](StringRef H) { return is_contained(Theirs, H); }))
          continue;
        Relatives[User].push_back(Provider);
        Relatives[Provider].push_back(User);
      }
    }
  }
}

void Relations::spread(BitVector &Chosen, const BitVector &Eligible,
                       size_t Most) const {
  SmallVector<unsigned> Latest(Chosen.set_bits());
  for (size_t Added = 0; !Latest.empty(); Added += Latest.size()) {
    SetVector<unsigned> Next;
    for (const unsigned Source : Latest)
      for (const unsigned Relative : Relatives[Source])
        if (Eligible[Relative] && !Chosen[Relative])
          Next.insert(Relative);
    if (Added && Added + Next.size() > Most)
      return;
    Latest.assign(Next.begin(), Next.end());
    for (const unsigned Source : Latest)
      Chosen.set(Source);
  }
}

} // namespace hiptidy::driver
