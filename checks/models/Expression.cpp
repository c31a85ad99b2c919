#include "checks/models/Expression.h"
#include "checks/hip/Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::models {
namespace {

struct Builtin {
  StringRef Name;
  Expression::Kind K;
  size_t Fewest, Most;
};

constexpr Builtin Builtins[] = {
    {"device", Expression::Device, 1, 1},
    {"stream", Expression::Stream, 1, 1},
    {"current_device", Expression::CurrentDevice, 0, 0},
    {"current_stream", Expression::CurrentStream, 0, 1},
    {"memory", Expression::Memory, 2, 3},
    {"is_new", Expression::IsNew, 1, 1},
    {"address", Expression::Address, 1, 1},
    {"if", Expression::If, 3, 3},
    {"unknown", Expression::Unknown, 0, 0},
    {"new", Expression::New, 0, 0},
    {"accessor", Expression::Accessor, 0, 0}};

/// Each with its precedence. One that begins another comes after it.
constexpr std::pair<StringLiteral, int> Operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3}, {"<", 3},
    {">", 3},  {"=", 0},  {"+", 4},  {"-", 4},  {"*", 5},  {"/", 5}};

class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text) {}

  Expected<Expression> run() {
    Expression Whole = binary(0);
    if (!Rest.trim().empty())
      expected("an operator");
    if (!Problem.empty())
      return createStringError(Problem);
    return Whole;
  }

private:
  void fail(const Twine &Message) {
    if (Problem.empty())
      Problem = Message.str();
    Rest = "";
  }
  void expected(const Twine &What) {
    fail("expected " + What +
         (Rest.trim().empty() ? " at the end"
                              : " before '" + Rest.trim().str() + "'"));
  }
  bool take(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }
  void require(StringRef Token) {
    if (!take(Token))
      expected("'" + Token + "'");
  }
  std::string word(StringRef Also = "") {
    Rest = Rest.ltrim();
    const StringRef Word = Rest.take_while(
        [&](char C) { return isAlnum(C) || C == '_' || Also.contains(C); });
    if (Word.empty())
      expected("a name");
    Rest = Rest.substr(Word.size());
    return Word.str();
  }

  Expression argument() {
    if (take("<")) {
      Expression E{.K = Expression::ArgumentOfType, .Name = word(":")};
      require(">");
      return E;
    }
    Expression E{.K = Expression::ArgumentNamed, .Name = word()};
    if (to_integer(E.Name, E.Value, 10))
      E.K = Expression::ArgumentAt;
    return E;
  }

  Expression call(StringRef Name) {
    const Builtin *Called =
        find_if(Builtins, [&](const Builtin &B) { return B.Name == Name; });
    if (Called == std::end(Builtins)) {
      auto Names = map_to_vector(Builtins, std::mem_fn(&Builtin::Name));
      Names.append({"this", "result"});
      fail("unknown name '" + Name + "'" +
           (Rest.starts_with("(")
                ? didYouMean(nearestName(Name, Names))
                : "; a parameter is written as $" + Name.str()));
      return {};
    }
    Expression E{Called->K};
    require("(");
    bool NeedsComma = E.K == Expression::CurrentStream;
    if (NeedsComma)
      E.Name = word();
    while (Problem.empty() && !take(")")) {
      if (std::exchange(NeedsComma, true))
        require(",");
      E.Operands.push_back(binary(1));
    }
    if (E.Operands.size() < Called->Fewest || E.Operands.size() > Called->Most)
      fail("wrong number of arguments for '" + Name + "'");
    return E;
  }

  Expression primary() {
    if (take("$"))
      return argument();
    if (take("(")) {
      Expression Inner = binary(1);
      require(")");
      return Inner;
    }
    if (int64_t Value = 0; !Rest.consumeInteger(10, Value))
      return {Expression::Number, Value};
    const std::string Name = word();
    if (Name == "this" || Name == "result")
      return {Name == "this" ? Expression::This : Expression::Result};
    return call(Name);
  }

  Expression postfix() {
    for (Expression E = primary();;) {
      if (take(".")) {
        std::string Name = word();
        if (take("()"))
          Name += "()";
        E = {Expression::Member, 0, Name, {E}};
      } else if (take("[")) {
        E = {Expression::Element, 0, "", {E, binary(1)}};
        require("]");
      } else {
        return E;
      }
    }
  }

  Expression binary(int Lowest) {
    for (Expression Left = postfix();;) {
      const auto *Next = find_if(Operators, [&](const auto &Op) {
        return Rest.ltrim().starts_with(Op.first);
      });
      if (Next == std::end(Operators) || Next->second < Lowest)
        return Left;
      take(Next->first);
      Left = {Expression::Binary,
              0,
              Next->first.str(),
              {Left, binary(Next->second + 1)}};
    }
  }

  StringRef Rest;
  std::string Problem;
};

} // namespace

Expected<Expression> Expression::parse(StringRef Text) {
  return Parser(Text).run();
}

} // namespace hiptidy::models
