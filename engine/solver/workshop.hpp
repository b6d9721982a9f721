// What all the searches of a rank have in common.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "psearch/heuristics/tables/table_store.hpp"
#include "psearch/solver/method.hpp"
#include "psearch/solver/stock.hpp"

namespace psearch {

struct Workshop {
    Workshop(const Puzzle& its_puzzle, Settings its_settings)
        : puzzle(its_puzzle),
          settings(std::move(its_settings)),
          method(puzzle, settings),
          memory(settings.memory),
          crew(settings.threads),
          store(puzzle, settings, memory) {
        if (settings.process_memory) memory.limit_process(*settings.process_memory);
    }

    Resources resources() { return {memory, crew}; }

    /// Null if the problem's space is not shared.
    Stock* stock_for(const Problem& problem) {
        if (problem.shared_space == nullptr) return nullptr;
        const std::lock_guard held(mutex);
        std::unique_ptr<Stock>& stock = stocks[problem.shared_space];
        if (!stock) stock = std::make_unique<Stock>(*this, problem.make_commons());
        return stock.get();
    }

    const Puzzle& puzzle;
    const Settings settings;
    const Method method;
    Memory memory;
    Crew crew;
    Team solo;
    TableStore store;

    std::mutex mutex;
    std::map<const void*, std::unique_ptr<Stock>> stocks;
};

}  // namespace psearch
