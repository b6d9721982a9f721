# shellcheck shell=bash
# What the scripts share: the Debian packages, the build, and the environment for mpirun.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# PACKAGE:COMMAND is not needed where COMMAND exists, as it may from a cluster's modules.
build_packages=(g++:g++ cmake:cmake ninja-build:ninja libtbb-dev libfmt-dev libxxhash-dev libcli11-dev
    nlohmann-json3-dev libsimdjson-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3:python3 strace:strace)

say() { echo "${0##*/}: $*" >&2; }

die() {
    say "$@"
    exit 1
}

installed() { [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

# Installs whichever of the given packages are missing. Without dpkg it is left to CMake to name what it lacks.
need() {
    command -v dpkg-query >/dev/null || return 0
    local entry missing=() as_root=()
    for entry in "$@"; do
        [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null && continue
        installed "${entry%:*}" || missing+=("${entry%:*}")
    done
    ((${#missing[@]})) || return 0

    local advice="ask an administrator for: apt-get install ${missing[*]}"
    say "missing packages: ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
        sudo -n true 2>/dev/null || { [[ -t 2 ]] && command -v sudo >/dev/null && sudo -v; } ||
            die "no right to install them; $advice"
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 </dev/null || say "some package lists are out of date"
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >&2 </dev/null || die "that failed; $advice"
}

# The build's packages and the given ones. Any MPI whose compiler wrapper finds its header will do.
need_for_build() {
    local mpi=(libopenmpi-dev openmpi-bin)
    if ! installed libopenmpi-dev && mpicxx -E -x c++ - <<<'#include <mpi.h>' &>/dev/null; then mpi=(); fi
    need "${build_packages[@]}" "${mpi[@]}" "$@"
}

# configure PRESET FOLDER [CMAKE_OPTION...]
configure() {
    local launcher=()
    command -v ccache >/dev/null && launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    cmake -S "$root" --preset "$1" -B "$2" --log-level=WARNING "${launcher[@]}" "${@:3}" >&2
}

# build FOLDER [NINJA_ARGUMENT...]
build() {
    CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
        -- "${@:2}" >&2 </dev/null
}

# Lets Open MPI 4 and 5 start as root, and with more ranks than cores.
allow_any_mpirun() {
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
}

link_program() { [[ $root/psearch -ef $root/build/release/psearch ]] || ln -sf build/release/psearch "$root/psearch"; }
