// The numbers of an input file, however it was saved or typed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace psearch {

/// Every fault is a UsageError of the form `FILE:LINE: instance K: cause`. `what` names the thing to be read, as in
/// "a label", for such messages.
class Reader {
  public:
    /// Reads an open file piece by piece, and leaves it open.
    Reader(int descriptor, std::string file_name);
    Reader(std::string_view text, std::string file_name);
    ~Reader();

    /// The next number, on this line or a later one.
    std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most);
    /// Fills `out` with the next numbers, each from 0 to `most`; the fast way to read a board.
    void numbers(std::string_view what, std::span<std::uint8_t> out, int most);
    /// The numbers up to the end of the next line that has any left. Valid until the next call.
    std::span<const std::int64_t> line(std::string_view what);

    /// Gives the instance being read the id that its result will carry.
    void identify(std::string id);
    bool is_first_instance() const;
    /// Blames the line of the number last read.
    [[noreturn]] void fail(std::string_view cause) const;

    // The engine's side.
    bool at_end();
    /// Names the instance in messages, from 1; 0 between instances.
    void set_instance(std::uint64_t number);
    /// The id given since the last call, or nothing.
    std::string take_id();

  private:
    class Scanner;
    std::unique_ptr<Scanner> scanner_;
};

}  // namespace psearch
