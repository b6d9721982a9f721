#include "psearch/domain/text_source.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "psearch/domain/types.hpp"

namespace psearch {
namespace {

constexpr std::size_t read_size = std::size_t{64} << 10U;  // stays in the cache from reading to parsing
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Counting in a byte lets the compiler use every lane of a vector, which std::count does not.
std::uint64_t count_lines(std::string_view text) {
    constexpr std::size_t block = 128;
    std::uint64_t total = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t lines = 0;
        for (std::size_t i = 0; i < block; ++i) lines += static_cast<std::uint8_t>(text[i] == '\n');
        total += lines;
    }
    return total + std::count(text.begin(), text.end(), '\n');
}

/// Spreadsheets on a Mac may end a line with a carriage return alone.
void replace_lone_returns(std::string& text) {
    char* const bytes = text.data();
    const std::size_t size = text.size();
    for (std::size_t i = std::min(text.find('\r'), size); i < size; ++i) {
        const char following = bytes[i + 1];
        bytes[i] = bytes[i] == '\r' && following != '\n' ? '\n' : bytes[i];
    }
}

std::string_view remedy_for_binary(std::string_view start) {
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "is UTF-16 text; save it as UTF-8";
    if (start.starts_with("\x1F\x8B")) return "is compressed; unpack it, or pipe it through zcat";
    if (start.starts_with("PK\x03\x04")) return "is a workbook or a zip archive; save the data as CSV or plain text";
    return "is binary or UTF-16 (it holds a NUL byte); save it as UTF-8 text";
}

}  // namespace

TextSource::TextSource(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

TextSource::TextSource(std::string_view text, std::string name) : name_(std::move(name)), rest_(text) {
    refuse_binary(text);
}

std::string_view TextSource::next() {
    piece_.assign(rest_);
    const std::size_t whole = read_lines();
    rest_.assign(piece_, whole);
    piece_.resize(whole);

    if (lines_ == 0 && piece_.starts_with(byte_order_mark)) piece_.erase(0, byte_order_mark.size());
    replace_lone_returns(piece_);
    if (!piece_.empty() && piece_.back() != '\n') piece_ += '\n';
    lines_ += count_lines(piece_);
    return piece_;
}

std::uint64_t TextSource::line_at(const char* place) const {
    return lines_ + 1 - count_lines(std::string_view(piece_).substr(place - piece_.data()));
}

/// Reads on until a line or the file ends, and gives the length of the whole lines.
std::size_t TextSource::read_lines() {
    while (descriptor_ >= 0) {
        const std::size_t held = piece_.size();
        if (held > longest_line) {
            throw UsageError(fmt::format("{}:{}: the line is longer than the limit of {} MiB", name_, lines_ + 1,
                                         longest_line >> 20U));
        }
        piece_.resize(held + read_size);
        const ssize_t got = ::read(descriptor_, &piece_[held], read_size);
        if (got < 0 && errno != EINTR) {
            throw UsageError(fmt::format("{}: cannot read: {}", name_, std::generic_category().message(errno)));
        }
        piece_.resize(held + std::max<ssize_t>(got, 0));
        if (got == 0) descriptor_ = -1;
        if (got <= 0) continue;

        const std::string_view fresh = std::string_view(piece_).substr(held);
        refuse_binary(fresh);
        std::size_t last = fresh.rfind('\n');
        // A return at the very end may be half of a CRLF.
        if (last == std::string_view::npos) last = fresh.substr(0, fresh.size() - 1).rfind('\r');
        if (last != std::string_view::npos) return held + last + 1;
    }
    return piece_.size();
}

void TextSource::refuse_binary(std::string_view fresh) const {
    const std::size_t nul = fresh.find('\0');
    if (nul == std::string_view::npos) return;
    const std::string_view remedy = remedy_for_binary(fresh);
    const std::uint64_t line = lines_ + 1 + count_lines(fresh.substr(0, nul));
    throw UsageError(fmt::format("{}:{}: the file {}", name_, line, remedy));
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace psearch
