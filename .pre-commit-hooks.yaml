# Both hooks run the cutidy on PATH, which does its own parallel work.
- id: cutidy
  name: cutidy
  description: Report C++ that CUDA kernels cannot run.
  entry: cutidy
  language: system
  files: '\.cuh?$'
  require_serial: true
- id: cutidy-fix
  name: cutidy --fix
  description: Rewrite C++ that CUDA kernels cannot run.
  entry: cutidy --fix
  language: system
  files: '\.cuh?$'
  require_serial: true
