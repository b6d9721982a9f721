// A domain's own command-line options, free of any argument parser.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace psearch {

struct Option {
    std::string name;  // with its dashes
    std::string help;
    std::function<std::string()> get;
    std::function<void(const std::string&)> set;  // throws UsageError
};

class Options {
  public:
    /// The variable's present value is the default.
    void add(std::string name, int& variable, int least, int most, std::string help);
    void add(std::string name, std::string& variable, std::string help);

    /// Throws UsageError for an unknown name or a bad value.
    void set(std::string_view name, const std::string& value) const;
    const std::vector<Option>& list() const { return list_; }

  private:
    std::vector<Option> list_;
};

}  // namespace psearch
