//===- Evaluator.h - Symbolic runs of the code that leads to launches -----===//

#ifndef CUTIDY_LIB_ANALYSIS_SYMBOLIC_EVALUATOR_H
#define CUTIDY_LIB_ANALYSIS_SYMBOLIC_EVALUATOR_H

#include "State.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Symbolic/Term.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <deque>
#include <set>

namespace clang::cutidy {

/// Runs the functions that lead to the calls which a client wants to see.
///
/// Both sides of a branch are run and then merged into `Select` terms. A call
/// to a small helper is run in place. A call that leads to a wanted one is
/// queued as a run of its own, so the depth of the call graph costs no stack.
class Evaluator {
public:
  struct Client {
    virtual ~Client() = default;
    virtual bool wants(const CallExpr &Call, const FunctionDecl &In) const = 0;
    /// Stands in for such a call. No operand has been evaluated yet.
    virtual void call(const CallExpr &Call, const FunctionDecl &In,
                      Evaluator &Machine) = 0;
  };

  /// With \p IsOpen, the runs also stand for every other build, and for any
  /// caller that could link to a function.
  Evaluator(Analyses &Unit, std::deque<Path> &Paths, Client &Watcher,
            bool IsOpen = false);

  void run();

  // The rest is for `Client::call`.

  /// A glvalue evaluates to its address.
  const Term *evaluate(const Expr *E);
  const Term *valueOf(const Expr *E);
  /// Makes \p Site, a call of a function that is not in view, as if it were not
  /// wanted. Returns its arguments.
  SmallVector<const Term *, 4> callUnseen(const CallExpr &Site);
  /// Makes \p Site, and runs the body of its callee if that is small.
  void enter(const CallExpr &Site);
  const Term *load(const Term *Address) { return Mem.load(Now, Address); }
  const Term *element(const Term *Pointer, const Term *Index);
  const Path *conditions() const { return Now.Conditions; }
  /// Notes that a kernel has been handed \p Arguments, and has left \p Status.
  void noteLaunch(ArrayRef<const Term *> Arguments, const Term *Status);

  /// Whether control gets to \p Site, and for the first time with \p Values.
  bool isNew(const Expr &Site, ArrayRef<const Term *> Values);
  /// A loop is unrolled for as long as its turns note something new.
  void noteProgress(const Expr &Site, ArrayRef<const Term *> Values);
  /// Calls \p Add for each function that \p Pointer may hold, or with null.
  void
  forEachTarget(const Term *Pointer,
                llvm::function_ref<void(const FunctionDecl *, RunPoint)> Add);
  /// Queues a run of \p Function, if it leads to a wanted call.
  void startLater(const FunctionDecl &Function, const Expr &Site,
                  ArrayRef<const Expr *> Operands,
                  ArrayRef<const Term *> Arguments);

  /// Prints the conditions and the variables at the present point.
  void print(raw_ostream &OS) const;

private:
  /// A function about to run, with its parameters set in `Entry`.
  struct Activation {
    const FunctionDecl *Function;
    const Term *This;
    State Entry;
    /// The run that called it, or 0.
    unsigned Caller = 0;
  };

  /// Where `break` and `continue` go.
  struct Jumps {
    State Broken;
    State Continued;
  };

  struct Frame {
    const FunctionDecl *Function = nullptr;
    const Term *This = nullptr;
    State Returned;
    Jumps *Loop = nullptr;
    State *Break = nullptr;
    const Frame *Caller = nullptr;
    unsigned Depth = 0;
  };

  /// A loop of any kind.
  struct LoopSteps {
    const Stmt &Whole;
    llvm::function_ref<const Term *()> Test;
    llvm::function_ref<void()> Body;
    const Expr *Step = nullptr;
    bool TestsLast = false;
    const Term *Counter = nullptr;
  };

  struct Call {
    const Expr &Site;
    const FunctionDecl *Callee;
    const Term *This;
    ArrayRef<const Expr *> Operands;
    SmallVector<const Term *, 4> Arguments;
  };

  // Runs.cpp
  /// Whether it is used in this file, and only by calls that name it.
  bool isOnlyCalledDirectly(const FunctionDecl &Function) const;
  bool hasCallersOutOfView(const FunctionDecl &Function) const;
  /// For a run that stands for calls which are not followed.
  Source sourceOfArguments(const FunctionDecl &Function) const;
  void enqueueOpen(const FunctionDecl &Function, State Entry = {},
                   const Term *This = nullptr);
  void enqueue(const Call &C);
  void copyCaptures(const FunctionDecl &Function, State &To);
  void drainQueue();
  const Term *lastingValue(const VarDecl &Variable);

  // Statements.cpp
  void runBody();
  void execute(const Stmt *S);
  void executeBlock(const CompoundStmt &Block);
  void declare(const VarDecl &Variable);
  void endScope(const Stmt *Declaration);
  void branch(const Term *Condition, llvm::function_ref<void()> Then,
              llvm::function_ref<void()> Else);
  void executeIf(const IfStmt &If);
  void executeSwitch(const SwitchStmt &Switch);
  void executeTry(const CXXTryStmt &Try);
  const Term *test(const Stmt *Declaration, const Expr *Condition);

  // Loops.cpp
  void executeRangeFor(const CXXForRangeStmt &For);
  void executeLoop(const LoopSteps &L);
  bool executeTurn(const LoopSteps &L, State &Exit);
  void executeRemainingTurns(const LoopSteps &L, State &Exit, bool IsWatched);
  bool leadsToWantedCall(const Stmt &S) const;
  void executeAnyTurn(const LoopSteps &L, State &Exit, bool IsWatched);
  void forgetChangesOf(const Stmt &Loop);
  const Term *lastCount(const LoopSteps &L, const VarDecl &Counter);

  // Expressions.cpp
  const Term *evaluateNode(const Expr &E);
  const Term *evaluateName(const DeclRefExpr &Ref);
  const Term *evaluateMember(const MemberExpr &Member);
  const Term *evaluateCast(const CastExpr &Cast);
  const Term *evaluateUnary(const UnaryOperator &Unary);
  const Term *evaluateBinary(const BinaryOperator &Binary);
  const Term *evaluateLogical(const BinaryOperator &Binary);
  const Term *evaluateConditional(const ConditionalOperator &Conditional);
  const Term *evaluateList(const InitListExpr &List);
  const Term *evaluateLambda(const LambdaExpr &Lambda);
  const Term *evaluateOther(const Expr &E);
  const Term *arithmetic(BinaryOperatorKind Opcode, QualType Type,
                         const Term *Left, const Term *Right, const Expr &Site);
  void assign(const Term *Address, const Term *Value, const Expr &Source);
  const Term *name(const Term *Value, const ValueDecl &Decl, const Expr *Site);
  const Term *unknown(QualType Type, Source From = Source::Other);
  NumberType typeOf(QualType Type) const { return numberTypeOf(Type, Context); }

  // Calls.cpp
  const Term *evaluateCall(const CallExpr &Site);
  const Term *evaluateConstruction(const CXXConstructExpr &Site);
  const Term *callFunction(const Call &C);
  const Term *callInPlace(const Call &C, const FunctionDecl &Definition);
  const Term *callUnseen(const Call &C);
  bool hasTooManyTerms() const { return T.count() > TermLimit; }
  bool isOverBudget() const { return Steps > StepBudget || hasTooManyTerms(); }
  /// Whether this run, or one that led to it, is of \p Function.
  bool isUnderWay(const FunctionDecl &Function) const;
  bool canRunInPlace(const FunctionDecl &Definition);
  void bindParameters(const Call &C, const FunctionDecl &Definition, State &In);
  const Term *argumentValue(const Call &C, unsigned Index);
  Call evaluateOperands(const CallExpr &Site);
  Source sourceOfResults(const FunctionDecl *Callee);
  void forgetObject(const Call &C, const CXXMethodDecl *Method, Source From);
  const Term *keyOfAnswer(const Call &C);

  // LibraryCalls.cpp. Each gives null for a call that it does not know.
  const Term *callLibrary(const Call &C);
  const Term *callMath(const Call &C);
  const Term *callRuntime(const Call &C);
  const Term *callContainer(const Call &C);
  const Term *callAggregate(const Call &C);
  const Term *callFactory(const Call &C);
  const Term *callSmartPointer(const Call &C);
  static bool isContainer(const CXXRecordDecl *Record);
  /// What is the same on every GPU. The rest is unknown.
  const Term *deviceProperties();

  ASTContext &Context;
  const UserCode &Code;
  const CallGraph &Calls;
  const Exposure &Exposed;
  SpentBudgets &Spent;
  /// Null unless the runs are open.
  OtherBuilds *Builds;
  Client &Watcher;
  Terms &T;
  StateOps Mem;

  /// The functions from which a wanted call is reached.
  FunctionSet OfInterest;
  std::deque<Activation> Queue;
  llvm::DenseMap<const FunctionDecl *, unsigned> RunCounts;
  llvm::DenseSet<const FunctionDecl *> Opened;
  llvm::DenseMap<const FunctionDecl *, bool> IsSmall;
  llvm::DenseMap<const FunctionDecl *, Source> ResultSources;
  llvm::DenseMap<const VarDecl *, const Term *> Constants;
  /// Stand for every `cudaDeviceProp` and every `cudaFuncAttributes`.
  const Term *Device;
  const Term *KernelAttributes;
  /// Holds `threadIdx` and the like, which do not change during a run.
  const Term *Thread = nullptr;
  /// Where a function leaves its result.
  const Term *ReturnSlot;
  /// Where a launch leaves its error code.
  const Term *ErrorSlot;

  State Now;
  Frame *Current = nullptr;
  unsigned Run = 0;
  unsigned Steps = 0;
  unsigned Nesting = 0;
  unsigned LoopDepth = 0;
  llvm::DenseMap<const FunctionDecl *, unsigned> TermsByFunction;
  const unsigned TermsAtStart = T.count();
  /// The count of terms at which this run has spent its function's budget.
  unsigned TermLimit = 0;
  /// The function and the caller of each run, from the first on.
  std::vector<std::pair<const FunctionDecl *, unsigned>> Lineage;
  /// Set while a loop is run only to see what it changes.
  bool IsRehearsal = false;
  /// What the current run has recorded, and the sizes among that.
  std::set<std::vector<const void *>> Recorded, RecordedSizes;
  llvm::SmallSetVector<const Term *, 4> WrittenGlobals;

  /// After this many steps a run stops unrolling loops and entering helpers.
  static constexpr unsigned StepBudget = 200000;
  /// Once the runs of a function have made this many terms, they also take a
  /// loop to change everything. Loops that write arrays on many branches would
  /// make millions.
  static constexpr unsigned TermBudget = 250000;
  /// A file may have dozens of such functions. Once all runs have made this
  /// many terms, each function gets a sixteenth of that budget.
  static constexpr unsigned TotalTermBudget = 4 * TermBudget;
  /// Bounds the recursion over expressions, statements and helpers.
  static constexpr unsigned MaxNesting = 400;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_SYMBOLIC_EVALUATOR_H
