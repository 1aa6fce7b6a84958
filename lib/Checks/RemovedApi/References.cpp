//===- References.cpp - Texture and surface references --------------------===//
//
// A reference becomes an object in a variable of the same name, which kernels
// go on reading, and a binding, which has what the host set:
//
//   __constant__ cudaTextureObject_t image;
//   static texture_binding image_binding(&image, ...);
//
//===----------------------------------------------------------------------===//

#include "../Shared/KnownControl.h"
#include "LateModes.h"
#include "PortHelpers.h"
#include "Ports.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy::removed_api {

/// The `texture<...>` that \p Variable is declared with, through aliases.
static TemplateSpecializationTypeLoc writtenTypeOf(const VarDecl &Variable) {
  TypeLoc Type = coreOf(Variable.getTypeSourceInfo()->getTypeLoc());
  while (const auto Alias = Type.getAs<TypedefTypeLoc>())
    Type = coreOf(Alias.getDecl()->getTypeSourceInfo()->getTypeLoc());
  const auto Instance = Type.getAs<TemplateSpecializationTypeLoc>();
  return Instance && !Instance.getTypePtr()->isTypeAlias()
             ? Instance
             : TemplateSpecializationTypeLoc();
}

static bool isTexture(const VarDecl &Variable) {
  return referenceRowOf(Variable.getType())->Name == "texture";
}

/// Whether another function would be like that of \p Reference, once all
/// references are objects.
static bool hasRivalOverload(const ParmVarDecl &Reference,
                             const Mentions &Found) {
  const auto &Owner = cast<FunctionDecl>(*Reference.getDeclContext());
  const auto TakesOtherReference = [&](const VarDecl *Other) {
    const auto *Overload = dyn_cast<FunctionDecl>(Other->getDeclContext());
    return Overload && Overload->getDeclName() == Owner.getDeclName() &&
           !ASTContext::hasSameUnqualifiedType(Other->getType(),
                                               Reference.getType()) &&
           !declaresSameEntity(&patternOf(*Overload), &patternOf(Owner));
  };
  const auto TakesObject = [&](const NamedDecl *D) {
    const FunctionDecl *Other = D->getAsFunction();
    return Other && Other->getNumParams() == Owner.getNumParams() &&
           Other->getParamDecl(Reference.getFunctionScopeIndex())
               ->getType()
               ->isSpecificBuiltinType(BuiltinType::ULongLong);
  };
  return llvm::any_of(Found.References, TakesOtherReference) ||
         llvm::any_of(Owner.getDeclContext()->getRedeclContext()->lookup(
                          Owner.getDeclName()),
                      TakesObject);
}

namespace {

class ReferencePort {
public:
  explicit ReferencePort(Analyses &Unit)
      : F(Unit.getASTContext(), "use objects",
          {Precondition::Uses, Precondition::Order}),
        Unit(Unit), Code(Unit.get<UserCode>()), Found(Unit.get<Mentions>()) {}

  Fix run();

private:
  void declare(const VarDecl &Variable);
  void port(const ReferenceUse &Use);
  void portFetch(const CallExpr &Call, const VarDecl &Texture);
  void portBind(const CallExpr &Call, const ReferenceUse &Use);
  void useBinding(const ReferenceUse &Use);
  std::string argumentOf(const VarDecl &Variable, unsigned Index);
  std::string texelOf(const VarDecl &Texture);
  void write(CharSourceRange Range, const Twine &Text);

  Fix F;
  Analyses &Unit;
  const UserCode &Code;
  const Mentions &Found;
  /// What each place has to say, which all its expansions must agree on.
  llvm::DenseMap<SourceLocation, std::string> Texts;
  /// The names of the calls that bind or read a reference which they name.
  llvm::DenseSet<SourceLocation> Ported;
  LateModes Modes{F, Unit};
};

} // namespace

void ReferencePort::write(CharSourceRange Range, const Twine &Text) {
  if (F.isRefused())
    return;
  if (Texts.try_emplace(Range.getBegin(), Text.str()).first->second !=
      Text.str())
    F.refuse(Range.getBegin(),
             "this text serves references in different ways; expand its macro");
  else if (F.source().text(Range) != Text.str())
    F.replace(Range, Text);
}

std::string ReferencePort::argumentOf(const VarDecl &Variable, unsigned Index) {
  const TemplateSpecializationTypeLoc Type = writtenTypeOf(Variable);
  if (F.isRefused() || Index >= Type.getNumArgs())
    return "";
  const CharSourceRange Text =
      F.whereWritten(Type.getArgLoc(Index).getSourceRange());
  return F.isRefused() ? "" : F.source().text(Text).str();
}

/// The type of the texels, in words that mean the same anywhere in the file.
std::string ReferencePort::texelOf(const VarDecl &Texture) {
  const std::string Text = argumentOf(Texture, 0);
  if (F.isRefused())
    return "";
  const TemplateArgumentLoc Written = writtenTypeOf(Texture).getArgLoc(0);
  const Type *Texel = Written.getArgument().getAsType().getTypePtr();
  const auto *Alias = dyn_cast<TypedefType>(Texel);
  const NamedDecl *Named = Alias ? Alias->getDecl() : nullptr;
  if (const auto *Record = dyn_cast<RecordType>(Texel))
    Named = Record->getDecl();
  const bool IsGlobal =
      isa<BuiltinType>(Texel) ||
      (Named &&
       Named->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
       Found.Names.lookup(Named->getName()).size() <= isUserCode(*Named));
  const MacroDirective *Macro =
      Unit.getPreprocessor().getLocalMacroDirectiveHistory(
          &Unit.getASTContext().Idents.get(Text));
  if (IsGlobal && !(Macro && Macro->getPrevious()))
    return Text;
  if (!Macro && Named &&
      Named->getDeclContext()->getRedeclContext()->isFileContext())
    return "::" + qualifiedName(*Named);
  F.refuse(Written.getLocation(),
           "each fetch has to name this type; give it a typedef at file scope");
  return "";
}

void ReferencePort::declare(const VarDecl &Variable) {
  const SourceLocation Loc = Variable.getLocation();
  if (!writtenTypeOf(Variable))
    return F.refuse(Loc, "only a reference that is declared as a plain "
                         "'texture<...>' or 'surface<...>' can be ported");
  if (isa<ParmVarDecl>(Variable) &&
      isa<FunctionDecl>(Variable.getDeclContext())) {
    if (hasRivalOverload(cast<ParmVarDecl>(Variable), Found))
      F.refuse(
          Loc,
          "all objects have one type; give these overloads names of their own");
    return;
  }
  if (!Variable.getDeclContext()->getRedeclContext()->isFileContext() ||
      Variable.hasExternalStorage() || Variable.getType().isConstQualified() ||
      Variable.getType()->isReferenceType() ||
      !isa_and_present<CXXConstructExpr>(Variable.getInit()) ||
      Variable.getEndLoc() != Loc)
    return F.refuse(Loc, "only a global that this file defines, without "
                         "'const' or an initialiser, can be ported");
  // The semicolon comes after the last of the variables that share a type.
  const VarDecl *Last = &Variable;
  for (const VarDecl *Other : Found.References)
    if (Other->getTypeSpecStartLoc() == Variable.getTypeSpecStartLoc())
      Last = Other;
  const SourceManager &SM = F.source().getSourceManager();
  const std::optional<Token> End =
      Lexer::findNextToken(Last->getLocation(), SM, Variable.getLangOpts());
  if (Loc.isMacroID() || !End || End->isNot(tok::semi))
    return F.refuse(Loc, "a macro declares it; expand the macro here");

  const std::string Name = Variable.getNameAsString();
  const std::string Mode = argumentOf(Variable, 2);
  // The words in a typedef may mean something else here.
  if (!Mode.empty() && !StringRef(Mode).starts_with("cudaReadMode") &&
      coreOf(Variable.getTypeSourceInfo()->getTypeLoc())
          .getAs<TypedefTypeLoc>())
    F.refuse(
        Loc,
        "its typedef gives the read mode another name; write the type out");
  const std::string Class = Unit.get<PortHelpers>().provide(
      F, isTexture(Variable) ? "texture_binding" : "surface_binding", Loc);
  F.insertBefore(Variable.getTypeSpecStartLoc(), "__constant__ ");
  // A comment at the end of the line stays with the variable.
  SourceLocation Point = End->getEndLoc();
  if (const std::optional<Token> Next =
          Lexer::findNextToken(End->getLocation(), SM, Variable.getLangOpts(),
                               /*IncludeComments=*/true);
      Next && Next->is(tok::comment) &&
      !F.source().startsLine(Next->getLocation()))
    Point = Next->getEndLoc();
  F.insertAt(Point, "\n" + F.source().indentAt(Loc) + "static " + Class + " " +
                        bindingOf(Variable) +
                        (isTexture(Variable)
                             ? "(&" + Name + ", cudaCreateChannelDesc<" +
                                   texelOf(Variable) + ">()" +
                                   (Mode.empty() ? "" : ", " + Mode) + ");"
                             : " = {&" + Name + "};"));
}

/// An object does not know the type of its texels, so each fetch names it.
void ReferencePort::portFetch(const CallExpr &Call, const VarDecl &Texture) {
  const auto &Class =
      cast<ClassTemplateSpecializationDecl>(*classOf(Texture.getType()));
  ASTContext &Context = Unit.getASTContext();
  const auto *Texel = Class.lookup(&Context.Idents.get("__texel"))
                          .find_first<TypedefNameDecl>();
  const bool IsNormalized =
      !Class.getTemplateArgs()[2].getAsIntegral().isZero();
  const Expr &Callee = *Call.getCallee()->IgnoreParenImpCasts();
  const CharSourceRange Name =
      textWith(F, Callee.getExprLoc(), Callee.getExprLoc());
  if (!Texel || F.isRefused())
    return F.refuse(Callee.getExprLoc(), "the type of its texels is not known");
  Ported.insert(Callee.getExprLoc());
  const bool Gathers = F.source().text(Name) == "tex2Dgather";
  const TemplateSpecializationTypeLoc Written = writtenTypeOf(Texture);
  const std::string Type =
      IsNormalized || Gathers
          ? (Gathers ? Call.getType() : Texel->getUnderlyingType())
                .getCanonicalType()
                .getAsString(Context.getPrintingPolicy())
          : texelOf(Texture);
  auto &Builds = Unit.get<OtherBuilds>();
  if (const TemplateArgumentLoc Stored = Written.getArgLoc(0);
      (IsNormalized || Gathers) &&
      (Builds.mayLeaveOut(Stored.getLocation()) ||
       !Builds.settingIn(Stored.getArgument().getAsType()).empty()))
    F.assume("the texels of " + quotedName(Texture) +
             " have the same type in every build");
  if (Written.getNumArgs() > 2)
    if (const StringRef Setting =
            Builds.settingIn(Written.getArgLoc(2).getSourceExpression());
        !Setting.empty())
      F.assume("'" + Setting + "' has the same value in every build");
  write(textWith(F, {Callee.getExprLoc(), Callee.getEndLoc()},
                 Callee.getExprLoc()),
        F.source().text(Name) + "<" + Type + ">");
}

void ReferencePort::useBinding(const ReferenceUse &Use) {
  if (isa<ParmVarDecl>(Use.Name->getDecl()) ||
      isa<UsingShadowDecl>(Use.Name->getFoundDecl()) ||
      (Use.In && Unit.get<DeviceCode>().contains(*Use.In)))
    F.refuse(Use.Name->getLocation(),
             "only host code that names the global itself can be ported");
  // A macro that is given just the name may also quote it.
  if (mayBeQuoted(Use.Name->getLocation(), Use.Consumer->getEndLoc(), Unit))
    F.refuse(Use.Name->getLocation(),
             "this macro also quotes or pastes its argument; expand it here");
  write(F.whereWritten(Use.Name->getLocation()),
        bindingOf(cast<VarDecl>(*Use.Name->getDecl())));
}

/// The call keeps its name, which a macro may have pasted together.
void ReferencePort::portBind(const CallExpr &Call, const ReferenceUse &Use) {
  Ported.insert(Call.getCallee()->getExprLoc());
  useBinding(Use);
  // The helpers take nothing by address.
  for (const auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
    const Expr &Written = *Argument->IgnoreUnlessSpelledInSource(),
               &Bare = bareArgument(Written);
    if (isa<CXXDefaultArgExpr>(Argument) ||
        !Written.getType()->isPointerType() ||
        !(&Bare == Use.Name ||
          isNamed(Written.getType()->getPointeeCXXRecordDecl(),
                  "cudaChannelFormatDesc")))
      continue;
    if (isa<UnaryOperator>(Written) && !Bare.getType()->isPointerType())
      write(F.whereWritten(Written.getBeginLoc()), "");
    else if (&Bare == Use.Name)
      F.refuse(Written.getBeginLoc(), "remove this cast");
    else
      wrapArgument(F, Call, Index, "*(", ")");
  }
}

void ReferencePort::port(const ReferenceUse &Use) {
  const auto &Variable = cast<VarDecl>(*Use.Name->getDecl());
  if (const auto *Mode = dyn_cast_if_present<MemberExpr>(Use.Consumer)) {
    useBinding(Use);
    if (nameOf(Mode->getMemberDecl()) == "normalized")
      write(F.whereWritten(Mode->getMemberLoc()), "normalizedCoords");
    // Only binding reads the format.
    if (nameOf(Mode->getMemberDecl()) != "channelDesc" &&
        !(Use.In && Use.In->isTemplated()) && !onlyReads({Mode, Use.In}, Code))
      Modes.noteWrite(Use);
    return;
  }
  const auto *Call = cast_if_present<CallExpr>(Use.Consumer);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  // In a template, the callee may wait for the types of other arguments.
  if (const auto *Open =
          Call ? dyn_cast<UnresolvedLookupExpr>(Call->getCallee()) : nullptr) {
    const std::string Name = Open->getName().getAsString();
    if (isListed(Name, "surf*") ||
        llvm::any_of(Open->decls(),
                     [](const NamedDecl *D) { return isUserCode(*D); }))
      return;
    if (isListed(Name, "tex1D* tex2D* tex3D* texCubemap*") &&
        Name != "tex2Dgather")
      portFetch(*Call, Variable);
    else if (!Use.In || Code.instantiationsOf(*Use.In).empty())
      F.refuse(
          Use.Name->getLocation(),
          "this call cannot be ported unless its template is instantiated");
    return;
  }
  const std::optional<Removal> Row = removalOf(Callee);
  if (Row && Row->How == Removal::Bind)
    return portBind(*Call, Use);
  if (Row && Row->How == Removal::Fetch)
    portFetch(*Call, Variable);
  else if (!Callee || Row || isKernel(*Callee) ||
           (!isUserCode(*Callee) && !isListed(nameOf(Callee), "surf*")))
    F.refuse(
        Use.Name->getLocation(),
        "this use of the reference cannot be ported; rewrite it for an object");
  // The device goes on using the variable, also where a macro repeats it.
  if (const auto Same = F.source().editableRange(Use.Name->getLocation()))
    write(*Same, F.source().text(*Same));
}

Fix ReferencePort::run() {
  for (const VarDecl *Variable : Found.References)
    declare(*Variable);
  for (const OldName &M : Found.All)
    if (M.Row.How == Removal::Reference && M.Type.getType()->isDependentType())
      F.refuse(M.Range.getBegin(),
               "its type depends on a template's parameter; pass the template "
               "an object and a texel type");
    else if (M.Row.How == Removal::Reference)
      write(F.whereWritten(M.Range), M.Row.Text);
  for (const ReferenceUse &Use : Found.ReferenceUses)
    if (!F.isRefused())
      port(Use);
  for (const OldName &M : Found.All)
    if ((M.Row.How == Removal::Bind || M.Row.How == Removal::Fetch) &&
        !Ported.contains(M.Range.getEnd()))
      F.refuse(M.Range.getBegin(),
               "this call does not name its reference directly");
  F.shown(Precondition::Uses);

  Modes.applyBeforeLaunches();
  for (const VarDecl *Variable : Found.References)
    needNoSkippedUses(F, *Variable, Unit);
  // Binding now waits for the device, and changes what a recorded launch reads.
  if (Code.namesAny(GraphCalls))
    F.assume(
        "no reference is bound while a graph that uses it is recorded or kept");
  if (Code.namesAny(
          "cudaLaunchHostFunc* cuLaunchHostFunc* cudaStreamAddCallback* "
          "cuStreamAddCallback* cuStreamWaitValue* cuStreamBatchMemOp* "
          "cudaWaitExternalSemaphores* cuWaitExternalSemaphores*"))
    F.assume("no stream waits for the host while a reference is bound");
  for (const LaunchSite &Launch : Unit.get<LaunchSites>().all())
    needEnd(F, Launch, Unit);
  F.shown(Precondition::Order);
  return std::move(F);
}

Fix portReferences(Analyses &Unit) { return ReferencePort(Unit).run(); }

} // namespace clang::cutidy::removed_api
