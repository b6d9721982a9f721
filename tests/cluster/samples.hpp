// What the tests of the cluster layer share.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "psearch/cluster/parcel.hpp"

namespace psearch::cluster {

/// A result all of whose fields follow from its index.
inline Result sample(std::uint64_t index, Status status = Status::solved) {
    return {index,
            index * 1000,
            index << 40U,
            static_cast<float>(index) / 8,
            static_cast<Cost>(index % 300),
            status,
            Algorithm::ida,
            static_cast<std::uint8_t>(index % 3)};
}

inline std::string sample_moves(std::uint64_t index) { return std::string(index % 5, 'U'); }

inline std::string line_of(const Result& r, std::string_view moves) {
    return (testing::Message() << r.index << ' ' << name_of(r.status) << ' ' << r.cost << ' ' << name_of(r.algorithm)
                               << ' ' << +r.heuristic << ' ' << r.expanded << ' ' << r.generated << ' ' << r.seconds
                               << ' ' << moves)
        .GetString();
}

inline std::string sample_line(std::uint64_t index, Status status = Status::solved) {
    return status == Status::pending ? line_of({.index = index}, "")
                                     : line_of(sample(index, status), sample_moves(index));
}

inline Parcel parcel_of(const std::vector<std::uint64_t>& indices, Status status = Status::solved) {
    Results results;
    for (const std::uint64_t index : indices) results.add(sample(index, status), sample_moves(index));
    return Parcel::of(results);
}

/// A sink that keeps its results as lines.
inline auto into(std::vector<std::string>& lines) {
    return [&lines](const Result& result, std::string_view moves) { lines.push_back(line_of(result, moves)); };
}

class InFolder : public testing::Test {
  protected:
    InFolder() { std::filesystem::create_directory(folder); }
    ~InFolder() override { std::filesystem::remove_all(folder); }

    std::string path(const std::string& name) const { return folder + "/" + name; }
    void write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        std::filesystem::remove(path(name));  // ext4 would flush a file that is overwritten
        std::ofstream(path(name), std::ios::binary) << bytes;
    }
    std::string read(const std::string& name) const {
        return (std::ostringstream() << std::ifstream(path(name), std::ios::binary).rdbuf()).str();
    }

    const std::string folder = testing::TempDir() + "psearch-cluster-" + std::to_string(::getpid());
};

}  // namespace psearch::cluster
