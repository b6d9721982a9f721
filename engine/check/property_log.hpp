// The properties that `check` has tried, each with its number of cases or its first counterexample.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "psearch/erasure/puzzle.hpp"

namespace psearch {

class PropertyLog {
  public:
    /// `property` outlives this. `counterexample` is called only for its first failure.
    template <class Describe>
    void expect(std::string_view property, bool holds, Describe counterexample) {
        auto entry = std::ranges::find(entries_, property, &Entry::property);
        if (entry == entries_.end()) entry = entries_.insert(entry, {property, 0, ""});
        ++entry->cases;
        if (!holds && entry->counterexample.empty()) entry->counterexample = counterexample();
        faulty_ = faulty_ || !holds;
    }

    bool faulty() const { return faulty_; }

    CheckReport report() const {
        CheckReport report;
        for (const auto& [property, cases, counterexample] : entries_) {
            if (counterexample.empty()) {
                report.passed.push_back(fmt::format("{} ({} case{})", property, cases, cases == 1 ? "" : "s"));
            } else {
                report.faults.push_back(fmt::format("{}: {}", property, counterexample));
            }
        }
        return report;
    }

  private:
    struct Entry {
        std::string_view property;
        std::uint64_t cases;
        std::string counterexample;
    };
    std::vector<Entry> entries_;
    bool faulty_ = false;
};

}  // namespace psearch
