// A solve that can be stopped, or killed, and resumed: `psearch solve -o` on the threads of one process.
#pragma once

#include "psearch/results/run/batch_output.hpp"

namespace psearch::results {

/// Solves what earlier runs with this output have left to do, records each result in the journal, and writes the output
/// once all are there. `request.format` decides whether moves are kept, in place of `settings.moves`.
///
/// Throws UsageError for bad settings, or an output that belongs to another run. Whatever it throws, the results in the
/// journal stay for the next call.
RunSummary solve_to_file(const Puzzle& puzzle, Batch batch, const OutputRequest& request, Settings settings = {});

}  // namespace psearch::results
