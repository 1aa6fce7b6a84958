//===- Differences.cpp - Where a successor may do something else ----------===//

#include "Differences.h"
#include "PortHelpers.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy::removed_api {

namespace {
/// The identifiers in the user's files, compiled or not.
struct UserWords {
  explicit UserWords(Analyses &Unit) {
    const SourceManager &SM = Unit.getASTContext().getSourceManager();
    for (const FileID File : Unit.get<UserText>().Files)
      for (const Token &Word : Unit.get<UserCode>()
                                   .directives(SM.getLocForStartOfFile(File))
                                   .identifiers())
        All.insert(Word.getRawIdentifier());
  }

  llvm::DenseSet<StringRef> All;
};
} // namespace

bool mentionsAny(StringRef Words, Analyses &Unit) {
  return llvm::any_of(llvm::split(Words, ' '), [&](StringRef Word) {
    return Unit.get<UserWords>().All.contains(Word);
  });
}

/// Whether \p Class has call operators of its own, none of them a template, and
/// \p Test holds for each.
static bool allOperators(const CXXRecordDecl *Class,
                         llvm::function_ref<bool(const CXXMethodDecl &)> Test) {
  if (!Class || !Class->hasDefinition())
    return false;
  const DeclContextLookupResult All = Class->getDefinition()->lookup(
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  return !All.empty() && llvm::all_of(All, [&](const NamedDecl *D) {
    return isa<CXXMethodDecl>(D) && Test(*cast<CXXMethodDecl>(D));
  });
}

/// Whether the predicate \p Class takes just the types that its base declares.
static bool takesDeclaredTypes(const CXXRecordDecl *Class) {
  if (Class && !isUserCode(*Class))
    return true;
  return allOperators(Class, [&](const CXXMethodDecl &Operator) {
    const auto *Base = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
        Class->getNumBases() == 1 ? classOf(Class->bases_begin()->getType())
                                  : nullptr);
    return removalOf(Base) &&
           llvm::all_of(
               llvm::zip(Operator.parameters(),
                         Base->getTemplateArgs().asArray()),
               [](const auto &Pair) {
                 return ASTContext::hasSameUnqualifiedType(
                     std::get<0>(Pair)->getType().getNonReferenceType(),
                     std::get<1>(Pair).getAsType().getNonReferenceType());
               });
  });
}

static QualType templateArgument(const OldName &M, unsigned Index) {
  const auto Written = M.Type.castAs<TemplateSpecializationTypeLoc>();
  return Index < Written.getNumArgs()
             ? Written.getArgLoc(Index).getArgument().getAsType()
             : QualType();
}

/// Whether the functor with the base \p M returns what that declares, and no
/// class that derives from it has an operator of its own.
static bool returnsDeclaredType(const OldName &M, Analyses &Unit) {
  const QualType Declared =
      templateArgument(M, M.Row.Name == "thrust::unary_function" ? 1 : 2);
  return !Declared.isNull() &&
         allOperators(M.Derived,
                      [&](const CXXMethodDecl &Operator) {
                        return ASTContext::hasSameUnqualifiedType(
                            Operator.getReturnType(), Declared);
                      }) &&
         llvm::none_of(
             Unit.get<UserCode>().functions(), [&](const FunctionDecl *Each) {
               return Each->getOverloadedOperator() == OO_Call &&
                      cast<CXXMethodDecl>(Each)->getParent()->isDerivedFrom(
                          M.Derived);
             });
}

static bool callsAny(Analyses &Unit,
                     llvm::function_ref<bool(const FunctionDecl &)> Test) {
  return llvm::any_of(Unit.get<UserCode>().referenced(), [&](const Decl *D) {
    return isa<FunctionDecl>(D) && Test(*cast<FunctionDecl>(D));
  });
}

static bool isOperatorOf(const FunctionDecl &Callee, const OldName &M) {
  const std::optional<Removal> Row =
      removalOf(dyn_cast<NamedDecl>(Callee.getParent()));
  return Callee.getOverloadedOperator() == OO_Call && Row &&
         Row->Name == M.Row.Name;
}

/// Whether Thrust lets the device work on the iterator \p Class, which may be
/// null.
static bool suitsDevice(const CXXRecordDecl *Class) {
  if (nameOf(Class) == "normal_iterator")
    return suitsDevice(classOf(cast<ClassTemplateSpecializationDecl>(Class)
                                   ->getTemplateArgs()[0]
                                   .getAsType()));
  return removalOf(Class) ||
         (Class && outermostNamespace(*Class) == "thrust" &&
          isListed(nameOf(Class),
                   "device_ptr counting_iterator constant_iterator"));
}

namespace {
struct Difference {
  StringRef Names, Assumption;
  bool (*MayShow)(const OldName &, Analyses &);
};
} // namespace

static constexpr Difference Differences[] = {
    // Thrust no longer converts to a functor's typedefs.
    {"thrust::unary_function thrust::binary_function",
     "no iterator or scan converted a functor's result to its 'result_type'",
     [](const OldName &M, Analyses &Unit) {
       return mentionsAny("make_transform_iterator transform_iterator "
                          "make_transform_output_iterator "
                          "transform_inclusive_scan transform_exclusive_scan",
                          Unit) &&
              !returnsDeclaredType(M, Unit);
     }},
    {"thrust::binary_function",
     "no scan took the type of its sums from a functor's 'result_type'",
     [](const OldName &, Analyses &Unit) {
       return callsAny(Unit, [](const FunctionDecl &Callee) {
         return isListed(nameOf(&Callee),
                         "inclusive_scan* exclusive_scan* reduce_by_key "
                         "transform_inclusive_scan transform_exclusive_scan") &&
                llvm::any_of(Callee.parameters(), [](const ParmVarDecl *Each) {
                  const CXXRecordDecl *Class = classOf(Each->getType());
                  return Class && Class->hasDefinition() &&
                         !Class->forallBases([](const CXXRecordDecl *Base) {
                           return !removalOf(Base);
                         });
                });
       });
     }},
    {"thrust::not1 thrust::not2",
     "no argument was converted to the predicate's 'argument_type'",
     [](const OldName &M, Analyses &) {
       return !M.Call ||
              !takesDeclaredTypes(classOf(M.Call->getArg(0)->getType()));
     }},
    {"thrust::identity", "no reference to its result is kept",
     [](const OldName &M, Analyses &Unit) {
       return callsAny(Unit, [&](const FunctionDecl &Callee) {
         return isOperatorOf(Callee, M);
       });
     }},
    // In CUDA 11 these gave the type of their operands.
    {"cub::Sum cub::Difference cub::Division",
     "its result may be wider than its operands",
     [](const OldName &M, Analyses &Unit) {
       return callsAny(Unit, [&](const FunctionDecl &Callee) {
         return isOperatorOf(Callee, M) &&
                Unit.getASTContext().isPromotableIntegerType(
                    Callee.getParamDecl(0)->getType());
       });
     }},
    {"cub::DiscardOutputIterator",
     "CUB need not find a type of value for it, which fails with CUDA 12",
     [](const OldName &, Analyses &Unit) {
       return mentionsAny("DeviceRunLengthEncode", Unit);
     }},
    // Thrust takes the system of an iterator from its base.
    {"cub::TransformInputIterator",
     "no algorithm of Thrust gets the iterator without an execution policy",
     [](const OldName &M, Analyses &Unit) {
       const QualType Type = templateArgument(M, 2);
       return (Type.isNull() || !suitsDevice(classOf(Type))) &&
              callsAny(Unit, [](const FunctionDecl &Callee) {
                return outermostNamespace(Callee) == "thrust" &&
                       (isParallelAlgorithm(Callee) ||
                        llvm::any_of(
                            Callee.parameters(), [](const ParmVarDecl *Each) {
                              return isIterator(Each->getType()) ||
                                     removalOf(classOf(Each->getType()));
                            }));
              });
     }},
};

StringRef doubtAbout(const OldName &M, Analyses &Unit) {
  if (M.Name.Site &&
      mayBeQuoted(M.Range.getEnd(),
                  M.Call ? M.Call->getRParenLoc() : SourceLocation(), Unit))
    return "the text that a macro makes of this may change";
  for (const Difference &Each : Differences)
    if (isListed(M.Row.Name, Each.Names) && Each.MayShow(M, Unit))
      return Each.Assumption;
  return "";
}

} // namespace clang::cutidy::removed_api
