#include "input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "psearch/reader.hpp"

namespace psearch::cli {
namespace {

std::vector<std::string> or_stdin(const std::vector<std::string>& paths) {
    return paths.empty() ? std::vector<std::string>{"-"} : paths;
}

}  // namespace

cluster::File open_input(const std::string& path) try {
    if (path == "-") {
        if (::isatty(STDIN_FILENO) != 0) fmt::print(stderr, "psearch: waiting for input; end it with Ctrl-D\n");
        return cluster::File::duplicate(STDIN_FILENO, "stdin");
    }
    if (std::filesystem::is_directory(path)) throw std::system_error(EISDIR, std::generic_category());
    return {path, O_RDONLY};
} catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot read {}: {}", path, error.code().message()));
}

Batch read_batch(const Puzzle& puzzle, const std::vector<std::string>& paths) {
    Batch batch;
    for (const std::string& path : or_stdin(paths)) {
        const cluster::File file = open_input(path);
        Reader reader(file.descriptor(), file.name());
        puzzle.read(reader, batch);
    }
    return batch;
}

void refuse_overwriting(const std::string& output, const std::vector<std::string>& inputs) {
    std::error_code ignored;
    if (output == "-" || !std::filesystem::is_regular_file(output, ignored)) return;
    for (const std::string& input : or_stdin(inputs)) {
        if (std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, ignored)) {
            throw UsageError(fmt::format("{} is also an input; name another file for the output", output));
        }
    }
}

}  // namespace psearch::cli
