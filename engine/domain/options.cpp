#include "psearch/domain/options.hpp"

#include <fmt/format.h>

#include <charconv>

#include "psearch/domain/types.hpp"

namespace psearch {

void Options::add(std::string name, int& variable, int least, int most, std::string help) {
    const auto set = [&variable, name, least, most](const std::string& text) {
        int value = 0;
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, value);
        if (error != std::errc() || stop != end || value < least || value > most) {
            throw UsageError(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, least, most, text));
        }
        variable = value;
    };
    list_.push_back({std::move(name), std::move(help), [&variable] { return std::to_string(variable); }, set});
}

void Options::add(std::string name, std::string& variable, std::string help) {
    list_.push_back({std::move(name), std::move(help), [&variable] { return variable; },
                     [&variable](const std::string& text) { variable = text; }});
}

void Options::set(std::string_view name, const std::string& value) const {
    for (const Option& option : list_) {
        if (option.name == name) return option.set(value);
    }
    throw UsageError(fmt::format("the domain has no option {}", name));
}

}  // namespace psearch
