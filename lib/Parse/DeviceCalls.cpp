//===- DeviceCalls.cpp - Functions that lack their __device__ -------------===//

#include "DeviceCalls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy {

static bool isDeviceOnly(const NamedDecl *D) {
  const FunctionDecl *Function = D->getUnderlyingDecl()->getAsFunction();
  return Function && Function->hasAttr<CUDADeviceAttr>() &&
         !Function->hasAttr<CUDAHostAttr>();
}

/// For a template's instance, which may not exist yet, the template stands in.
static const CXXRecordDecl *definitionOf(QualType Type) {
  Type = Type.getNonReferenceType();
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (Record && Record->hasDefinition())
    return Record->getDefinition();
  const auto *Instance = Type->getAs<TemplateSpecializationType>();
  const auto *Template = dyn_cast_if_present<ClassTemplateDecl>(
      Instance ? Instance->getTemplateName().getAsTemplateDecl() : nullptr);
  return Template ? Template->getTemplatedDecl()->getDefinition() : nullptr;
}

/// The namespace or class that \p D names, or that a value \p D has as its
/// type.
static const DeclContext *scopeOf(const NamedDecl *D) {
  D = D->getUnderlyingDecl();
  if (const auto *Template = dyn_cast<ClassTemplateDecl>(D))
    return Template->getTemplatedDecl()->getDefinition();
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(D))
    return Namespace;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
    return definitionOf(Alias->getUnderlyingType());
  if (const auto *Value = dyn_cast<ValueDecl>(D))
    return definitionOf(Value->getType());
  const auto *Record = dyn_cast<CXXRecordDecl>(D);
  return Record ? Record->getDefinition() : nullptr;
}

namespace {

/// Looks through the tokens of a function, and of the macros that it names.
class BodyScanner {
public:
  BodyScanner(const FunctionDecl &Function, Preprocessor &PP)
      : Function(Function), PP(PP) {}

  bool usesDeviceOnlyCode(SourceLocation Body) {
    for (const ParmVarDecl *Parameter : Function.parameters())
      addScope(scopeOf(Parameter));
    Pending.push_back(tokensOfFunction(Body));
    while (!Pending.empty() && !IsHostCode) {
      const SmallVector<Token, 0> Tokens = Pending.pop_back_val();
      scan(Tokens);
    }
    return UsesDevice && !IsHostCode;
  }

private:
  SmallVector<Token, 0> tokensOfFunction(SourceLocation Body) const;
  void scan(ArrayRef<Token> Tokens);
  void scanName(const Token &Before, IdentifierInfo &Name, const Token &After);
  SmallVector<NamedDecl *> lookUp(IdentifierInfo &Name, bool IsMember) const;
  void addScope(const DeclContext *Scope);

  const FunctionDecl &Function;
  Preprocessor &PP;
  SmallVector<SmallVector<Token, 0>> Pending;
  llvm::SmallPtrSet<const IdentifierInfo *, 8> SeenMacros, Locals;
  /// The classes and namespaces named so far, where `.f` and `::f` may lead.
  llvm::SmallSetVector<const DeclContext *, 8> Scopes;
  bool UsesDevice = false;
  bool IsHostCode = false;
};

} // namespace

SmallVector<Token, 0> BodyScanner::tokensOfFunction(SourceLocation Body) const {
  const SourceManager &SM = PP.getSourceManager();
  const auto [File, BodyOffset] = SM.getDecomposedSpellingLoc(Body);
  const auto [NameFile, NameOffset] =
      SM.getDecomposedSpellingLoc(Function.getLocation());
  const StringRef Text = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + (NameFile == File && Body.isFileID() &&
                                    Function.getLocation().isFileID()
                                ? NameOffset
                                : BodyOffset),
            Text.end());

  SmallVector<Token, 0> Tokens;
  Token Next;
  for (int Depth = 0; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    // These two follow the braces of a member initialiser.
    if (Depth <= 0 && !Tokens.empty() && Tokens.back().is(tok::r_brace) &&
        !Next.isOneOf(tok::comma, tok::l_brace) &&
        SM.getFileOffset(Next.getLocation()) > BodyOffset)
      break;
    Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
    Tokens.push_back(Next);
  }
  return Tokens;
}

void BodyScanner::scan(ArrayRef<Token> Tokens) {
  Token Nothing;
  Nothing.startToken();
  for (const auto &[Index, Each] : llvm::enumerate(Tokens)) {
    IsHostCode |= Each.is(tok::lesslessless);
    if (Each.is(tok::identifier))
      scanName(Index ? Tokens[Index - 1] : Nothing, *Each.getIdentifierInfo(),
               Index + 1 < Tokens.size() ? Tokens[Index + 1] : Nothing);
  }
}

void BodyScanner::scanName(const Token &Before, IdentifierInfo &Name,
                           const Token &After) {
  // A host function's device lambda may use anything.
  IsHostCode |= Name.isStr("__device__");
  UsesDevice |= Name.isStr("__shared__");
  if (const MacroInfo *Macro = PP.getMacroInfo(&Name)) {
    if (SeenMacros.insert(&Name).second)
      Pending.emplace_back(Macro->tokens());
    return;
  }

  // Host code likes to call its own variables `blockDim` and `gridDim`.
  if (After.isNot(tok::period) &&
      Before.isOneOf(tok::identifier, tok::amp, tok::kw_auto, tok::kw_int))
    Locals.insert(&Name);
  const bool IsMember = Before.isOneOf(tok::period, tok::arrow);
  if (!IsMember && Locals.contains(&Name))
    return;
  if (!IsMember &&
      llvm::is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"},
                         Name.getName()))
    UsesDevice |= After.is(tok::period);

  const Builtin::Context &Builtins = PP.getBuiltinInfo();
  if (const unsigned ID = Name.getBuiltinID())
    UsesDevice |= Builtins.isTSBuiltin(ID) && !Builtins.isAuxBuiltinID(ID);

  SmallVector<NamedDecl *> Found;
  if (IsMember || Before.is(tok::coloncolon))
    Found = lookUp(Name, /*IsMember=*/true);
  if (!IsMember && Found.empty())
    Found = lookUp(Name, /*IsMember=*/false);
  if (!Found.empty() && After.isOneOf(tok::l_paren, tok::less))
    UsesDevice |= llvm::all_of(Found, isDeviceOnly);
  for (const NamedDecl *D : Found)
    addScope(scopeOf(D));
}

void BodyScanner::addScope(const DeclContext *Scope) {
  if (!Scope || !Scopes.insert(Scope))
    return;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope))
    for (const CXXBaseSpecifier &Base : Class->bases())
      addScope(definitionOf(Base.getType()));
}

SmallVector<NamedDecl *> BodyScanner::lookUp(IdentifierInfo &Name,
                                             bool IsMember) const {
  SmallVector<NamedDecl *> Found;
  if (IsMember)
    for (const DeclContext *Scope : Scopes)
      llvm::append_range(Found, Scope->lookup(&Name));
  for (const DeclContext *Scope = Function.getDeclContext();
       Scope && Found.empty(); Scope = Scope->getParent())
    if (Scope->isRecord() || (!IsMember && Scope->isFileContext()))
      llvm::append_range(Found, Scope->lookup(&Name));
  return Found;
}

void admitDeviceCalls(FunctionDecl &Function, SourceLocation Body, Sema &S) {
  if (Function.hasAttr<CUDAHostAttr>() || Function.hasAttr<CUDADeviceAttr>() ||
      Function.hasAttr<CUDAGlobalAttr>() || Function.isConstexpr() ||
      Function.isMain() ||
      !BodyScanner(Function, S.PP).usesDeviceOnlyCode(Body))
    return;
  SmallVector<FunctionDecl *> Declarations = {&Function};
  for (NamedDecl *D : Function.getDeclContext()->getRedeclContext()->lookup(
           Function.getDeclName()))
    if (FunctionDecl *Earlier = D->getAsFunction();
        Earlier && !Earlier->isDefined() &&
        !Earlier->hasAttr<CUDADeviceAttr>() &&
        !S.IsOverload(&Function, Earlier, /*UseMemberUsingDeclRules=*/false,
                      /*ConsiderCudaAttrs=*/false))
      llvm::append_range(Declarations, Earlier->redecls());
  ASTContext &Context = Function.getASTContext();
  for (FunctionDecl *Each : Declarations) {
    Each->addAttr(CUDAHostAttr::CreateImplicit(Context, Body));
    Each->addAttr(CUDADeviceAttr::CreateImplicit(Context, Body));
  }
}

bool hasAdmittedDeviceCalls(const FunctionDecl &Function) {
  // The implicit attributes that Clang adds itself have no location.
  const auto *Device = Function.getAttr<CUDADeviceAttr>();
  return Device && Device->isImplicit() && Device->getLocation().isValid();
}

} // namespace clang::cutidy
