// Seeded damage to valid files. The sanitizers find what it breaks; PSEARCH_FUZZ_SCALE=1000 makes a long run, and
// PSEARCH_FUZZ_SEED another one.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "psearch/domain/random.hpp"

namespace psearch {

inline std::uint64_t fuzz_setting(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? std::stoull(value) : 1;
}

inline void mutate(std::string& text, Random& random) {
    using namespace std::string_view_literals;
    static constexpr std::array fragments{"\n"sv,
                                          "\r"sv,
                                          " "sv,
                                          ","sv,
                                          "#"sv,
                                          "\""sv,
                                          "\\"sv,
                                          "-"sv,
                                          "+"sv,
                                          ".0"sv,
                                          "e99"sv,
                                          "["sv,
                                          "]"sv,
                                          "{"sv,
                                          "}"sv,
                                          "null"sv,
                                          "#N/A"sv,
                                          "\uFF11"sv,
                                          "0"sv,
                                          "1"sv,
                                          "17"sv,
                                          "64"sv,
                                          "256"sv,
                                          "65536"sv,
                                          "2147483647"sv,
                                          "4294967296"sv,
                                          "9223372036854775807"sv,
                                          "-9223372036854775807"sv,
                                          "18446744073709551615"sv,
                                          "\uFEFF"sv,
                                          "\u2212"sv,
                                          "\xC2"sv,
                                          "\0\0\0\0"sv,
                                          "\xFF\xFF\xFF\xFF"sv};
    const std::string_view fragment = fragments.at(random.below(fragments.size()));
    const std::size_t place = random.below(text.size() + 1);
    const std::size_t length = random.below(random.below(4) == 0 ? text.size() + 1 : 4);
    switch (random.below(8)) {
        case 0: text.erase(place, length); break;
        case 1: text.resize(place); break;
        case 2: text.insert(place, fragment); break;
        case 3: text.replace(place, 1, fragment); break;
        case 4: text.replace(place, fragment.size(), fragment); break;
        case 5: text.insert(random.below(text.size() + 1), text.substr(place, length)); break;
        case 6: text.replace(place, 1, 1, static_cast<char>(random.below(256))); break;
        default:
            if (place < text.size()) std::swap(text[place], text[random.below(text.size())]);
    }
}

/// `accepts` tries one mutant. Both of its answers must come up, or the run has tested little.
void fuzz(const std::vector<std::string>& samples, int rounds, const auto& accepts) {
    Random random(fuzz_setting("PSEARCH_FUZZ_SEED"));
    std::array<std::uint64_t, 2> answers{};
    for (std::uint64_t left = rounds * fuzz_setting("PSEARCH_FUZZ_SCALE"); left > 0; --left) {
        std::string mutant = samples[random.below(samples.size())];
        for (int changes = random.between(1, 3); changes > 0; --changes) mutate(mutant, random);
        EXPECT_NO_THROW(++answers.at(accepts(mutant) ? 1 : 0));
        ASSERT_FALSE(testing::Test::HasFailure()) << testing::PrintToString(mutant);
    }
    EXPECT_GT(answers[0], 0);
    EXPECT_GT(answers[1], 0);
}

}  // namespace psearch
