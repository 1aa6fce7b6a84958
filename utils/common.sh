# What the scripts in this folder share.
# shellcheck shell=bash disable=SC2034

llvm=22
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
venv=$root/.deps/venv
# test/lit.cfg.py looks here too.
newest_cuda=$root/.deps/newest-cuda
# lib/Toolchain/Toolkit.cpp looks here too.
own_cuda=${XDG_DATA_HOME:-$HOME/.local/share}/cutidy/cuda

say() { echo "cutidy: $*" >&2; }

die() {
  say "$@"
  exit 2
}

# Prints the nvcc of the toolkit that cutidy would use, or nothing.
find_nvcc() {
  local nvcc
  for nvcc in "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "${CUDA_PATH:+$CUDA_PATH/bin/nvcc}" \
    "$(command -v nvcc)" {/usr/local/cuda,/opt/cuda,"$own_cuda"}/bin/nvcc; do
    if [[ -x $nvcc ]]; then
      echo "$nvcc"
      return
    fi
  done
}

# build_targets TARGET...
# A build folder that is already configured keeps its settings.
build_targets() {
  if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    local options=(-G Ninja)
    if [[ -n ${CI:-} ]]; then
      options+=(-DCUTIDY_WERROR=ON)
    fi
    say "building in $build; the first time takes several minutes"
    cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" >&2
  fi
  cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
}
