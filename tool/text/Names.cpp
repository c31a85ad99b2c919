#include "tool/text/Names.h"
#include "tool/text/Tokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::driver {

/// Whether \p Word can name something that the user declares.
static bool isName(StringRef Word) {
  return isIdentifier(Word) && Word != "size_t";
}

/// A declaration without its attributes, template arguments, parameters and
/// initializers. Each pair of parentheses leaves its '(', and each initializer
/// its '='.
static SmallVector<StringRef> simplifyDeclaration(ArrayRef<Token> Head) {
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
static bool opensScope(ArrayRef<Token> Head) {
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
static void readDeclaration(ArrayRef<Token> Head, bool HasBody, Names &Out) {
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

} // namespace hiptidy::driver
