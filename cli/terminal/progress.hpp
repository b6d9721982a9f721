// What a waiting user sees on stderr: a bar on a terminal, and a plain line now and then in a log.
#pragma once

#include <string>
#include <string_view>

#include "psearch/results/run/batch_tracker.hpp"

namespace psearch::cli {

class Progress {
  public:
    explicit Progress(bool quiet);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// Call it often; it decides when to show something.
    void update(const results::BatchTracker& tracker);
    /// Prints a line, except under --quiet.
    void say(std::string_view text);
    /// Prints a line, even under --quiet.
    void warn(std::string_view text);
    /// Takes the bar away, before something else is written to the terminal.
    void clear();

  private:
    void draw(double fraction, const std::string& figures);

    bool quiet_;
    bool is_terminal_;
    bool is_drawn_ = false;
    double started_;
    double next_;  // when to show the next update, in seconds from `started_`
};

}  // namespace psearch::cli
