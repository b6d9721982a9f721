#include "psearch/domain/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "psearch/domain/spelling.hpp"
#include "psearch/domain/text_source.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

using namespace spelling;

class Reader::Scanner {
  public:
    explicit Scanner(TextSource source) : source_(std::move(source)) {}

    std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most) {
        expect(what);
        const std::int64_t value = take(what);
        if (value < least || value > most)
            fail(fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
        return value;
    }

    void numbers(std::string_view what, std::span<std::uint8_t> out, int most) {
        const int most_digit = std::min(most, 9);
        for (std::uint8_t *slot = out.data(), *end = slot + out.size(); slot != end;) {
            // Lone digits make up the largest files. Locals, since a store of a byte could change any member.
            const char* next = next_;
            const char* last = last_;
            while (slot != end) {
                if (*next >= '0' && *next <= '0' + most_digit && is_gap(next[1])) {
                    *slot++ = *next - '0';
                    last = next;
                    next += 2;
                } else if (is_gap(*next)) {
                    ++next;
                } else {
                    break;
                }
            }
            next_ = next;
            last_ = last;
            if (slot != end) *slot++ = number(what, 0, most);
        }
    }

    std::span<const std::int64_t> line(std::string_view what) {
        expect(what);
        line_.clear();
        do {
            if (line_.size() == most_on_a_line) fail(fmt::format("the line holds over {} numbers", most_on_a_line));
            line_.push_back(take(what));
            next_ = skip_separators(next_);
        } while (!ends_line(next_));
        return line_;
    }

    /// Moves to the next word, which takes the blame from now on; false at the end of the file.
    bool find_word() {
        while (is_gap(*next_)) ++next_;
        if (!is_digit(*next_) && !skip_to_word()) return false;
        last_ = next_;
        in_data_ = true;
        return true;
    }

    bool at_end() {
        const bool is_past_instances = in_data_ && instance == 0;
        if (!find_word()) return true;
        // Text after the last instance is named for what it is, not as one instance too many.
        if (is_past_instances && !value_of(word_at(next_))) refuse("a number");
        return false;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        const std::string which = instance == 0 ? "" : fmt::format("instance {}: ", instance);
        throw UsageError(fmt::format("{}:{}: {}{}{}", source_.name(), blamed_line(), which, cause, doubt_));
    }

    std::uint64_t instance = 0;
    std::string id;

  private:
    static constexpr std::size_t most_on_a_line = 1U << 16U;

    void expect(std::string_view what) {
        if (!find_word()) fail(fmt::format("the file ends where {} should be", what));
    }

    /// Reads the word at `next_`.
    std::int64_t take(std::string_view what) {
        constexpr int safe_digits = std::numeric_limits<std::int64_t>::digits10;
        const bool negative = *next_ == '-';
        const char* const digits = next_ + static_cast<int>(negative);
        const char* end = digits;
        std::uint64_t size = 0;
        for (; is_digit(*end); ++end) size = size * 10 + (*end - '0');
        if (end == digits || end - digits > safe_digits || !is_gap(*end)) return take_unusual(what);
        next_ = end;
        return static_cast<std::int64_t>(negative ? -size : size);
    }

    [[gnu::noinline]] std::int64_t take_unusual(std::string_view what) {
        const std::string_view word = word_at(next_);
        const std::optional<std::int64_t> value = value_of(word);
        if (!value) refuse(what);
        next_ += word.size();
        return *value;
    }

    [[noreturn]] void refuse(std::string_view what) const {
        const std::string_view word = word_at(next_);
        fail(fmt::format("expected {}, found {}{}", what, excerpt(word), flaw_of(word)));
    }

    /// Passes comments, titles and the ends of pieces.
    [[gnu::noinline]] bool skip_to_word() {
        while (true) {
            next_ = skip_separators(next_);
            if (*next_ == '\0') {
                if (!refill()) return false;
            } else if (ends_line(next_)) {
                while (*next_++ != '\n') continue;
            } else if (!in_data_ && starts_with_letter(next_)) {
                skip_title();
            } else {
                return true;
            }
        }
    }

    void skip_title() {
        last_ = next_;
        const int numbers = count_numbers(next_);
        if (numbers > most_numbers_in_a_title) {
            fail(
                fmt::format("the line starts with {} like a title, but its numbers could be data; "
                            "correct it, or put # in front of a title",
                            excerpt(word_at(next_))));
        }
        const std::string_view word = word_at(next_);
        if (numbers > 0 || ends_line(skip_separators(next_ + word.size()))) {
            doubt_ = fmt::format(" (the line that starts with {} was taken for a title)", excerpt(word));
        }
        while (*next_ != '\n') ++next_;
    }

    bool refill() {
        earlier_line_ = blamed_line();
        last_ = nullptr;
        next_ = source_.next().data();
        if (*next_ == '\0' && !in_data_) fail("the file holds no numbers");
        return *next_ != '\0';
    }

    std::uint64_t blamed_line() const { return last_ != nullptr ? source_.line_at(last_) : earlier_line_; }

    TextSource source_;
    const char* next_ = "";
    const char* last_ = nullptr;      // on the line of the number last read, if that is in the present piece
    std::uint64_t earlier_line_ = 1;  // that line, if it is not
    bool in_data_ = false;
    std::string doubt_;  // about a title that may be a mistyped line of data, and the cause of a later fault
    std::vector<std::int64_t> line_;
};

Reader::Reader(int descriptor, std::string file_name)
    : scanner_(std::make_unique<Scanner>(TextSource(descriptor, std::move(file_name)))) {}
Reader::Reader(std::string_view text, std::string file_name)
    : scanner_(std::make_unique<Scanner>(TextSource(text, std::move(file_name)))) {}
Reader::~Reader() = default;

std::int64_t Reader::number(std::string_view what, std::int64_t least, std::int64_t most) {
    return scanner_->number(what, least, most);
}
void Reader::numbers(std::string_view what, std::span<std::uint8_t> out, int most) {
    scanner_->numbers(what, out, most);
}
std::span<const std::int64_t> Reader::line(std::string_view what) { return scanner_->line(what); }
void Reader::identify(std::string id) { scanner_->id = std::move(id); }
void Reader::fail(std::string_view cause) const { scanner_->fail(cause); }
bool Reader::at_end() { return scanner_->at_end(); }
void Reader::set_instance(std::uint64_t number) { scanner_->instance = number; }
bool Reader::is_first_instance() const { return scanner_->instance == 1; }
std::string Reader::take_id() { return scanner_->id.empty() ? std::string() : std::exchange(scanner_->id, {}); }

}  // namespace psearch
