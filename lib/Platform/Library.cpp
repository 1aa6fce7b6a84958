//===- Library.cpp - The standard library and its twins in libcu++ --------===//

#include "cutidy/Platform/Library.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy {

static constexpr StringRef Functional = "cuda/std/functional";
static constexpr StringRef Iterator = "cuda/std/iterator";

static constexpr LibraryType LibraryTypes[] = {
    {"array", "cuda/std/array", true, "to_array"},
    {"bitset", "cuda/std/bitset", false, ""},
    {"complex", "cuda/std/complex", false,
     "real imag abs arg norm conj proj polar exp log log10 pow sqrt sin cos "
     "tan asin acos atan sinh cosh tanh asinh acosh atanh"},
    {"optional", "cuda/std/optional", true, "make_optional nullopt in_place"},
    {"pair", "cuda/std/utility", true, "make_pair piecewise_construct"},
    {"span", "cuda/std/span", true, "as_bytes as_writable_bytes"},
    {"tuple", "cuda/std/tuple", false,
     "make_tuple tie forward_as_tuple tuple_cat ignore apply make_from_tuple"},
    {"variant", "cuda/std/variant", false, "holds_alternative get_if visit"},
    {"reverse_iterator", Iterator, true, "make_reverse_iterator"},
    {"move_iterator", Iterator, true, "make_move_iterator"},
    {"back_insert_iterator", Iterator, true, "back_inserter"},
    {"ranges::subrange", "cuda/std/ranges", false, ""},
    {"reference_wrapper", Functional, true, "ref cref"},
    // Nobody spells these two, which are what libstdc++ returns.
    {"_Not_fn", Functional, false, "not_fn"},
    {"_Mem_fn", Functional, false, "mem_fn"},
};

/// Companions of several types, which each of them declares for itself.
static constexpr StringRef Overloaded = "get swap";
static constexpr StringRef RangeAccess =
    "begin end cbegin cend rbegin rend crbegin crend size ssize data empty "
    "next prev distance advance";

static constexpr LibraryFamily LibraryFamilies[] = {
    // CUDA 12.6 has these only in private headers.
    {"min", "cuda/std/algorithm cuda/std/functional cuda/std/__algorithm/min.h",
     TwinOperands::Any},
    {"max", "cuda/std/algorithm cuda/std/functional cuda/std/__algorithm/max.h",
     TwinOperands::Any},
    {"clamp", "cuda/std/algorithm cuda/std/functional", TwinOperands::Any},
    {"minmax", "cuda/std/algorithm cuda/std/__algorithm/minmax.h",
     TwinOperands::Any},
    {"swap", "cuda/std/utility", TwinOperands::WithoutSwap},
    {"exchange as_const move_if_noexcept to_underlying cmp_equal cmp_not_equal "
     "cmp_less cmp_greater cmp_less_equal cmp_greater_equal in_range",
     "cuda/std/utility", TwinOperands::Any},
    {"addressof assume_aligned", "cuda/std/memory", TwinOperands::Any},
    {"plus minus multiplies divides modulus negate less greater less_equal "
     "greater_equal equal_to not_equal_to logical_and logical_or logical_not "
     "bit_and bit_or bit_xor bit_not",
     Functional, TwinOperands::Any},
    {"invoke", "cuda/std/functional", TwinOperands::Any},
    {"begin end cbegin cend size ssize data empty", "cuda/std/iterator",
     TwinOperands::Any},
    {"distance advance next prev", "cuda/std/iterator", TwinOperands::Builtin},
    {"gcd lcm midpoint partial_sum inclusive_scan exclusive_scan "
     "adjacent_difference transform_reduce",
     "cuda/std/numeric", TwinOperands::Builtin},
    {"bit_cast byteswap popcount countl_zero countl_one countr_zero countr_one "
     "has_single_bit bit_ceil bit_floor bit_width rotl rotr",
     "cuda/std/bit", TwinOperands::Any},
    {"memcmp memmove memchr strlen strcmp strncmp strcpy strncpy strchr "
     "strrchr",
     "cuda/std/cstring", TwinOperands::Builtin},
    {"div ldiv lldiv calloc", "cuda/std/cstdlib", TwinOperands::Builtin},
    {"acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf "
     "erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod fpclassify frexp "
     "hypot ilogb isfinite isgreater isgreaterequal isinf isless islessequal "
     "islessgreater isnan isnormal isunordered ldexp lerp lgamma llrint "
     "llround log log10 log1p log2 logb lrint lround nearbyint nextafter "
     "remainder remquo rint round scalbln scalbn signbit sin sinh sqrt tan "
     "tanh tgamma trunc",
     "cuda/std/cmath", TwinOperands::Builtin},
};

static bool isStandard(const NamedDecl &D, StringRef Names) {
  return isListed(nameOf(&D), Names) && isInNamespace(D, "std");
}

const LibraryType *libraryTypeOf(const NamedDecl *D) {
  if (!isa_and_present<CXXRecordDecl, ClassTemplateDecl>(D) ||
      !D->getIdentifier())
    return nullptr;
  for (const LibraryType &Type : LibraryTypes)
    if (Type.Name.ends_with(D->getName()) &&
        isNamed(D, ("std::" + Type.Name).str()))
      return &Type;
  return nullptr;
}

const LibraryType *libraryTypeOf(QualType T) {
  T = T.getNonReferenceType().getCanonicalType();
  if (const auto *Dependent = dyn_cast<TemplateSpecializationType>(T))
    return libraryTypeOf(Dependent->getTemplateName().getAsTemplateDecl());
  return libraryTypeOf(T->getAsCXXRecordDecl());
}

const LibraryType *companionOwner(const NamedDecl &D) {
  for (const LibraryType &Type : LibraryTypes)
    if (isStandard(D, Type.Companions))
      return &Type;
  return nullptr;
}

StringRef companionHeader(const NamedDecl &D, const LibraryType &Type) {
  if (const LibraryType *Owner = companionOwner(D))
    return Owner->Header;
  if (isStandard(D, Overloaded))
    return Type.Header;
  return isStandard(D, RangeAccess) ? Iterator : "";
}

bool roundsDifferently(StringRef Name) {
  return isListed(Name, "exp log* pow sqrt sin* cos* tan* asin* acos* atan*");
}

const LibraryType *libraryTypeServedBy(const ValueDecl &D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D))
    return libraryTypeOf(Method->getParent());
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function)
    return companionOwner(D);

  const LibraryType *Type = nullptr;
  for (const ParmVarDecl *Parameter : Function->parameters())
    if (!Type)
      Type = libraryTypeOf(Parameter->getType());
  if (!Type)
    Type = libraryTypeOf(Function->getReturnType());
  if (!Type)
    return nullptr;
  const bool HasTwin = Function->isOverloadedOperator()
                           ? isInNamespace(D, "std")
                           : !companionHeader(D, *Type).empty();
  return HasTwin ? Type : nullptr;
}

const LibraryFamily *familyOf(const NamedDecl &D) {
  // The iterator functions and comparisons of `ranges` mean the same.
  if (isUserCode(D) ||
      !(isInNamespace(D, "std") || isInNamespace(D, "") ||
        (isInNamespace(D, "std::ranges") &&
         isListed(nameOf(&D),
                  "begin end less* greater* equal_to not_equal_to"))))
    return nullptr;
  const LibraryFamily *Found =
      llvm::find_if(LibraryFamilies, [&](const LibraryFamily &Family) {
        return isListed(nameOf(&D), Family.Names);
      });
  return Found == std::end(LibraryFamilies) ? nullptr : Found;
}

bool acceptsLocalMemory(const FunctionDecl &Function) {
  constexpr StringRef Plain =
      "cudaMemcpy cudaMemset frexp frexpf memcmp memcpy memmove memset modf "
      "modff norm normf printf remquo remquof rnorm rnormf sincos sincosf "
      "sincospi sincospif __sincosf strlen";
  const bool IsMethod = isa<CXXMethodDecl>(Function);
  const StringRef Library = outermostNamespace(Function);
  if (Library.empty() || (IsMethod && Function.isTrivial()))
    return IsMethod || Function.isOverloadedOperator() ||
           isListed(nameOf(&Function), Plain);
  const std::string Name = Function.getQualifiedNameAsString();
  return (isInHostStandardLibrary(Function) || Library == "thrust" ||
          StringRef(Name).starts_with("cuda::std::")) &&
         !StringRef(Name).contains("atomic");
}

bool prints(const FunctionDecl &Function) {
  return isListed(nameOf(&Function), "printf fprintf puts fflush") ||
         (Function.getOverloadedOperator() == OO_LessLess &&
          isInHostStandardLibrary(Function));
}

bool answersOtherwise(const FunctionDecl *Function) {
  return isListed(nameOf(Function), "clock printf") && !isUserCode(*Function);
}

bool isMathFunction(const FunctionDecl &Function) {
  // Names with underscores are intrinsics, some of which synchronise threads.
  return !isUserCode(Function) && !isa<CXXMethodDecl>(Function) &&
         Function.getIdentifier() &&
         !isListed(Function.getName(), "__* putchar* rand* sleep usleep") &&
         !Function.param_empty() && Function.getReturnType()->isRealType() &&
         !Function.getReturnType()->isEnumeralType() &&
         llvm::all_of(Function.parameters(), [](const ParmVarDecl *P) {
           return P->getType()->isArithmeticType();
         });
}

bool isPureLibraryFunction(const FunctionDecl &Function) {
  if (isUserCode(Function))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method)
    return isMathFunction(Function) ||
           isListed(nameOf(&Function),
                    "atof atoi atol atoll strlen getCurrentCUDAStream") ||
           isNamed(classOf(Function.getReturnType()), "std::basic_string");
  // Containers and tensors answer these in ways that cannot be followed.
  if (Method->isConst() &&
      (isListed(
           nameOf(Method),
           "data data_ptr const_data_ptr mutable_data_ptr packed_accessor* "
           "contiguous defined dim numel size sizes stream stride strides") ||
       (isa<CXXConversionDecl>(Method) &&
        nameOf(Method->getParent()) == "CUDAStream")))
    return true;
  return isInHostStandardLibrary(Function) &&
         !nameOf(Method->getParent()).contains("atomic") &&
         Method->getOverloadedOperator() != OO_Call &&
         (Method->isConst() ||
          isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
          (nameOf(Method->getParent()) == "optional" && Method->param_empty() &&
           nameOf(Method) != "reset" && nameOf(Method) != "emplace"));
}

bool isParallelAlgorithm(const FunctionDecl &Function) {
  return isListed(outermostNamespace(Function), "cub thrust") &&
         Function.getIdentifier() && !Function.isCXXInstanceMember() &&
         !isListed(nameOf(&Function), "make_* raw_* device_pointer_cast");
}

} // namespace clang::cutidy
