#include "tool/project/SymbolGraph.h"
#include "tool/text/Tokens.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hiptidy::driver {
namespace {

struct Names {
  /// Functions and variables that other files could use.
  StringSet<> Defined;
  /// The words outside bodies, and those in bodies, initializers and macros.
  StringSet<> Declared, Used;
};

/// Whether a token of a declaration can be the name of something of a user's.
bool isName(StringRef Word) {
  return !Word.empty() && (isAlpha(Word.front()) || Word.front() == '_') &&
         !is_contained({"auto", "bool", "char", "const", "constexpr",
                        "decltype", "double", "float", "inline", "int", "long",
                        "noexcept", "operator", "short", "size_t", "unsigned",
                        "void"},
                       Word);
}

/// A declaration without its attributes, template arguments, parameters and
/// initializers. Each pair of parentheses leaves its '(', and each initializer
/// its '='.
SmallVector<StringRef> simplifyDeclaration(ArrayRef<Token> Head) {
  SmallVector<StringRef> Kept;
  bool InInitializer = false;
  for (unsigned Nesting = 0, Angles = 0; const Token &T : Head) {
    const StringRef Text = T.Text, Before = Kept.empty() ? "" : Kept.back();
    if (Nesting || Text == "(" || Text == "[") {
      const bool IsOutermost = !Nesting && !Angles && !InInitializer;
      Nesting += (Text == "(" || Text == "[") - (Text == ")" || Text == "]");
      if (!IsOutermost || Text != "(")
        continue;
      const StringRef First = &T == &Head.back() ? "" : (&T)[1].Text;
      if (is_contained({"__attribute__", "__declspec", "alignas"}, Before))
        Kept.pop_back();
      // Parentheses that begin with a number are an initializer.
      else
        Kept.push_back(!First.empty() && isDigit(First.front()) ? "=" : "(");
    } else if (InInitializer) {
      InInitializer = Text != ",";
    } else if (Before != "operator" && (Angles || Text == "<")) {
      if (Text == "<")
        ++Angles;
      else if (Text.starts_with(">"))
        Angles -= std::min<size_t>(Angles, Text.count('>'));
    } else {
      InInitializer = Text == "=" && Before != "operator";
      Kept.push_back(Text);
    }
  }
  return Kept;
}

/// Whether the brace after \p Head opens a namespace, a class or the like.
bool opensScope(ArrayRef<Token> Head) {
  const SmallVector<StringRef> Shape = simplifyDeclaration(Head);
  // A macro before it may have arguments.
  const auto *Key = find_if(Shape, [](StringRef Word) {
    return is_contained({"namespace", "class", "struct", "union", "extern"},
                        Word);
  });
  return Key != Shape.end() &&
         std::none_of(Key, Shape.end(), [](StringRef Word) {
           return Word == "(" || Word == "=";
         });
}

/// Notes what a declaration defines, given its tokens up to a brace or its end.
void readDeclaration(ArrayRef<Token> Head, bool HasBody, Names &Out) {
  bool IsInitializer = false;
  for (const Token &T : Head) {
    // A constructor's initializers may call functions too.
    IsInitializer |= T.Text == "=" || (T.Text == ":" && &T != Head.begin() &&
                                       (&T)[-1].Text == ")");
    if (T.IsWord)
      (IsInitializer ? Out.Used : Out.Declared).insert(T.Text);
  }
  const SmallVector<StringRef> Shape = simplifyDeclaration(Head);
  const auto Has = [&](StringRef Word) { return is_contained(Shape, Word); };
  if (Has("static") || Has("using") || Has("typedef") || Has("friend"))
    return;
  if (!HasBody && !Has("=") &&
      (Has("extern") || (Has("(") && !Has("template"))))
    return;
  // A use of an operator does not name it, so its operand types stand for it.
  if (Has("operator"))
    for (const auto &[T, Next] : zip(Head, Head.drop_front()))
      if (isName(T.Text) && Next.Text != "<" && T.Text != "std")
        Out.Defined.insert(T.Text);
  // A pointer to a function has its name in parentheses.
  for (const auto &[T, Next] : zip(Head, Head.drop_front()))
    if (!HasBody && T.IsWord && Next.Text == ")" && &Next != &Head.back() &&
        (&Next)[1].Text == "(")
      Out.Defined.insert(T.Text);
  // Macros have parentheses too, so each name before one counts.
  for (const auto [Index, Word] : enumerate(Shape)) {
    const StringRef Next = Index + 1 < Shape.size() ? Shape[Index + 1] : "";
    if (Word == ":")
      break;
    if (isName(Word) &&
        (is_contained({"(", "=", ","}, Next) || (Next.empty() && !Has("("))))
      Out.Defined.insert(Word);
  }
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
    } else if (T.Text != "}" &&
               (T.Text != ":" || Head.size() != 1)) { // As in "public:".
      continue;
    }
    Begin = &T + 1;
  }
  return Out;
}

/// Whether a file that is included is a piece of a source, and no header.
bool holdsDefinitions(StringRef File) {
  const StringRef Extension = sys::path::extension(File);
  return !Extension.contains('h') || Extension == ".hip";
}

} // namespace

SymbolGraph::SymbolGraph(ArrayRef<const Unit *> Sources)
    : Neighbours(Sources.size()) {
  StringMap<Names> Files;
  StringMap<std::vector<unsigned>> Definers;
  for (const auto [Index, U] : enumerate(Sources)) {
    for (const std::string &File : U->ReachableFiles)
      if (!Files.contains(File))
        Files[File] = readNames(File);
    for (const std::string &File : U->ReachableFiles)
      if (File == U->Source || holdsDefinitions(File))
        for (const StringRef Name : Files[File].Defined.keys())
          Definers[Name].push_back(Index);
  }
  // Each file's names are filtered once, since many sources include a header.
  StringMap<std::vector<StringRef>> Calls;
  // No structured binding: in LLVM 19 it copies, and the keys would dangle.
  for (const auto &File : Files)
    copy_if(File.second.Used.keys(), std::back_inserter(Calls[File.first()]),
            [&](StringRef Name) { return Definers.contains(Name); });

  const auto HeadersWith = [&](const Unit &U, StringRef Name) {
    SmallVector<StringRef> Headers;
    copy_if(
        drop_begin(U.ReachableFiles), std::back_inserter(Headers),
        [&](StringRef File) { return Files[File].Declared.contains(Name); });
    return Headers;
  };
  for (const auto [User, U] : enumerate(Sources)) {
    SetVector<StringRef> Used;
    for (const std::string &File : U->ReachableFiles)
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
        Neighbours[User].push_back(Provider);
        Neighbours[Provider].push_back(User);
      }
    }
  }
}

void SymbolGraph::addNeighbours(BitVector &Chosen, const BitVector &Eligible,
                                size_t Most) const {
  SmallVector<unsigned> Latest(Chosen.set_bits());
  for (size_t Added = 0; !Latest.empty(); Added += Latest.size()) {
    SetVector<unsigned> Next;
    for (const unsigned Source : Latest)
      for (const unsigned Neighbour : Neighbours[Source])
        if (Eligible[Neighbour] && !Chosen[Neighbour])
          Next.insert(Neighbour);
    if (Added && Added + Next.size() > Most)
      return;
    Latest.assign(Next.begin(), Next.end());
    for (const unsigned Source : Latest)
      Chosen.set(Source);
  }
}

std::map<StringRef, std::vector<unsigned>>
findPrivateHeaders(ArrayRef<const Unit *> Sources) {
  constexpr size_t Few = 8;
  std::map<StringRef, std::vector<unsigned>> Includers;
  for (const auto [Index, U] : enumerate(Sources))
    for (const StringRef Header : drop_begin(U->ReachableFiles))
      Includers[Header].push_back(Index);
  std::erase_if(Includers, [&](const auto &Entry) {
    return Entry.second.size() > Few || any_of(Entry.second, [&](unsigned I) {
             return sys::path::parent_path(Sources[I]->Source) !=
                    sys::path::parent_path(Entry.first);
           });
  });
  return Includers;
}

} // namespace hiptidy::driver
