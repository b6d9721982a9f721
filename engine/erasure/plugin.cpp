#include "psearch/erasure/plugin.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <system_error>

extern "C" [[gnu::visibility("hidden")]] const Elf64_Ehdr __ehdr_start;  // this program's own, from the linker

namespace psearch {
namespace {

[[noreturn]] void refuse(const std::string& path, std::string_view cause) {
    throw UsageError(fmt::format("{}: {}", path, cause));
}

/// The bytes of a whole shared library. The dynamic loader would die of SIGBUS on one whose copy was cut short, and
/// says of one for another processor that it does not exist.
std::string read_library(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) refuse(path, "cannot open the plug-in: " + error.message());
    std::ifstream file(path, std::ios::binary);
    if (!file) refuse(path, "cannot open the plug-in: " + std::generic_category().message(errno));

    Elf64_Ehdr header{};
    file.read(reinterpret_cast<char*>(&header), sizeof header);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        refuse(path, "not a psearch plug-in: it is no shared library (psearch_add_domain in CMake builds one)");
    }
    const bool whole = file && header.e_shoff + std::uintmax_t{header.e_shnum} * header.e_shentsize <= size;
    if (!whole) refuse(path, "the plug-in is cut short; copy or build it again");
    if (header.e_machine != __ehdr_start.e_machine) refuse(path, "the plug-in was built for another processor");

    std::string bytes(size, '\0');
    if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) refuse(path, "cannot read the plug-in");
    return bytes;
}

template <class Function>
Function* entry_point(void* library, const char* name, const std::string& path) {
    void* address = dlsym(library, name);
    if (address == nullptr) {
        refuse(path,
               "not a psearch plug-in: it registers no domain (that takes PSEARCH_DOMAIN and psearch_add_domain)");
    }
    return reinterpret_cast<Function*>(address);
}

std::unique_ptr<Puzzle> construct(Puzzle* (*make)(), const std::string& path) {
    try {
        return std::unique_ptr<Puzzle>(make());
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("{}: the plug-in failed to start: {}", path, error.what()));
    } catch (...) {
        throw std::runtime_error(fmt::format("{}: the plug-in failed to start, with an unknown exception", path));
    }
}

}  // namespace

std::unique_ptr<Puzzle> load_plugin(const std::string& path) {
    const std::string bytes = read_library(path);
    void* library = dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) refuse(path, fmt::format("cannot load the plug-in: {}", dlerror()));

    const int version = entry_point<int()>(library, "psearch_interface_version", path)();
    if (version != interface_version) {
        refuse(path,
               fmt::format("the plug-in is for interface version {:07x}, and this psearch has {:07x}; build it again",
                           version, interface_version));
    }
    auto puzzle = construct(entry_point<Puzzle*()>(library, "psearch_make_puzzle", path), path);
    puzzle->build = fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
    return puzzle;
}

}  // namespace psearch
