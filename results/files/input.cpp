#include "psearch/results/files/input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "psearch/domain/reader.hpp"

namespace psearch::results {
namespace {

std::vector<std::string> or_stdin(const std::vector<std::string>& paths) {
    return paths.empty() ? std::vector<std::string>{"-"} : paths;
}

}  // namespace

File open_input(const std::string& path) try {
    if (path == "-") {
        if (::isatty(STDIN_FILENO) != 0) fmt::print(stderr, "psearch: waiting for input; end it with Ctrl-D\n");
        return File::duplicate(STDIN_FILENO, "stdin");
    }
    if (std::filesystem::is_directory(path)) throw std::system_error(EISDIR, std::generic_category());
    return {path, O_RDONLY};
} catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot read {}: {}", path, error.code().message()));
}

Batch read_batch(const Puzzle& puzzle, const std::vector<std::string>& paths, std::size_t most_bytes) {
    Batch batch;
    batch.most_bytes = most_bytes;
    for (const std::string& path : or_stdin(paths)) {
        const File file = open_input(path);
        Reader reader(file.descriptor(), file.name());
        puzzle.read(reader, batch);
    }
    return batch;
}

bool reads_stdin(const std::vector<std::string>& paths) {
    return paths.empty() || std::find(paths.begin(), paths.end(), "-") != paths.end();
}

std::vector<std::string> named_inputs(const std::vector<std::string>& paths) {
    std::vector<std::string> names = paths;
    std::erase(names, "-");
    std::error_code ignored;
    if (reads_stdin(paths) && std::filesystem::is_regular_file("/dev/stdin", ignored)) {
        names.push_back(std::filesystem::canonical("/dev/stdin", ignored));
    }
    return names;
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

}  // namespace psearch::results
