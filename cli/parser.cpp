#include "parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "catalog.hpp"

namespace psearch::cli {
namespace {

using Kind = Arguments::Kind;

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

/// `-o "$UNSET"` and `-o $UNSET --moves` are slips, not names.
Arguments::Setter checked_setter(const Arguments::Entry& entry) {
    const std::string& value = entry.value_name;
    if (value != "FILE" && value != "PAGE.html") return entry.set;
    return [&entry](const std::string& path) {
        if (path.empty()) throw UsageError("the file's name is empty");
        if (path.starts_with('-') && path != "-") {
            throw UsageError("expected a file, not '" + path + "'; for a file of that name, write ./" + path);
        }
        entry.set(path);
    };
}

void add(CLI::App& app, const Arguments::Entry& entry) {
    if (entry.kind == Kind::flag) {
        const auto set = [&entry] { entry.set(""); };
        app.add_flag_callback(entry.names, set, entry.help);
        return;
    }
    CLI::Option* option = add_option(app, entry.names, checked_setter(entry), entry.help);
    option->type_name(entry.value_name)->required(entry.need == Need::required);
    if (entry.kind == Kind::positionals) option->expected(1, -1)->allow_extra_args();
}

/// DOMAIN has to be known before parsing, because it brings options. Each of those takes a value.
std::optional<std::string> find_domain(const CLI::App& app, const Arguments& arguments,
                                       std::span<const std::string> words) {
    int positionals_before = 0;
    for (const Arguments::Entry& entry : arguments.entries()) {
        if (entry.kind == Kind::domain) break;
        if (entry.kind == Kind::positional) ++positionals_before;
    }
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

std::optional<std::string> parse(const CommandEntry& command, const Arguments& arguments,
                                 std::span<const std::string> words) {
    CLI::App app(std::string(command.summary), "psearch " + std::string(command.name));
    app.option_defaults()->take_last();  // a job script may override an earlier option
    for (const Arguments::Entry& entry : arguments.entries()) add(app, entry);
    for (CLI::Option* option : app.get_options([](CLI::Option* each) { return each->get_positional(); })) {
        option->take_all();
    }

    std::string examples;
    for (const std::string& example : arguments.examples()) examples += "\n  " + example;
    if (!examples.empty()) app.footer("Examples:" + examples);

    std::unique_ptr<Puzzle>* puzzle = arguments.puzzle();
    if (const auto name = puzzle != nullptr ? find_domain(app, arguments, words) : std::nullopt) {
        *puzzle = open_domain(*name);
        add_options_of(**puzzle, app);
    }

    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        return app.help();
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + " (see " + app.get_name() + " --help)");
    }
    if (puzzle != nullptr && *puzzle) (*puzzle)->prepare();
    return std::nullopt;
}

}  // namespace psearch::cli
