#include "options/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "catalog.hpp"

namespace psearch::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const std::string& names, const Arguments::Setter& set,
                        const std::string& help) {
    const auto apply = [set, name = names.substr(names.find(',') + 1)](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) set(value);
        } catch (const UsageError& error) {
            const std::string message = error.what();
            throw UsageError(message.starts_with(name) ? message : name + ": " + message);
        }
        return true;
    };
    return app.add_option(names, apply, help);
}

CLI::Option* add_positional(CLI::App& app, const std::string& name, const Arguments::Setter& set,
                            const std::string& help, Need need) {
    return add_option(app, name, set, help)->type_name("")->required(need == Need::required)->take_all();
}

/// DOMAIN has to be known before parsing, because it brings options. So this skips over the options by itself, and
/// takes each unknown one for a domain's, which all have a value.
std::optional<std::string> find_domain(const CLI::App& app, int positionals_before,
                                       std::span<const std::string> words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        if (word.size() < 2 || word[0] != '-') {
            if (positionals_before-- == 0) return word;
            continue;
        }
        const CLI::Option* known = app.get_option_no_throw(word);
        const bool holds_value = word[1] == '-' ? word.find('=') != std::string::npos : word.size() > 2;
        if (word != "--" && !holds_value && (known == nullptr || known->get_items_expected_max() > 0)) ++i;
    }
    return std::nullopt;
}

void add_options_of(const Puzzle& puzzle, CLI::App& app) {
    const std::string& domain = puzzle.description().name;
    for (const Option& option : puzzle.options().list()) {
        if (app.get_option_no_throw(option.name) != nullptr) {
            throw UsageError("the option " + option.name + " of " + domain + " has the name of one of psearch's own");
        }
        add_option(app, option.name, option.set, option.help)
            ->type_name("VALUE")
            ->default_str(option.get())
            ->group("Options of " + domain);
    }
}

}  // namespace

struct Arguments::Cli11 : CLI::App {
    using CLI::App::App;
};

Arguments::Arguments(std::string_view command, std::string_view summary)
    : cli_(std::make_unique<Cli11>(std::string(summary), "psearch " + std::string(command))) {
    cli_->option_defaults()->take_last();  // a job script may override an earlier option
}

Arguments::~Arguments() = default;

void Arguments::flag(const std::string& names, bool& variable, const std::string& help) {
    cli_->add_flag_callback(
        names, [&variable] { variable = true; }, help);
}

void Arguments::option(const std::string& names, const std::string& value_name, const Setter& set,
                       const std::string& help) {
    add_option(*cli_, names, set, help)->type_name(value_name);
}

void Arguments::file(const std::string& names, const std::string& value_name, std::string& path,
                     const std::string& help, Need need) {
    const auto set = [&path](const std::string& text) { path = parse_file_name(text); };
    add_option(*cli_, names, set, help)->type_name(value_name)->required(need == Need::required);
}

void Arguments::positional(const std::string& name, std::string& variable, const std::string& help, Need need) {
    add_positional(
        *cli_, name, [&variable](const std::string& word) { variable = word; }, help, need);
    if (puzzle_ == nullptr) ++positionals_before_domain_;
}

void Arguments::positionals(const std::string& name, std::vector<std::string>& list, const std::string& help,
                            Need need) {
    const auto append = [&list](const std::string& word) { list.push_back(word); };
    add_positional(*cli_, name, append, help, need)->expected(1, -1)->allow_extra_args();
}

void Arguments::domain(std::unique_ptr<Puzzle>& puzzle, Need need) {
    add_positional(
        *cli_, "DOMAIN", [](const std::string&) {}, "triangle, unlock, tiles, or the path of a plug-in", need);
    puzzle_ = &puzzle;
}

std::optional<std::string> Arguments::parse(std::span<const std::string> words) {
    CLI::App& app = *cli_;
    if (!examples_.empty()) app.footer("Examples:" + examples_);
    if (const auto name = puzzle_ != nullptr ? find_domain(app, positionals_before_domain_, words) : std::nullopt) {
        *puzzle_ = open_domain(*name);
        add_options_of(**puzzle_, app);
    }

    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        return app.help();
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + " (see " + app.get_name() + " --help)");
    }
    if (puzzle_ != nullptr && *puzzle_) (*puzzle_)->prepare();
    return std::nullopt;
}

}  // namespace psearch::cli
