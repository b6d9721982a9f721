// A fixture with a scratch folder.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace psearch {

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

    const std::string folder = testing::TempDir() + "psearch-test-" + std::to_string(::getpid());
};

}  // namespace psearch
