//===- ResultJSON.cpp - A parse result as JSON ----------------------------===//
//
// Shards store this form, so a member that is added has to be optional.
//
//===----------------------------------------------------------------------===//

#include "../Cache/Bytes.h"
#include "../RawJSON.h"
#include "cutidy/Driver/Run/ParseResult.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

namespace json = llvm::json;

static bool mapOffset(json::ObjectMapper &O, llvm::StringLiteral Key,
                      unsigned &Out) {
  uint64_t Wide = 0;
  // Clang's offsets have 31 bits, so the sum of two cannot overflow.
  bool Mapped = O.map(Key, Wide) && llvm::isUInt<31>(Wide);
  Out = Wide;
  return Mapped;
}

static json::Value toJSON(const FileEdit &E) {
  return json::Object{{"file", rawToJSON(E.File)},
                      {"offset", E.Offset},
                      {"length", E.Length},
                      {"text", rawToJSON(E.Text)}};
}

static bool fromJSON(const json::Value &V, FileEdit &E, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapRaw(O, "file", E.File) && mapOffset(O, "offset", E.Offset) &&
         mapOffset(O, "length", E.Length) && mapRaw(O, "text", E.Text);
}

static json::Value toJSON(const Remark &R) {
  return json::Object{{"file", rawToJSON(R.Where.File)},
                      {"offset", R.Where.Offset},
                      {"message", rawToJSON(R.Message)},
                      {"edits", R.Edits},
                      {"alternative", R.IsAlternative}};
}

static bool fromJSON(const json::Value &V, Remark &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapRaw(O, "file", R.Where.File) &&
         mapOffset(O, "offset", R.Where.Offset) &&
         mapRaw(O, "message", R.Message) && O.map("edits", R.Edits) &&
         O.map("alternative", R.IsAlternative);
}

static json::Value toJSON(const FindingRecord &F) {
  json::Value V = toJSON(static_cast<const Remark &>(F));
  json::Object &O = *V.getAsObject();
  O["check"] = F.Check;
  O["error"] = F.IsError;
  O["notes"] = F.Notes;
  O["filtered"] = F.IsFiltered;
  return V;
}

static bool fromJSON(const json::Value &V, FindingRecord &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return fromJSON(V, static_cast<Remark &>(F), P) && O.map("check", F.Check) &&
         O.map("error", F.IsError) && O.map("notes", F.Notes) &&
         O.map("filtered", F.IsFiltered);
}

/// Many JSON tools would round a number of 64 bits.
static std::string packed(ArrayRef<Symbol> Symbols) {
  std::string Digits;
  for (const Symbol Each : Symbols)
    Digits += llvm::utohexstr(Each, /*LowerCase=*/true, /*Width=*/16);
  return Digits;
}

static bool mapSymbols(json::ObjectMapper &O, llvm::StringLiteral Key,
                       std::vector<Symbol> &Out) {
  std::string Digits;
  if (!O.mapOptional(Key, Digits))
    return false;
  for (StringRef Rest = Digits; !Rest.empty(); Rest = Rest.substr(16))
    if (!llvm::to_integer(Rest.take_front(16), Out.emplace_back(), 16))
      return false;
  return true;
}

static bool mapSymbol(json::ObjectMapper &O, llvm::StringLiteral Key,
                      Symbol &Out) {
  std::string Digits;
  return O.map(Key, Digits) && llvm::to_integer(Digits, Out, 16);
}

/// Reads an enumerator, or a small number, that is at most \p Last.
template <typename T>
static bool mapUpTo(json::ObjectMapper &O, llvm::StringLiteral Key, T &Out,
                    T Last) {
  uint64_t Number = 0;
  const bool IsValid =
      O.map(Key, Number) && Number <= static_cast<uint64_t>(Last);
  Out = static_cast<T>(IsValid ? Number : 0);
  return IsValid;
}

/// A file may have thousands of nodes, and an object for each would be most of
/// a run in which nothing has changed. A value's bytes are reversed, as its low
/// ones are mostly zero.
static std::string packed(ArrayRef<Formula::Node> Nodes) {
  ByteWriter Writer;
  Writer.number(Nodes.size());
  for (const Formula::Node &N : Nodes)
    Writer.number(llvm::to_underlying(N.What))
        .number(llvm::to_underlying(N.Op))
        .number(N.Type.Bits)
        .number(N.Type.IsSigned)
        .number(llvm::byteswap(
            llvm::bit_cast<uint64_t>(std::isfinite(N.Value) ? N.Value : 0)))
        .numbers(N.Operands)
        .string(N.Input);
  return llvm::toHex(Writer.bytes());
}

static bool unpack(StringRef Digits, std::vector<Formula::Node> &Nodes) {
  std::string Bytes;
  if (!llvm::tryGetFromHex(Digits, Bytes))
    return false;
  ByteReader Reader(Bytes);
  Nodes.resize(Reader.count());
  for (Formula::Node &N : Nodes) {
    N.What = static_cast<Term::Kind>(Reader.number());
    N.Op = static_cast<Operator>(Reader.number());
    N.Type.Bits = Reader.number();
    N.Type.IsSigned = Reader.number();
    N.Value = llvm::bit_cast<double>(llvm::byteswap(Reader.number()));
    N.Operands = Reader.numbers();
    N.Input = Reader.string();
  }
  return true;
}

/// A stored shard may have an object for each node.
static bool fromJSON(const json::Value &V, Formula::Node &N, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapUpTo(O, "kind", N.What, Term::Kind::Select) &&
         mapUpTo(O, "op", N.Op, Operator::Or) &&
         mapUpTo<uint8_t>(O, "bits", N.Type.Bits, 64) &&
         O.map("signed", N.Type.IsSigned) && O.map("value", N.Value) &&
         O.map("operands", N.Operands) && mapRaw(O, "input", N.Input);
}

static json::Value toJSON(const Formula &F) {
  json::Object Results;
  for (const auto &[Name, Index] : F.Results)
    Results[Name] = Index;
  return json::Object{{"function", packed(F.Function)},
                      {"name", rawToJSON(F.FunctionName)},
                      {"nodes", packed(F.Nodes)},
                      {"conditions", F.Conditions},
                      {"results", std::move(Results)}};
}

static bool fromJSON(const json::Value &V, Formula &F, json::Path P) {
  json::ObjectMapper O(V, P);
  const std::optional<StringRef> Packed =
      O ? V.getAsObject()->getString("nodes") : std::nullopt;
  return O && mapSymbol(O, "function", F.Function) &&
         mapRaw(O, "name", F.FunctionName) &&
         (Packed ? unpack(*Packed, F.Nodes) : O.map("nodes", F.Nodes)) &&
         O.map("conditions", F.Conditions) && O.map("results", F.Results) &&
         F.isWellFormed();
}

static json::Value toJSON(const SizeLimit &L) {
  return json::Object{{"size", toJSON(L.Size)}, {"limit", L.Limit}};
}

static bool fromJSON(const json::Value &V, SizeLimit &L, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("size", L.Size) && O.map("limit", L.Limit) &&
         L.Size.Results.contains("");
}

static json::Value toJSON(const Premise &A) {
  return json::Object{
      {"kind", static_cast<int>(A.What)}, {"text", rawToJSON(A.Text)},
      {"file", rawToJSON(A.Where.File)},  {"offset", A.Where.Offset},
      {"subject", packed(A.Subject)},     {"word", rawToJSON(A.Word)}};
}

static bool fromJSON(const json::Value &V, Premise &A, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapUpTo(O, "kind", A.What, Assumption::Other) &&
         mapRaw(O, "text", A.Text) && mapRaw(O, "file", A.Where.File) &&
         mapOffset(O, "offset", A.Where.Offset) &&
         mapSymbol(O, "subject", A.Subject) && mapRaw(O, "word", A.Word);
}

static json::Value toJSON(const ParsedFinding &F) {
  json::Value V = toJSON(static_cast<const FindingRecord &>(F));
  V.getAsObject()->try_emplace(
      "standing", json::Object{{"kind", static_cast<int>(F.Basis.What)},
                               {"functions", packed(F.Basis.Functions)},
                               {"word", rawToJSON(F.Basis.Word)},
                               {"limits", F.Basis.Limits},
                               {"text", rawToJSON(F.FixTitle)},
                               {"premises", F.Premises}});
  return V;
}

static bool fromJSON(const json::Value &V, ParsedFinding &F, json::Path P) {
  if (!fromJSON(V, static_cast<FindingRecord &>(F), P))
    return false;
  const json::Value *More = V.getAsObject()->get("standing");
  if (!More)
    return true;
  json::ObjectMapper O(*More, P);
  return O && mapUpTo(O, "kind", F.Basis.What, Standing::Entry) &&
         mapSymbols(O, "functions", F.Basis.Functions) &&
         mapRaw(O, "word", F.Basis.Word) && O.map("limits", F.Basis.Limits) &&
         mapRaw(O, "text", F.FixTitle) && O.map("premises", F.Premises);
}

static json::Value toJSON(const CallRecord &C) {
  return json::Object{{"callee", packed(C.Callee)},
                      {"file", rawToJSON(C.Where.File)},
                      {"offset", C.Where.Offset},
                      {"arguments", toJSON(C.Arguments)}};
}

static bool fromJSON(const json::Value &V, CallRecord &C, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapSymbol(O, "callee", C.Callee) &&
         mapRaw(O, "file", C.Where.File) &&
         mapOffset(O, "offset", C.Where.Offset) &&
         O.map("arguments", C.Arguments);
}

static json::Value toJSON(const StoreRecord &S) {
  return json::Object{
      {"holder", packed(S.Holder)},      {"kind", llvm::to_underlying(S.What)},
      {"file", rawToJSON(S.Where.File)}, {"offset", S.Where.Offset},
      {"from", packed(S.From)},          {"word", rawToJSON(S.Word)}};
}

static bool fromJSON(const json::Value &V, StoreRecord &S, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapSymbol(O, "holder", S.Holder) &&
         mapUpTo(O, "kind", S.What, StoreRecord::Unknown) &&
         mapRaw(O, "file", S.Where.File) &&
         mapOffset(O, "offset", S.Where.Offset) &&
         mapSymbol(O, "from", S.From) && mapRaw(O, "word", S.Word);
}

static json::Value toJSON(const FileSummary &S) {
  std::vector<Symbol> Pairs;
  for (const auto &[Caller, Callees] : S.DeviceCalls)
    for (const Symbol Callee : Callees)
      llvm::append_values(Pairs, Caller, Callee);
  return json::Object{{"main", S.HasMain},
                      {"cuda", S.IsCuda},
                      {"relocatable", S.IsRelocatable},
                      {"defines", packed(S.Defines)},
                      {"forDevice", packed(S.DefinesForDevice)},
                      {"deviceCalls", packed(Pairs)},
                      {"calls", S.Calls},
                      {"stores", S.Stores}};
}

static bool fromJSON(const json::Value &V, FileSummary &S, json::Path P) {
  json::ObjectMapper O(V, P);
  std::vector<Symbol> Pairs;
  if (!O || !mapSymbols(O, "deviceCalls", Pairs))
    return false;
  for (size_t I = 0; I + 1 < Pairs.size(); I += 2)
    S.DeviceCalls[Pairs[I]].push_back(Pairs[I + 1]);
  return O.map("main", S.HasMain) && O.map("cuda", S.IsCuda) &&
         O.map("relocatable", S.IsRelocatable) &&
         mapSymbols(O, "defines", S.Defines) &&
         mapSymbols(O, "forDevice", S.DefinesForDevice) &&
         O.map("calls", S.Calls) && O.map("stores", S.Stores);
}

static json::Value toJSON(const TemplateRecord &T) {
  return json::Object{{"file", rawToJSON(T.Where.File)},
                      {"offset", T.Where.Offset},
                      {"kernel", T.IsKernel},
                      {"instantiated", T.IsInstantiated},
                      {"requested", T.IsRequested},
                      {"findings", T.Findings}};
}

static bool fromJSON(const json::Value &V, TemplateRecord &T, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapRaw(O, "file", T.Where.File) &&
         mapOffset(O, "offset", T.Where.Offset) &&
         O.map("kernel", T.IsKernel) &&
         O.map("instantiated", T.IsInstantiated) &&
         O.map("requested", T.IsRequested) && O.map("findings", T.Findings);
}

static json::Value toJSON(const InputFile &Input) {
  json::Array Skipped;
  for (auto [Begin, End] : Input.Skipped) {
    Skipped.push_back(Begin);
    Skipped.push_back(End);
  }
  std::vector<uint64_t> Facts;
  for (const FactRecord &F : Input.Facts)
    llvm::append_values(Facts, uint64_t{F.Offset} << 32 | F.TargetOffset,
                        F.What << 8 | F.Role, F.Hash, F.TargetFile);
  return json::Object{{"file", rawToJSON(Input.Path)},
                      {"facts", packed(Facts)},
                      {"hash", llvm::utohexstr(Input.Hash)},
                      {"skipped", std::move(Skipped)},
                      {"names", rawList(Input.Names)},
                      {"mentions", packed(Input.Mentions)}};
}

static bool fromJSON(const json::Value &V, InputFile &Input, json::Path P) {
  json::ObjectMapper O(V, P);
  std::string Hash;
  std::vector<uint64_t> Skipped, Facts;
  if (!O || !mapSymbols(O, "facts", Facts) || !mapRaw(O, "file", Input.Path) ||
      !O.map("hash", Hash) || !O.map("skipped", Skipped) ||
      !mapRawList(O, "names", Input.Names) ||
      !mapSymbols(O, "mentions", Input.Mentions))
    return false;
  for (size_t I = 0; I + 1 < Skipped.size(); I += 2)
    Input.Skipped.emplace_back(Skipped[I], Skipped[I + 1]);
  for (ArrayRef<uint64_t> Rest = Facts; Rest.size() >= 4;
       Rest = Rest.drop_front(4))
    Input.Facts.push_back({llvm::Hi_32(Rest[0]),
                           static_cast<Fact::Kind>(Rest[1] >> 8 & 3),
                           static_cast<uint8_t>(Rest[1]), Rest[2], Rest[3],
                           llvm::Lo_32(Rest[0])});
  return llvm::to_integer(Hash, Input.Hash, 16);
}

json::Value toJSON(const ParseResult &R) {
  return json::Object{{"findings", R.Findings},
                      {"errors", R.Errors},
                      {"inputs", R.Inputs},
                      {"templates", R.Templates},
                      {"salvaged", R.IsSalvaged},
                      {"skipped", R.Skipped},
                      {"accepted", R.IsAcceptedByNvcc},
                      {"contingent", R.Contingent},
                      {"summary", toJSON(R.Summary)},
                      {"targetErrors", R.ErrorsOfTargets},
                      {"unfinished", R.Unfinished},
                      {"failure", rawToJSON(R.Failure)}};
}

bool fromJSON(const json::Value &V, ParseResult &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("findings", R.Findings) && O.map("errors", R.Errors) &&
         O.map("inputs", R.Inputs) && O.map("templates", R.Templates) &&
         O.mapOptional("salvaged", R.IsSalvaged) &&
         O.mapOptional("skipped", R.Skipped) &&
         O.mapOptional("accepted", R.IsAcceptedByNvcc) &&
         O.mapOptional("contingent", R.Contingent) &&
         O.mapOptional("summary", R.Summary) &&
         O.mapOptional("targetErrors", R.ErrorsOfTargets) &&
         O.mapOptional("unfinished", R.Unfinished) &&
         mapRaw(O, "failure", R.Failure);
}

std::string serialize(const ParseResult &Result) {
  std::string Text;
  llvm::raw_string_ostream(Text) << toJSON(Result);
  return Text;
}

void relocate(json::Value &V, StringRef From, StringRef To) {
  if (json::Array *Items = V.getAsArray()) {
    for (json::Value &Item : *Items)
      relocate(Item, From, To);
  } else if (json::Object *Members = V.getAsObject()) {
    for (auto &[Key, Member] : *Members)
      if (Key != "text" && Key != "message")
        relocate(Member, From, To);
  } else if (std::optional<StringRef> Text = V.getAsString()) {
    size_t Start = Text->find('/');
    if (isWithin(Text->substr(Start), From))
      V = (Text->take_front(Start) + To + Text->substr(Start + From.size()))
              .str();
  }
}

Expected<ParseResult> deserializeParseResult(StringRef Text, StringRef From,
                                             StringRef To) {
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return Value.takeError();
  if (From != To)
    relocate(*Value, From, To);
  ParseResult Result;
  if (json::Path::Root Root; !fromJSON(*Value, Result, Root))
    return Root.getError();
  return Result;
}

} // namespace clang::cutidy
