//===- PortHelpers.cpp - What a port adds to the code ---------------------===//

#include "PortHelpers.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Declarations.h"
#include "cutidy/Edit/Snippet.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy::removed_api {

namespace {
struct PortText {
  StringRef Name, Header, Code;
};
} // namespace

static constexpr PortText PortTexts[] = {
    {"device_attribute", "cstring", R"(
      // An attribute of the device that these properties describe, or 0.
      inline int $name(const cudaDeviceProp &properties, cudaDeviceAttr attribute) {
        int count = 0, value = 0;
        cudaGetDeviceCount(&count);
        for (int device = 0; device < count; ++device) {
          cudaDeviceProp other;
          if (cudaGetDeviceProperties(&other, device) != cudaSuccess) continue;
          if (memcmp(&other.uuid, &properties.uuid, sizeof other.uuid) != 0) continue;
          cudaDeviceGetAttribute(&value, attribute, device);
        }
        return value;
      })"},
    {"memory_location", "", R"(
      inline cudaMemLocation $name(int device) {
        cudaMemLocation location = {cudaMemLocationTypeDevice, device};
        if (device == cudaCpuDeviceId) location.type = cudaMemLocationTypeHost, location.id = 0;
        return location;
      })"},
    {"larger_of", "type_traits", R"(
      struct $name {
        template <class T, class U>
        __host__ __device__ typename std::common_type<T, U>::type operator()(const T &a, const U &b) const {
          return b > a ? b : a;
        }
      };)"},
    {"smaller_of", "type_traits", R"(
      struct $name {
        template <class T, class U>
        __host__ __device__ typename std::common_type<T, U>::type operator()(const T &a, const U &b) const {
          return b < a ? b : a;
        }
      };)"},
    {"int_constant", "", R"(
      template <int Number> struct $name {
        enum { VALUE = Number };
      };)"},
    {"unary_typedefs", "", R"(
      template <class Argument, class Result> struct $name {
        typedef Argument argument_type;
        typedef Result result_type;
      };)"},
    {"binary_typedefs", "", R"(
      template <class First, class Second, class Result> struct $name {
        typedef First first_argument_type;
        typedef Second second_argument_type;
        typedef Result result_type;
      };)"},
    {"convert_to", "", R"(
      template <class T> struct $name {
        typedef T argument_type, result_type;
        __host__ __device__ T operator()(const T &value) const { return value; }
      };)"},
    {"surface_binding", "", R"(
      // Binds the surface object that kernels read from a __constant__ variable.
      struct $name {
        const void *symbol;
        friend cudaError_t cudaBindSurfaceToArray($name &s, cudaArray_const_t array, cudaChannelFormatDesc = cudaChannelFormatDesc()) {
          cudaResourceDesc resource = cudaResourceDesc();
          resource.res.array.array = const_cast<cudaArray_t>(array);
          cudaSurfaceObject_t old = 0, made = 0;
          // Kernels that are under way still use the old object.
          cudaError_t error = cudaDeviceSynchronize();
          if (!error) error = cudaMemcpyFromSymbol(&old, s.symbol, sizeof old);
          if (!error) error = cudaCreateSurfaceObject(&made, &resource);
          if (!error) error = cudaMemcpyToSymbol(s.symbol, &made, sizeof made);
          if (!error) error = cudaDeviceSynchronize();
          return error || !old ? error : cudaDestroySurfaceObject(old);
        }
      };)"},
    {"texture_binding", "cstring", R"(
      // Binds the texture object that kernels read from a __constant__ variable.
      class $name : public cudaTextureDesc {
      public:
        cudaChannelFormatDesc channelDesc;

        $name(const void *variable, cudaChannelFormatDesc format, cudaTextureReadMode mode = cudaReadModeElementType) {
          memset(static_cast<cudaTextureDesc *>(this), 0, sizeof applied);
          addressMode[0] = addressMode[1] = addressMode[2] = cudaAddressModeClamp;
          symbol = variable, channelDesc = format, readMode = mode, device = -1;
        }
        friend cudaError_t cudaBindTexture(size_t *offset, $name &t, const void *data, size_t bytes = ~0u) {
          return cudaBindTexture(offset, t, data, t.channelDesc, bytes);
        }
        friend cudaError_t cudaBindTexture(size_t *offset, $name &t, const void *data, cudaChannelFormatDesc format, size_t bytes = ~0u) {
          const size_t shift = misalignment(data, offset);
          cudaResourceDesc r = resource(cudaResourceTypeLinear);
          r.res.linear.devPtr = (char *)data - shift;
          r.res.linear.desc = format;
          r.res.linear.sizeInBytes = shift + (bytes == ~0u ? rest_of_allocation(data) : bytes);
          size_t most = 0;
          cudaDeviceGetTexture1DLinearMaxWidth(&most, &format, current_device());
          most *= (format.x + format.y + format.z + format.w) / 8;
          if (bytes == ~0u && r.res.linear.sizeInBytes > most) r.res.linear.sizeInBytes = most;
          return t.attach(bytes ? &r : NULL);
        }
        friend cudaError_t cudaBindTexture2D(size_t *offset, $name &t, const void *data, size_t width, size_t height, size_t pitch) {
          return cudaBindTexture2D(offset, t, data, t.channelDesc, width, height, pitch);
        }
        friend cudaError_t cudaBindTexture2D(size_t *offset, $name &t, const void *data, cudaChannelFormatDesc format, size_t width, size_t height, size_t pitch) {
          const size_t shift = misalignment(data, offset);
          cudaResourceDesc r = resource(cudaResourceTypePitch2D);
          r.res.pitch2D.devPtr = (char *)data - shift;
          r.res.pitch2D.desc = format;
          r.res.pitch2D.width = width + (shift ? shift * 8 / (format.x + format.y + format.z + format.w) : 0);
          r.res.pitch2D.height = height;
          r.res.pitch2D.pitchInBytes = pitch;
          return t.attach(&r);
        }
        friend cudaError_t cudaBindTextureToArray($name &t, cudaArray_const_t array, cudaChannelFormatDesc = cudaChannelFormatDesc()) {
          cudaResourceDesc r = resource(cudaResourceTypeArray);
          r.res.array.array = const_cast<cudaArray_t>(array);
          return t.attach(&r);
        }
        friend cudaError_t cudaBindTextureToMipmappedArray($name &t, cudaMipmappedArray_const_t levels, cudaChannelFormatDesc = cudaChannelFormatDesc()) {
          cudaResourceDesc r = resource(cudaResourceTypeMipmappedArray);
          r.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(levels);
          return t.attach(&r);
        }
        friend cudaError_t cudaUnbindTexture($name &t) { return t.attach(NULL); }
        // Applies the modes that have changed since the texture was bound.
        cudaError_t apply_modes() {
          if (device == current_device() && !memcmp(&applied, static_cast<cudaTextureDesc *>(this), sizeof applied)) return cudaSuccess;
          cudaTextureObject_t object = 0;
          cudaResourceDesc r;
          cudaError_t error = cudaMemcpyFromSymbol(&object, symbol, sizeof object);
          if (!error && object) error = cudaGetTextureObjectResourceDesc(&r, object);
          return error || !object ? error : attach(&r);
        }

      private:
        const void *symbol;
        cudaTextureDesc applied;
        int device;

        cudaError_t attach(const cudaResourceDesc *r) {
          memcpy(&applied, static_cast<cudaTextureDesc *>(this), sizeof applied);
          device = current_device();
          cudaTextureDesc modes = applied;
          if (r && r->resType == cudaResourceTypeLinear) modes.normalizedCoords = 0, modes.filterMode = cudaFilterModePoint;
          cudaTextureObject_t old = 0, made = 0;
          // Kernels that are under way still use the old object.
          cudaError_t error = cudaDeviceSynchronize();
          if (!error) error = cudaMemcpyFromSymbol(&old, symbol, sizeof old);
          if (!error && r) error = cudaCreateTextureObject(&made, r, &modes, NULL);
          if (!error) error = cudaMemcpyToSymbol(symbol, &made, sizeof made);
          if (!error) error = cudaDeviceSynchronize();
          return error || !old ? error : cudaDestroyTextureObject(old);
        }
        static cudaResourceDesc resource(cudaResourceType type) {
          cudaResourceDesc r;
          memset(&r, 0, sizeof r);
          return r.resType = type, r;
        }
        static int current_device() {
          int number = 0;
          return cudaGetDevice(&number), number;
        }
        static size_t misalignment(const void *data, size_t *offset) {
          int alignment = 1;
          cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, current_device());
          return offset ? *offset = (size_t)data % alignment : 0;
        }
        static size_t rest_of_allocation(const void *data) {
          int (*range)(const char **, size_t *, const void *) = NULL;
          const char *base = NULL;
          size_t size = 0;
          cudaGetDriverEntryPointByVersion("cuMemGetAddressRange", (void **)&range, 12000, cudaEnableDefault, NULL);
          return range && !range(&base, &size, data) ? base + size - (const char *)data : ~0u;
        }
      };)"},
};

/// No spelling of a call with edge data suits both CUDA 12 and 13.
static constexpr StringRef NoEdgeData = "NO_EDGE_DATA", NoEdgeDataCode = R"(
  // CUDA 13 has one more parameter in the calls that add or list a graph's edges.
  #if CUDART_VERSION >= 13000
  #define NO_EDGE_DATA NULL,
  #else
  #define NO_EDGE_DATA
  #endif)";

std::string PortHelpers::provide(Fix &F, StringRef Name, SourceLocation User) {
  const PortText *Text = llvm::find_if(
      PortTexts, [&](const PortText &Each) { return Each.Name == Name; });
  if (Text == std::end(PortTexts) && Name != NoEdgeData)
    return Name.str();
  const SourceManager &SM = F.source().getSourceManager();
  User = SM.getExpansionLoc(User);
  auto &Earlier = FirstUsers[{Name, SM.getFileID(User)}];
  const Directives &File = Unit.get<UserCode>().directives(User);
  const SourceLocation *First = llvm::find_if(Earlier, [&](SourceLocation Loc) {
    return Loc <= User && File.dominates(Loc, User);
  });
  User = First != Earlier.end() ? *First : Earlier.emplace_back(User);

  if (Name == NoEdgeData) {
    // Another copy of a macro does no harm.
    declareOnce(F, "no_edge_data", Snippet::parse(NoEdgeDataCode),
                *Unit.getASTContext().getTranslationUnitDecl(), User, Unit,
                Placement::AboveUser);
    return Name.str();
  }
  if (!Text->Header.empty())
    F.include(User, Text->Header, Unit);
  return provideFunction(
      F, Name,
      [&](StringRef Free) {
        return Snippet::parse(Text->Code, {{"name", Free}});
      },
      User, Unit, Placement::AboveUser);
}

/// The token of the macro's text \p Body that begins or ends what \p Loc is in.
static SourceLocation tokenIn(CharSourceRange Body, SourceLocation Loc,
                              bool IsEnd, const SourceManager &SM) {
  const auto IsInBody = [&](SourceLocation At) {
    At = SM.getSpellingLoc(At);
    return Body.getBegin() <= At && At < Body.getEnd();
  };
  while (Loc.isMacroID() && !IsInBody(Loc)) {
    const CharSourceRange Use = SM.getImmediateExpansionRange(Loc);
    Loc = SM.isMacroArgExpansion(Loc) && !IsInBody(Use.getBegin())
              ? SM.getImmediateSpellingLoc(Loc)
          : IsEnd ? Use.getEnd()
                  : Use.getBegin();
  }
  return IsInBody(Loc) ? SM.getSpellingLoc(Loc) : SourceLocation();
}

static CharSourceRange refuseMacro(Fix &F, SourceLocation Loc) {
  F.refuse(
      Loc,
      "macros put this code together from several places; expand them here");
  return {};
}

CharSourceRange textWith(Fix &F, SourceRange Whole,
                         ArrayRef<SourceLocation> Own) {
  const SourceManager &SM = F.source().getSourceManager();
  for (const std::optional<CharSourceRange> Text :
       {F.source().fileRange(Whole), F.source().macroBodyRange(Whole)})
    if (Text && llvm::all_of(Own, [&](SourceLocation Loc) {
          // The toolkit's own macros stand for a name.
          while (Loc.isMacroID() && SM.isInSystemMacro(Loc))
            Loc = SM.getImmediateMacroCallerLoc(Loc);
          Loc = SM.getSpellingLoc(Loc);
          return Text->getBegin() <= Loc && Loc < Text->getEnd();
        }))
      return *Text;
  return refuseMacro(F, Whole.getBegin());
}

CharSourceRange partOf(Fix &F, CharSourceRange Text, SourceRange Part) {
  if (F.isRefused())
    return {};
  if (const std::optional<CharSourceRange> InFile = F.source().fileRange(Part);
      InFile && Text.getBegin() <= InFile->getBegin() &&
      InFile->getEnd() <= Text.getEnd())
    return *InFile;
  const SourceManager &SM = F.source().getSourceManager();
  const SourceRange Tokens(tokenIn(Text, Part.getBegin(), /*IsEnd=*/false, SM),
                           tokenIn(Text, Part.getEnd(), /*IsEnd=*/true, SM));
  return Tokens.isValid() ? F.whereWritten(Tokens)
                          : refuseMacro(F, Part.getBegin());
}

void wrapArgument(Fix &F, const CallExpr &Call, unsigned Index,
                  const Twine &Before, const Twine &After) {
  const CharSourceRange Whole =
      textWith(F, Call.getSourceRange(),
               {Call.getCallee()->getExprLoc(), Call.getRParenLoc()});
  const CharSourceRange Text =
      partOf(F, Whole, Call.getArg(Index)->getSourceRange());
  if (F.isRefused())
    return;
  // A pack, or a macro, may give several arguments.
  const auto Shares = [&](unsigned Other) {
    Fix Trial = F;
    return Other < Call.getNumArgs() &&
           !Call.getArg(Other)->isDefaultArgument() &&
           partOf(Trial, Whole, Call.getArg(Other)->getSourceRange())
                   .getBegin() == Text.getBegin();
  };
  if (Shares(Index - 1) || (!After.str().empty() && Shares(Index + 1)) ||
      (F.source().text(Text).contains("__VA_ARGS__") &&
       (Index || !After.str().empty())))
    F.refuse(Call.getBeginLoc(),
             "a macro or a pack passes these arguments as one; expand it here");
  F.insertAt(Text.getBegin(), Before);
  if (!After.str().empty())
    F.insertAt(Text.getEnd(), After);
}

/// The user's macros that pass \p Loc on as a part of an argument.
static SmallVector<StringRef> macrosAround(SourceLocation Loc, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  SmallVector<StringRef> Names;
  for (; SM.isMacroArgExpansion(Loc); Loc = SM.getImmediateSpellingLoc(Loc)) {
    const SourceLocation Parameter =
        SM.getSpellingLoc(SM.getImmediateExpansionRange(Loc).getBegin());
    if (SM.isInSystemHeader(Parameter))
      continue;
    if (const Directive *Define =
            Unit.get<UserCode>().directives(Parameter).at(Parameter))
      Names.push_back(Define->FirstWord);
  }
  return Names;
}

bool mayBeQuoted(SourceLocation Loc, SourceLocation EndOfCall, Analyses &Unit) {
  Preprocessor &PP = Unit.getPreprocessor();
  const SmallVector<StringRef> Harmless = macrosAround(EndOfCall, Unit);
  llvm::SetVector<StringRef> Macros(llvm::from_range, macrosAround(Loc, Unit));
  for (size_t I = 0; I != Macros.size(); ++I)
    for (const MacroDirective *D =
             PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Macros[I]));
         D && !llvm::is_contained(Harmless, Macros[I]); D = D->getPrevious())
      if (const MacroInfo *Info = D->getMacroInfo();
          Info &&
          !PP.getSourceManager().isInSystemHeader(Info->getDefinitionLoc()))
        for (const Token &Each : Info->tokens()) {
          if (Each.isOneOf(tok::hash, tok::hashhash))
            return true;
          if (Each.is(tok::identifier))
            Macros.insert(Each.getIdentifierInfo()->getName());
        }
  return false;
}

std::string qualifiedName(const NamedDecl &D) {
  return StringRef(quotedName(D)).trim('\'').str();
}

std::string bindingOf(const VarDecl &Variable) {
  const IdentifierTable &Taken = Variable.getASTContext().Idents;
  std::string Name = Variable.getNameAsString() + "_binding";
  while (findIdentifier(Name, Taken))
    Name += "_";
  return Name;
}

} // namespace clang::cutidy::removed_api
