// A text file in pieces of whole lines, so that a file or pipe of any length needs little memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace psearch {

/// Throws UsageError for what cannot be read, is no text, or has a line beyond the limit.
class TextSource {
  public:
    static constexpr std::size_t longest_line = std::size_t{64} << 20U;

    /// Leaves the descriptor open.
    TextSource(int descriptor, std::string name);
    TextSource(std::string_view text, std::string name);

    /// The next lines, or nothing at the end; valid until the next call. Each line ends in "\n" or "\r\n", however
    /// the file ends it, and a NUL follows the last. The file's byte-order mark is left out.
    std::string_view next();

    const std::string& name() const { return name_; }
    /// The number of the line that holds this byte of the present piece. Takes time in the bytes that follow it.
    std::uint64_t line_at(const char* place) const;

  private:
    std::size_t read_lines();
    void refuse_binary(std::string_view fresh) const;

    int descriptor_ = -1;  // none once all is read
    std::string name_;
    std::string piece_;
    std::string rest_;         // read, but not yet given out
    std::uint64_t lines_ = 0;  // given out
};

/// A user's text in quotes, cut short and with control characters escaped, fit for a one-line message.
std::string excerpt(std::string_view text);

}  // namespace psearch
