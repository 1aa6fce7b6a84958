//===- Notation.h - Expands the code in the algorithm table ---------------===//

#ifndef CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_NOTATION_H
#define CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_NOTATION_H

#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Snippet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy::vectorized_copy {

/// The text of an expression.
struct Term {
  /// How it is applied to arguments, if it is a functor.
  enum class Style {
    Call,
    /// Through `invoke`, as a pointer to a member must be.
    Invoke,
    /// An absent projection.
    Identity,
    /// `Text` is a binary operator.
    Operator,
    /// `Text` follows the argument, as ".x" and "->norm()" do.
    Member,
  };

  std::string Text;
  /// The tightest place where it needs no parentheses.
  Binding Fits = Binding::Postfix;
  Style Applied = Style::Call;
  /// Its opposite, where there is a plainer one than `!`.
  std::string Negation = "";

  std::string at(Binding Place) const {
    return Place <= Fits ? Text : "(" + Text + ")";
  }
};

/// What a call's types allow. The defaults are right for any type.
struct Liberties {
  /// The iterators are pointers.
  bool Pointers = false;
  /// The elements and values are of built-in types.
  bool BuiltinValues = false;
  /// The accumulator is handed to the operation as an lvalue.
  bool CopiesSum = true;
};

/// Spells the names of libcu++, and remembers the headers that they need.
class Libcudacxx {
public:
  explicit Libcudacxx(std::string Namespace)
      : Namespace(std::move(Namespace)) {}

  std::string name(StringRef Name, StringRef Header);

  /// Forgets the names that did not end up in \p Code.
  void forgetUnusedIn(StringRef Code);

  auto headers() const { return llvm::make_second_range(Headers); }

private:
  std::string Namespace;
  /// Each name that was handed out, and its header.
  SmallVector<std::pair<std::string, StringRef>> Headers;
};

/// Turns the notation of Algorithms.h into C++.
class Notation {
public:
  /// Local variables take their names from \p Names.
  Notation(Liberties Allowed, FreshNames &Names, Libcudacxx &Library)
      : Allowed(Allowed), Names(Names), Library(Library) {}

  /// Gives `$Name` its meaning.
  void bind(StringRef Name, Term Value) { Values[Name] = std::move(Value); }
  /// Gives `@Name` its meaning.
  void bindElement(StringRef Name, Term Value) {
    Elements[Name] = std::move(Value);
  }

  Term valueOf(StringRef Name);
  Term expression(StringRef Code);
  Snippet statements(StringRef Code);

private:
  Snippet block(ArrayRef<StringRef> Lines);
  Term consumePlaceholder(StringRef &Code);
  Term call(StringRef Name, ArrayRef<Term> Args);
  Term apply(const Term &Functor, ArrayRef<Term> Args);
  Term move(const Term &Value);
  Term fold(const Term &Value);
  Term swap(const Term &A, const Term &B);

  Liberties Allowed;
  FreshNames &Names;
  Libcudacxx &Library;
  llvm::StringMap<Term> Values;
  llvm::StringMap<Term> Elements;
};

} // namespace clang::cutidy::vectorized_copy

#endif // CUTIDY_LIB_CHECKS_VECTORIZEDCOPY_NOTATION_H
