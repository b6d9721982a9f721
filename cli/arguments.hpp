// What a command takes on the command line, as plain data. Only parser.cpp knows the library that parses it.
#pragma once

#include <charconv>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "psearch/erasure/puzzle.hpp"

namespace psearch::cli {

/// Throws UsageError unless the whole text is a number within the range.
template <std::integral T>
T parse_integer(std::string_view text, T least, T most) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
        throw UsageError("expected a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                         ", not '" + std::string(text) + "'");
    }
    return value;
}

enum class Need { required, optional };

class Arguments {
  public:
    /// The message of a UsageError that it throws is shown after the option's name.
    using Setter = std::function<void(const std::string&)>;

    enum class Kind { flag, option, positional, positionals, domain };
    struct Entry {
        Kind kind;
        std::string names;  // "-o,--output" or "FILE"
        std::string value_name;
        std::string help;
        Setter set;
        Need need = Need::optional;
    };

    void flag(std::string names, bool& variable, std::string help) {
        add({Kind::flag, std::move(names), "", std::move(help), [&variable](const std::string&) { variable = true; }});
    }
    void option(std::string names, std::string value_name, Setter set, std::string help, Need need = Need::optional) {
        add({Kind::option, std::move(names), std::move(value_name), std::move(help), std::move(set), need});
    }
    void option(std::string names, std::string value_name, std::string& variable, std::string help,
                Need need = Need::optional) {
        option(std::move(names), std::move(value_name), assign(variable), std::move(help), need);
    }
    /// `variable` is a T or a std::optional<T>.
    template <std::integral T, class Variable>
    void number(std::string names, Variable& variable, T least, std::type_identity_t<T> most, std::string help) {
        const auto set = [=, &variable](const std::string& text) { variable = parse_integer(text, least, most); };
        option(std::move(names), "N", set, std::move(help));
    }

    void positional(std::string name, std::string& variable, std::string help, Need need = Need::required) {
        add({Kind::positional, std::move(name), "", std::move(help), assign(variable), need});
    }
    /// All the remaining words.
    void positionals(std::string name, std::vector<std::string>& list, std::string help, Need need = Need::optional) {
        const auto set = [&list](const std::string& word) { list.push_back(word); };
        add({Kind::positionals, std::move(name), "", std::move(help), set, need});
    }
    /// The positional DOMAIN, which brings its own options. The puzzle is prepared when the command runs.
    void domain(std::unique_ptr<Puzzle>& puzzle, Need need = Need::required) {
        puzzle_ = &puzzle;
        add({Kind::domain, "DOMAIN", "", "triangle, unlock, tiles, or the path of a plug-in", [](auto&) {}, need});
    }

    /// A line for the end of --help.
    void example(std::string command) { examples_.push_back(std::move(command)); }

    const std::vector<Entry>& entries() const { return entries_; }
    const std::vector<std::string>& examples() const { return examples_; }
    /// Where DOMAIN goes, if the command takes one.
    std::unique_ptr<Puzzle>* puzzle() const { return puzzle_; }

  private:
    static Setter assign(std::string& variable) {
        return [&variable](const std::string& text) { variable = text; };
    }
    void add(Entry entry) { entries_.push_back(std::move(entry)); }

    std::vector<Entry> entries_;
    std::vector<std::string> examples_;
    std::unique_ptr<Puzzle>* puzzle_ = nullptr;
};

}  // namespace psearch::cli
