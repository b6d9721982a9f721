#include "terminal/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "process/signals.hpp"
#include "psearch/cluster/launch/system_values.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

/// A log that cannot be written is no reason to end a run.
void show(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string figures_of(const results::BatchTracker& tracker, double seconds) {
    std::string text = fmt::format("{}/{}", tracker.done(), tracker.total());
    if (const double rate = static_cast<double>(tracker.done() - tracker.recovered()) / seconds; rate > 0) {
        text += rate >= 100 ? fmt::format(", {:.0f}/s", rate) : fmt::format(", {:.2g}/s", rate);
        text += fmt::format(", {} left", show_duration(static_cast<double>(tracker.left()) / rate));
    }
    if (const results::Checkpoint* checkpoint = tracker.latest_checkpoint()) {
        text += fmt::format(", instance {} costs {} or more", checkpoint->index + 1, checkpoint->lower_bound);
    }
    return text;
}

}  // namespace

Progress::Progress(bool quiet)
    : quiet_(quiet),
      is_terminal_(::isatty(STDERR_FILENO) != 0 && cluster::environment("TERM") != "dumb"),
      started_(seconds_running()),
      next_(is_terminal_ ? 0.3 : 10) {}

void Progress::update(const results::BatchTracker& tracker) {
    const double seconds = seconds_running() - started_;
    if (quiet_ || seconds < next_ || tracker.left() == 0) return;
    if (is_terminal_) {
        next_ = seconds + 0.1;
        draw(static_cast<double>(tracker.done()) / static_cast<double>(tracker.total()), figures_of(tracker, seconds));
    } else {
        next_ = seconds + std::min(seconds, 600.0);
        say(fmt::format("after {}: {}", show_duration(seconds), figures_of(tracker, seconds)));
    }
}

void Progress::draw(double fraction, const std::string& figures) {
    constexpr int width = 20;
    const std::string filled(static_cast<std::size_t>(fraction * width), '#');
    const std::string line = fmt::format("[{:-<{}}] {}", filled, width, figures);
    winsize window{};
    ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    show(fmt::format("\r{}\033[K", line.substr(0, (window.ws_col > 0 ? window.ws_col : 80) - 1)));
    is_drawn_ = true;
}

void Progress::clear() {
    if (std::exchange(is_drawn_, false)) show("\r\033[K");
}

void Progress::say(std::string_view text) {
    if (!quiet_) warn(text);
}

void Progress::warn(std::string_view text) {
    clear();
    show(fmt::format("psearch: {}\n", text));
}

}  // namespace psearch::cli
