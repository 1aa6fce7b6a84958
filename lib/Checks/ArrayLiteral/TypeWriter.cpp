//===- TypeWriter.cpp - Writing the fixed-size type of a container --------===//

#include "TypeWriter.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::array_literal {
namespace {

/// Where each of the user's aliases is named. Both are keyed by location, which
/// instantiations share.
class AliasUses : DynamicRecursiveASTVisitor {
public:
  explicit AliasUses(Analyses &Unit) {
    ShouldVisitTemplateInstantiations = true;
    for (Decl *D : Unit.get<UserCode>().topLevelDecls())
      TraverseDecl(D);
  }

  ArrayRef<SourceLocation> of(const TypedefNameDecl &Alias) {
    return Uses[Alias.getLocation()];
  }

private:
  bool VisitTypedefTypeLoc(TypedefTypeLoc TL) override {
    Uses[TL.getDecl()->getLocation()].push_back(TL.getNameLoc());
    return true;
  }

  bool VisitUsingDecl(UsingDecl *Using) override {
    for (const UsingShadowDecl *Shadow : Using->shadows())
      Uses[Shadow->getTargetDecl()->getLocation()].push_back(
          Using->getLocation());
    return true;
  }

  llvm::DenseMap<SourceLocation, SmallVector<SourceLocation>> Uses;
};

} // namespace

std::string printType(QualType T, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  return TypeName::getFullyQualifiedName(T, Context, Policy);
}

static const DeclContext &scopeOf(const Decl &Owner) {
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  return Function ? *Function : *Owner.getDeclContext();
}

/// The definition of the alias that \p Written names, if it is the user's.
static TypeLoc aliasedBy(TypeLoc Written) {
  const auto Use = Written.getAs<TypedefTypeLoc>();
  if (!Use || !isUserCode(*Use.getDecl()))
    return {};
  return Use.getDecl()->getTypeSourceInfo()->getTypeLoc();
}

/// The argument of \p Written that gives the container its \p Element.
static TypeLoc argumentOf(TypeLoc Written, QualType Element) {
  const auto Template = Written.getAs<TemplateSpecializationTypeLoc>();
  if (!Template || Template.getNumArgs() == 0 ||
      Template.getArgLoc(0).getArgument().getKind() != TemplateArgument::Type)
    return {};
  const TypeLoc First = Template.getArgLoc(0).getTypeSourceInfo()->getTypeLoc();
  const bool IsElement =
      isHostContainer(
          Template.getTypePtr()->getTemplateName().getAsTemplateDecl()) ||
      First.getType().getCanonicalType() == Element.getCanonicalType();
  return IsElement ? First : TypeLoc();
}

TypeWriter::TypeWriter(Fix &F, Analyses &Unit, const GroupSizes &Sizes,
                       ArrayRef<Spelling> Spellings, bool AsTuple)
    : F(F), Unit(Unit), Sizes(Sizes), AsTuple(AsTuple) {
  for (auto [Written, Type, Owner] : Spellings)
    while (Written && rankOf(Type)) {
      if (const auto Use = Written.getAs<TypedefTypeLoc>()) {
        Covered.insert(Use.getNameLoc());
        if (!canRewriteAlias(Use, Type))
          break;
        Written = aliasedBy(Use);
      } else {
        Type = elementOf(Type);
        Written = argumentOf(Written, Type);
      }
    }
}

bool TypeWriter::canRewriteAlias(TypedefTypeLoc Use, QualType Type) const {
  const TypedefNameDecl &Alias = *Use.getDecl();
  const TypeLoc Definition = aliasedBy(Use);
  if (!Definition || !Definition.getAs<TemplateSpecializationTypeLoc>() ||
      Unit.get<Exposure>().isSharedText(Alias.getLocation()))
    return false;
  for (; rankOf(Type); Type = elementOf(Type))
    if (!Sizes.of(Type).Capacity.spell(scopeOf(Alias), Alias.getLocation(),
                                       Unit))
      return false;
  return true;
}

void TypeWriter::rewrite(const Spelling &S) {
  const std::string Text = text(S);
  if (F.source().text(S.Written.getSourceRange()) == Text)
    return;
  F.replace(F.whereWritten(S.Written.getSourceRange()), Text);
  needAllExpansions(F, F.whereWritten(S.Written.getSourceRange()).getBegin(),
                    Unit);
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(S.Owner))
    needAllUses(F, *Alias, Unit);
}

std::string TypeWriter::text(const Spelling &S) {
  if (const auto Use = S.Written.getAs<TypedefTypeLoc>();
      Use && canRewriteAlias(Use, S.Type) &&
      llvm::all_of(Unit.get<AliasUses>().of(*Use.getDecl()),
                   [&](SourceLocation Loc) { return Covered.contains(Loc); })) {
    rewrite({aliasedBy(Use), S.Type, Use.getDecl()});
    return F.text(Use.getSourceRange());
  }
  return text(S.Written, S);
}

std::string TypeWriter::sizeText(QualType Type, const Decl &Owner,
                                 SourceLocation Loc) {
  const std::optional<std::string> Text =
      Sizes.of(Type).Capacity.spell(scopeOf(Owner), Loc, Unit);
  if (!Text)
    F.refuse(Loc,
             "the size depends on a template argument or on the build, and "
             "cannot be written here; use a 'cuda::std::array' of that size");
  return Text.value_or("");
}

/// The text of \p Argument, if it means the same in the place of \p At.
std::optional<StringRef> TypeWriter::argumentText(TypeLoc Argument,
                                                  const Spelling &At) const {
  const SourceText &Source = F.source();
  if (Source.fileRange(At.Written.getSourceRange()))
    return Source.text(Argument.getSourceRange());
  // In a macro's body, an argument of the macro is written as its parameter.
  const SourceManager &SM = Source.getSourceManager();
  SourceLocation Begin = Argument.getBeginLoc(), End = Argument.getEndLoc();
  SM.isMacroArgExpansion(Begin, &Begin);
  SM.isMacroArgExpansion(End, &End);
  const auto InMacro = Source.macroBodyRange({Begin, End});
  return InMacro ? std::optional(Source.text(*InMacro)) : std::nullopt;
}

/// \p Written, which may be null, is what the type of \p At stands for.
std::string TypeWriter::text(TypeLoc Written, const Spelling &At) {
  const SourceLocation Loc = At.Written.getBeginLoc();
  const GroupSizes::Level &Level = Sizes.of(At.Type);
  const std::string Element = elementText(Written, At);
  if (AsTuple)
    return deviceName(F, Loc, "tuple", "cuda/std/tuple", Unit) + "<" +
           llvm::join(SmallVector<StringRef>(Level.Capacity.value(), Element),
                      ", ") +
           ">";
  const std::string Name = Level.Varies ? "inplace_vector" : "array";
  return deviceName(F, Loc, Name, "cuda/std/" + Name, Unit) + "<" + Element +
         ", " + sizeText(At.Type, *At.Owner, Loc) + ">";
}

std::string TypeWriter::elementText(TypeLoc Written, const Spelling &At) {
  const DeclContext &Scope = scopeOf(*At.Owner);
  // The names in an alias mean the same in the scopes inside its own.
  bool MayDepend = isInstantiated(Scope) || Scope.isDependentContext();
  while (TypeLoc Definition = Written ? aliasedBy(Written) : TypeLoc()) {
    const DeclContext &Home =
        *Written.castAs<TypedefTypeLoc>().getDecl()->getDeclContext();
    MayDepend &= isInstantiated(Home) || Home.isDependentContext();
    Written = Home.Encloses(&Scope) ? coreOf(Definition) : TypeLoc();
  }

  const QualType Element = elementOf(At.Type);
  const TypeLoc Argument = Written ? argumentOf(Written, Element) : TypeLoc();
  if (rankOf(Element)) {
    if (Argument && Written == At.Written)
      return text({Argument, Element, At.Owner});
    if (Argument || !MayDepend)
      return text(Argument, {At.Written, Element, At.Owner});
  } else if (const std::optional<StringRef> Text =
                 Argument ? argumentText(Argument, At) : std::nullopt;
             Text && !Argument.getType().hasLocalQualifiers() &&
             !Argument.getType()->isPointerType()) {
    return Text->str();
  } else if (!MayDepend) {
    return printType(Element, Unit.getASTContext());
  } else if (!At.Written.getAs<DeducedTemplateSpecializationTypeLoc>()) {
    return "typename " + F.text(At.Written.getSourceRange()) + "::value_type";
  }
  F.refuse(At.Written.getBeginLoc(),
           "the type of the elements depends on a template argument; write it "
           "out in the container's type");
  return "";
}

} // namespace clang::cutidy::array_literal
