//===- Faults.cpp - Mishaps while files are written -----------------------===//
//
// A library for LD_PRELOAD. FAULT says what befalls the process, at the second
// of the files that it is replacing.
//
//===----------------------------------------------------------------------===//

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>

static bool faultIs(const char *Name) {
  const char *Fault = std::getenv("FAULT");
  return Fault && std::strcmp(Fault, Name) == 0;
}

extern "C" int fsync(int) {
  static int Calls = 0;
  if (++Calls != 2)
    return 0;
  if (faultIs("kill-while-writing"))
    std::raise(SIGKILL);
  if (faultIs("edit"))
    return std::system("echo '// saved meanwhile' >> a.cu");
  errno = ENOSPC;
  return faultIs("full") ? -1 : 0;
}

extern "C" int rename(const char *From, const char *To) noexcept {
  static int Calls = 0;
  if (std::strstr(From, "/.cutidy-") && ++Calls == 2) {
    if (faultIs("interrupt"))
      std::raise(SIGTERM);
    if (faultIs("kill-while-renaming"))
      std::raise(SIGKILL);
    errno = EACCES;
    if (faultIs("rename"))
      return -1;
  }
  return renameat(AT_FDCWD, From, AT_FDCWD, To);
}
