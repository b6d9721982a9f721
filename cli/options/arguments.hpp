// A command's options and positional arguments. CLI11 does the parsing; it stays behind this class because each file
// that includes it takes many seconds to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "options/values.hpp"
#include "psearch/erasure/puzzle.hpp"

namespace psearch::cli {

enum class Need { required, optional };

/// Declare each argument with the variable that it sets, and then call `parse`. `names` are as in "-o,--output".
class Arguments {
  public:
    /// The message of a UsageError that it throws is shown after the option's name.
    using Setter = std::function<void(const std::string&)>;

    Arguments(std::string_view command, std::string_view summary);
    ~Arguments();

    void flag(const std::string& names, bool& variable, const std::string& help);
    void option(const std::string& names, const std::string& value_name, const Setter& set, const std::string& help);
    /// An option that names a file.
    void file(const std::string& names, const std::string& value_name, std::string& path, const std::string& help,
              Need need = Need::optional);
    /// `variable` is a T or a std::optional<T>.
    template <std::integral T, class Variable>
    void number(const std::string& names, Variable& variable, T least, std::type_identity_t<T> most,
                const std::string& help) {
        option(
            names, "N", [=, &variable](const std::string& text) { variable = parse_integer(text, least, most); }, help);
    }

    void positional(const std::string& name, std::string& variable, const std::string& help,
                    Need need = Need::required);
    /// All the remaining words.
    void positionals(const std::string& name, std::vector<std::string>& list, const std::string& help,
                     Need need = Need::optional);
    /// The positional DOMAIN, which brings its own options. `parse` opens and prepares the puzzle.
    void domain(std::unique_ptr<Puzzle>& puzzle, Need need = Need::required);

    /// A line for the end of --help.
    void example(const std::string& command) { examples_ += "\n  " + command; }

    /// `words` follow the command's name. Gives the help if they ask for it. Throws UsageError.
    std::optional<std::string> parse(std::span<const std::string> words);

  private:
    struct Cli11;
    std::unique_ptr<Cli11> cli_;
    std::string examples_;
    std::unique_ptr<Puzzle>* puzzle_ = nullptr;
    int positionals_before_domain_ = 0;
};

}  // namespace psearch::cli
