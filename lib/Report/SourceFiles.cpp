//===- SourceFiles.cpp - The text that records refer to -------------------===//

#include "cutidy/Report/SourceFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

unsigned LineAndColumn::characterColumn() const {
  StringRef Before = Text.take_front(Column - 1);
  if (Line == 1)
    Before.consume_front("\xEF\xBB\xBF");
  if (!llvm::json::isUTF8(Before))
    return Before.size() + 1;
  return llvm::count_if(Before, [](char C) { return (C & 0xC0) != 0x80; }) + 1;
}

SourceFiles::File &SourceFiles::load(StringRef Path) {
  auto [It, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    if (auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path))
      It->second.Text = (*Buffer)->getBuffer();
  return It->second;
}

void SourceFiles::setText(StringRef Path, std::string Text) {
  Files[Path] = {std::move(Text)};
}

static std::vector<unsigned> findLineStarts(StringRef Text) {
  std::vector<unsigned> Starts = {0};
  for (unsigned I = 0; I != Text.size(); ++I)
    if (Text[I] == '\n' ||
        (Text[I] == '\r' && !Text.substr(I).starts_with("\r\n")))
      Starts.push_back(I + 1);
  return Starts;
}

LineAndColumn SourceFiles::locate(const FilePosition &Where) {
  File &F = load(Where.File);
  if (F.LineStarts.empty())
    F.LineStarts = findLineStarts(F.Text);
  unsigned Offset = std::min<size_t>(Where.Offset, F.Text.size());
  unsigned Line =
      llvm::upper_bound(F.LineStarts, Offset) - F.LineStarts.begin();
  unsigned Start = F.LineStarts[Line - 1];
  StringRef Rest = StringRef(F.Text).substr(Start);
  return {Line, Offset - Start + 1, Rest.substr(0, Rest.find_first_of("\r\n"))};
}

std::string SourceFiles::displayName(StringRef Path) const {
  return isWithin(Path, WorkingDir) ? relativePath(Path, WorkingDir)
                                    : Path.str();
}

bool isWithin(StringRef Path, StringRef Dir) {
  return Path.consume_front(Dir.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Dir) {
  std::string Up;
  for (; !isWithin(Path, Dir) && !Dir.empty();
       Dir = llvm::sys::path::parent_path(Dir))
    Up += "../";
  std::string Result = Up + Path.substr(Dir.size()).ltrim('/').str();
  return Result.empty() ? "." : Result;
}

} // namespace clang::cutidy
