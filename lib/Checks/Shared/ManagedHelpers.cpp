//===- ManagedHelpers.cpp - Code that allocates managed memory ------------===//

#include "ManagedHelpers.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Declarations.h"
#include "cutidy/Edit/Snippet.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace {
struct ManagedText {
  StringRef Name, Headers, Code;
};
} // namespace

static constexpr StringRef Allocate = R"(
  void *block = nullptr;
  if (cudaMallocManaged(&block, bytes ? bytes : 1) != cudaSuccess) throw std::bad_alloc();)";

static constexpr StringRef Allocator = R"(
  using value_type = U;
  $self() = default;
  template <class V> $self(const $self<V> &) {}
  U *allocate(size_t count) {
    const size_t bytes = count * sizeof(U);
    $allocate
    return static_cast<U *>(block);
  }
  void deallocate(U *block, size_t) { cudaFree(block); }
  template <class V> bool operator==(const $self<V> &) const { return true; }
  template <class V> bool operator!=(const $self<V> &) const { return false; })";

/// In the order of `ManagedHelper`.
static constexpr ManagedText ManagedTexts[] = {
    {"managed_malloc", "cstddef", R"(
      inline void *$name(size_t bytes) {
        void *block = nullptr;
        if (cudaMallocManaged(&block, bytes ? bytes : 1) == cudaSuccess) return block;
        cudaGetLastError(); // The null pointer reports it.
        return nullptr;
      })"},
    {"managed_calloc", "cstring", R"(
      inline void *$name(size_t count, size_t size) {
        void *block = nullptr;
        if (size && count > size_t(-1) / size) return nullptr;
        if (cudaMallocManaged(&block, count && size ? count * size : 1) == cudaSuccess) return memset(block, 0, count * size);
        cudaGetLastError(); // The null pointer reports it.
        return nullptr;
      })"},
    {"managed_new", "new", R"(
      template <class T> T *$name(size_t count) {
        if (count > size_t(-1) / sizeof(T)) throw std::bad_array_new_length();
        const size_t bytes = count * sizeof(T);
        $allocate
        for (size_t i = 0; i < count; ++i) ::new (static_cast<T *>(block) + i) T();
        return static_cast<T *>(block);
      })"},
    {"managed_delete", "cstddef", R"(
      template <class T> void $name(const T *object) {
        if (object) object->~T();
        cudaFree(const_cast<T *>(object));
      })"},
    {"in_managed_memory", "memory new", R"(
      template <class T> struct $name {
        T value;
        static void *operator new(size_t bytes) {
          $allocate
          return block;
        }
        static void operator delete(void *block) { cudaFree(block); }
      };)"},
    {"managed_allocator", "new", R"(
      template <class U> struct $name {
        $allocator
      };)"},
    {"portable_vector", "new vector", R"(
      // The host sizes it, and both sides index it.
      template <class T> class $name {
      public:
        $name() {}
        explicit $name(size_t n, const T &value = T()) { assign(n, value); }
        $name(std::initializer_list<T> values) : items(values) { note(); }
        $name(const $name &other) : items(other.items) { note(); }
        $name($name &&other) noexcept : items(std::move(other.items)) { note(), other.note(); }
        $name &operator=(const $name &other) { return items = other.items, note(), *this; }
        $name &operator=($name &&other) noexcept { return items = std::move(other.items), note(), other.note(), *this; }
        void assign(size_t n, const T &value) { items.assign(n, value), note(); }
        void resize(size_t n, const T &value = T()) { items.resize(n, value), note(); }
        void reserve(size_t n) { items.reserve(n), note(); }
        void push_back(const T &value) { items.push_back(value), note(); }
        void clear() { items.clear(), note(); }
        T &at(size_t i) { return items.at(i); }
        const T &at(size_t i) const { return items.at(i); }
        $both size_t size() const { return count; }
        $both bool empty() const { return !count; }
        $both T *data() { return first; }
        $both const T *data() const { return first; }
        $both T *begin() { return first; }
        $both const T *begin() const { return first; }
        $both T *end() { return first + count; }
        $both const T *end() const { return first + count; }
        $both T &front() { return *first; }
        $both const T &front() const { return *first; }
        $both T &back() { return first[count - 1]; }
        $both const T &back() const { return first[count - 1]; }
        $both T &operator[](size_t i) { return first[i]; }
        $both const T &operator[](size_t i) const { return first[i]; }

      private:
        template <class U> struct allocator {
          $allocator
        };
        void note() { first = items.data(), count = items.size(); }
        std::vector<T, allocator<T>> items;
        T *first = nullptr;
        size_t count = 0;
      };)"},
};

bool canBeManaged(QualType Type, const ASTContext &Context) {
  const QualType Target = Context.getBaseElementType(Type)->getPointeeType();
  return Context.getTypeAlignInChars(Type).getQuantity() <= 256 &&
         (Target.isNull() || !Target.hasQualifiers());
}

std::string provideManaged(Fix &F, ManagedHelper Which, SourceLocation User,
                           Analyses &Unit) {
  const ManagedText &Text = ManagedTexts[llvm::to_underlying(Which)];
  const SourceManager &SM = F.source().getSourceManager();
  User = SM.getExpansionLoc(User);
  for (const StringRef Header : llvm::split(Text.Headers, ' '))
    F.include(User, Header, Unit);
  if (mayBePlainCxx(User, Unit)) {
    F.include(User, "cuda_runtime.h", Unit);
    F.assume("every compiler that reads " +
             llvm::sys::path::filename(SM.getFilename(User)) +
             " finds the toolkit's headers");
  }
  const bool IsVector = Which == ManagedHelper::Vector;
  const auto Define = [&](StringRef Name) {
    return Snippet::parse(
        Text.Code,
        {{"allocator", Allocator},
         {"allocate", Allocate},
         {"self", IsVector ? "allocator" : Name},
         {"name", Name},
         {"both", IsVector ? hostDeviceAnnotation(F, User, Unit) : ""}});
  };
  return provideFunction(F, Text.Name, Define, User, Unit);
}

} // namespace clang::cutidy
