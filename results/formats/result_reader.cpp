#include "psearch/results/formats/result_reader.hpp"

#include <fmt/format.h>

#include "psearch/domain/spelling.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/formats/text_line.hpp"

namespace psearch::results {

ResultReader::ResultReader(const std::string& path)
    : file_(open_input(path)), source_(file_.descriptor(), file_.name()) {}

bool ResultReader::next(SavedResult& result) {
    while (!rest_.empty() || !(rest_ = source_.next()).empty()) {
        const char* const start = spelling::skip_separators(rest_.data());
        const std::size_t end = rest_.find('\n');
        std::string_view line(start, rest_.data() + end);
        rest_.remove_prefix(end + 1);
        ++line_;
        if (spelling::ends_line(start)) continue;
        if (line.ends_with('\r')) line.remove_suffix(1);

        result.clear();
        result.line = line_;
        result.index = count_ + 1;
        try {
            if (!parse(line, result)) continue;
        } catch (const UsageError& cause) {
            throw UsageError(fmt::format("{}:{}: {}", name(), line_, cause.what()));
        }
        ++count_;
        return true;
    }
    if (count_ == 0 && !title_fault_.empty()) throw UsageError(title_fault_);
    return false;
}

bool ResultReader::parse(std::string_view line, SavedResult& result) {
    if (line.front() == '[') throw UsageError("results in JSON are one object a line; `jq -c '.[]'` unpacks a list");
    if (count_ > 0 ? !is_text_ : line.front() == '{') {
        json_.parse(line, result);
        return true;
    }
    if (parse_text_line(line, result)) {
        is_text_ = true;
        return true;
    }
    const std::string cause =
        fmt::format("expected a cost or a status such as \"too difficult\", found {}", excerpt(line));
    if (count_ > 0 || !spelling::starts_with_letter(line.data()) ||
        spelling::count_numbers(line.data()) > spelling::most_numbers_in_a_title) {
        throw UsageError(cause);
    }
    if (title_fault_.empty()) title_fault_ = fmt::format("{}:{}: {}", name(), line_, cause);
    return false;
}

}  // namespace psearch::results
