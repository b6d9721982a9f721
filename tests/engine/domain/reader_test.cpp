#include "psearch/domain/reader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <thread>
#include <vector>

#include "psearch/domain/random.hpp"
#include "psearch/domain/text_source.hpp"
#include "support/fault.hpp"

namespace psearch {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Numbers = std::vector<std::int64_t>;

Numbers read_all(std::string_view text) {
    Reader reader(text, "f");
    Numbers numbers;
    reader.set_instance(1);
    while (!reader.at_end()) numbers.push_back(reader.number("a label", -1000, 1000));
    return numbers;
}

std::string fault_of(std::string_view text) {
    return fault_in([&] { read_all(text); });
}

/// A file that is gone once closed.
class Scratch {
  public:
    explicit Scratch(std::string_view text) {
        EXPECT_EQ(pwrite(descriptor(), text.data(), text.size(), 0), text.size());
    }
    int descriptor() const { return fileno(file_.get()); }

  private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

TEST(Reader, AcceptsFilesAsPeopleSaveThem) {
    for (const std::string_view text : {
             "1 -2 30\n",
             "1\r\n-2\r\n30",
             "1\r-2\r30\r",
             "\uFEFF1\t-2,,30;;\n,,\n",
             "# 7 7 7 7\n1#7\n\n-2 30 # 7",
             "Boards of 2 May 2024,,\nx1,x2,x3,x4,x5\n1,-2,30",
             "\"A title\"\n\"1\",\"-2\",\"30\"\n",
             "\u8BD5\u9898 1\n1\uFF0C-2\u300030",
             "+1\u00A0\u22122 030",
             "1.0 -2.00 30.0",
             "1.000000000000000000e+00 -2E+00 3.0e1",
             "\uFF11 \uFF0D\uFF12 \uFF13\uFF10",
             "```text\n1 -2 30\n```\n",
             "1\n\uFEFF-2 30\n\x1A",
         }) {
        EXPECT_THAT(read_all(text), ElementsAre(1, -2, 30)) << text;
    }
}

TEST(Reader, NamesTheLineAndTheCause) {
    EXPECT_FALSE(Reader("1.5"sv, "f").at_end());  // so that the fault is the first instance's
    EXPECT_EQ(fault_of("1\n2 l 2\n"), "f:2: instance 1: expected a label, found \"l\"");
    EXPECT_EQ(fault_of("1\r\n\r\n1001"), "f:3: instance 1: a label must be from -1000 to 1000, not 1001");
    EXPECT_THAT(fault_of("1\r1.5"), StartsWith("f:2: instance 1: expected a label, found \"1.5\", which is not"));
    EXPECT_THAT(fault_of("18446744073709551617"), HasSubstr("too large"));
    EXPECT_THAT(fault_of("1 \x1B[2J"), HasSubstr("\\x1b[2J"));
    EXPECT_LT(fault_of("1 " + std::string(9999, 'x')).size(), 100);
}

TEST(Reader, GuessesAtNothing) {
    for (const std::string_view text : {"1.000", "1e2", "3-4", "--3", "+-3", "-", "0x10", "1 2\nTitle\n3",
                                        "\u2460 2\n3", "1e999", "nan 1\n2 inf", "#DIV/0!,2,3\n4", "1,#N/A"}) {
        EXPECT_THAT(fault_of(text), HasSubstr("expected a label")) << text;
    }
    EXPECT_THAT(fault_of("l 2\n1001"), HasSubstr("the line that starts with \"l\" was taken for a title"));
    EXPECT_THAT(fault_of("Title\nl 2 3 4 0\n1 2"), testing::ContainsRegex("^f:2: .*could be data"));
}

TEST(Reader, RefusesAFileWithoutNumbers) {
    for (const std::string_view text : {"", "\n\n", "\uFEFF", "A title\n# 2\n"}) {
        EXPECT_EQ(fault_in([&] { Reader(text, "f").at_end(); }), "f:1: the file holds no numbers");
        EXPECT_EQ(fault_in([&] { Reader(text, "f").number("a count", 0, 9); }), "f:1: the file holds no numbers");
    }
}

TEST(Reader, RefusesWhatIsNoText) {
    EXPECT_THAT(fault_of("\xFF\xFE\x31\0\n\0"sv), HasSubstr("is UTF-16 text"));
    EXPECT_THAT(fault_of("\x1F\x8B\x08\0"sv), HasSubstr("compressed"));
    EXPECT_THAT(fault_of("PK\x03\x04\x14\0"sv), HasSubstr("CSV"));
    EXPECT_THAT(fault_of("1\n2\n\0\0"sv), StartsWith("f:3: the file is binary"));
}

TEST(Reader, RefusesEndlessLines) {
    const Scratch file("1\n" + std::string(TextSource::longest_line + (1U << 20U), ' '));
    Reader reader(file.descriptor(), "f");
    reader.number("a count", 0, 9);
    EXPECT_EQ(fault_in([&] { reader.at_end(); }), "f:2: the line is longer than the limit of 64 MiB");

    std::string zeros;
    for (int i = 0; i < 70000; ++i) zeros += "0 ";
    EXPECT_THAT(fault_in([&] { Reader(zeros, "f").line("a tile"); }), HasSubstr("over 65536 numbers"));
}

TEST(Reader, GivesWhatIsLeftOfALine) {
    Reader reader("1 2 3 # 9\r\n\n4,5,\n6"sv, "f");
    reader.number("an id", 0, 9);
    EXPECT_THAT(reader.line("a row"), ElementsAre(2, 3));
    EXPECT_THAT(reader.line("a row"), ElementsAre(4, 5));
    EXPECT_EQ(fault_in([&] { reader.fail("bad"); }), "f:3: bad");
    EXPECT_THAT(reader.line("a row"), ElementsAre(6));
    EXPECT_EQ(fault_in([&] { reader.line("a row"); }), "f:4: the file ends where a row should be");
}

TEST(Reader, BlamesTheLastNumberOrAfterAtEndTheNext) {
    Reader reader("1 2\n3\n\n# more\n4 6\nEnd"sv, "f");
    std::array<std::uint8_t, 3> board{};
    reader.numbers("a label", board, 5);
    EXPECT_EQ(fault_in([&] { reader.fail("bad"); }), "f:2: bad");
    EXPECT_FALSE(reader.at_end());
    EXPECT_EQ(fault_in([&] { reader.fail("extra"); }), "f:5: extra");
    EXPECT_EQ(fault_in([&] { reader.numbers("a label", board, 5); }), "f:5: a label must be from 0 to 5, not 6");
    EXPECT_EQ(fault_in([&] { reader.at_end(); }), "f:6: expected a number, found \"End\"");
}

TEST(Reader, GivesAnIdOnce) {
    Reader reader("1"sv, "f");
    reader.identify("17");
    EXPECT_EQ(reader.take_id(), "17");
    EXPECT_EQ(reader.take_id(), "");
}

// Values and line numbers must survive wherever the pieces are cut.
TEST(Reader, ReadsAPipeInAnyPieces) {
    for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
        Random random(ending.size() + ending[0]);
        std::string text = "\uFEFFA title" + std::string(ending);
        std::vector<std::uint8_t> expected(21UL * 3000);
        int line = 2;
        int last_line = 0;
        for (std::uint8_t& value : expected) {
            value = random.below(random.below(4) == 0 ? 200 : 6);
            text += std::to_string(value);
            last_line = line;
            const int gap = random.below(6);
            text += std::array{"", " # 5 x", " ", " ", ",\t", "\u00A0"}.at(gap);
            if (gap < 2) text += ending, ++line;
        }
        text += "\n\n# the end\n\n";

        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const std::jthread writer([&] {
            for (std::size_t sent = 0; sent < text.size();) {
                sent += write(ends[1], &text[sent], std::min<std::size_t>(random.between(1, 40), text.size() - sent));
            }
            close(ends[1]);
        });
        Reader reader(ends[0], "f");
        std::vector<std::uint8_t> got(expected.size());
        for (std::size_t i = 0; i < got.size(); i += 21) reader.numbers("a label", std::span(got).subspan(i, 21), 199);
        EXPECT_EQ(got, expected);
        EXPECT_TRUE(reader.at_end());
        EXPECT_EQ(fault_in([&] { reader.fail("bad"); }), "f:" + std::to_string(last_line) + ": bad");
        close(ends[0]);
    }
}

}  // namespace
}  // namespace psearch
