//===- ParseResult.cpp - What one parse found -----------------------------===//

#include "../RawJSON.h"
#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

namespace json = llvm::json;

uint64_t hashContents(StringRef Text) { return llvm::xxh3_64bits(Text); }

uint64_t hashSource(StringRef Text) {
  const std::optional<std::string> Joined = joinChevrons(Text);
  return hashContents(Joined ? *Joined : Text);
}

const InputFile *ParseResult::input(StringRef Path) const {
  auto It = llvm::partition_point(
      Inputs, [&](const InputFile &Input) { return Input.Path < Path; });
  return It != Inputs.end() && It->Path == Path ? &*It : nullptr;
}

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

static json::Value toJSON(const TemplateRecord &T) {
  return json::Object{{"file", rawToJSON(T.Where.File)},
                      {"offset", T.Where.Offset},
                      {"kernel", T.IsKernel},
                      {"instantiated", T.IsInstantiated},
                      {"findings", T.Findings}};
}

static bool fromJSON(const json::Value &V, TemplateRecord &T, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && mapRaw(O, "file", T.Where.File) &&
         mapOffset(O, "offset", T.Where.Offset) &&
         O.map("kernel", T.IsKernel) &&
         O.map("instantiated", T.IsInstantiated) &&
         O.map("findings", T.Findings);
}

static json::Value toJSON(const InputFile &Input) {
  json::Array Skipped;
  for (auto [Begin, End] : Input.Skipped) {
    Skipped.push_back(Begin);
    Skipped.push_back(End);
  }
  // Many JSON tools would round a number of 64 bits.
  return json::Object{{"file", rawToJSON(Input.Path)},
                      {"hash", llvm::utohexstr(Input.Hash)},
                      {"skipped", std::move(Skipped)},
                      {"names", rawList(Input.Names)}};
}

static bool fromJSON(const json::Value &V, InputFile &Input, json::Path P) {
  json::ObjectMapper O(V, P);
  std::string Hash;
  std::vector<uint64_t> Skipped;
  if (!O || !mapRaw(O, "file", Input.Path) || !O.map("hash", Hash) ||
      !O.map("skipped", Skipped) || !mapRawList(O, "names", Input.Names))
    return false;
  for (size_t I = 0; I + 1 < Skipped.size(); I += 2)
    Input.Skipped.emplace_back(Skipped[I], Skipped[I + 1]);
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
                      {"failure", rawToJSON(R.Failure)}};
}

bool fromJSON(const json::Value &V, ParseResult &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("findings", R.Findings) && O.map("errors", R.Errors) &&
         O.map("inputs", R.Inputs) && O.map("templates", R.Templates) &&
         O.mapOptional("salvaged", R.IsSalvaged) &&
         O.mapOptional("skipped", R.Skipped) &&
         O.mapOptional("accepted", R.IsAcceptedByNvcc) &&
         mapRaw(O, "failure", R.Failure);
}

std::string serialize(const ParseResult &Result) {
  std::string Text;
  llvm::raw_string_ostream(Text) << toJSON(Result);
  return Text;
}

Expected<ParseResult> deserializeParseResult(StringRef Text) {
  return json::parse<ParseResult>(Text);
}

} // namespace clang::cutidy
