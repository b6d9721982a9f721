# A compiler, MPI and every library that psearch and its tests need, without root: see docs/building.md.
name: psearch
channels:
  - conda-forge
dependencies:
  - gxx
  - sysroot_linux-64=2.28  # the C library of RHEL 8, so that the program runs there and on anything newer
  - cmake
  - ninja
  - tbb-devel>=2022
  - fmt
  - xxhash
  - cli11
  - nlohmann_json
  - simdjson
  - openmpi
  # For the tests.
  - gtest
  - gmock
  - rapidcheck
  - benchmark
  - python
