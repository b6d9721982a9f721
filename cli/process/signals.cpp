#include "process/signals.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>

#include "command.hpp"
#include "psearch/results/files/output_file.hpp"

namespace psearch::cli {
namespace {

constexpr unsigned grace_seconds = 10;

std::atomic<bool> stop = false;
std::atomic<int> cause = 0;  // the first signal
std::atomic<bool> has_failed = false;
std::atomic<bool> has_progressed = false;
std::atomic<bool> has_nothing_to_save = false;
bool prints_messages = false;
std::chrono::steady_clock::time_point start;

[[noreturn]] void exit_now(Exit status, std::string_view message) {
    if (prints_messages) std::ignore = ::write(STDERR_FILENO, message.data(), message.size());
    results::OutputFile::remove_drafts();
    ::_exit(static_cast<int>(status));
}

[[noreturn]] void exit_unstarted() {
    if (cause == SIGALRM) exit_now(Exit::failed, "psearch: --wall-time ran out before the input was read\n");
    exit_now(Exit::stopped, "psearch: stopped while reading the input; nothing was searched\n");
}

/// SIGALRM is the wall time if it is the first signal, and otherwise the end of the grace period.
void on_signal(int number) {
    if (has_failed && number == SIGALRM) exit_now(Exit::failed, "");
    int first = 0;
    if (cause.compare_exchange_strong(first, number)) {
        stop = true;
        if (has_nothing_to_save) exit_unstarted();
        ::alarm(prints_messages ? grace_seconds : 2 * grace_seconds);  // rank 0 ends first, and says why
    } else if (number == SIGALRM && first == SIGALRM && !has_progressed) {
        exit_now(Exit::failed, "psearch: --wall-time ran out with no progress saved, and the run did not stop\n");
    } else if (number == SIGALRM || (number == SIGINT && first == SIGINT)) {
        exit_now(Exit::stopped,
                 "psearch: stopped without waiting any longer; with -o, the same command without --restart goes on\n");
    }
}

void on_fatal_signal(int number) {
    results::OutputFile::remove_drafts();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

void remove_drafts_on_signals() {
    for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGUSR1}) {
        if (std::signal(number, on_fatal_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
    }
}

void note_progress() { has_progressed = true; }

void catch_signals(bool is_first_rank) {
    prints_messages = is_first_rank;
    start = std::chrono::steady_clock::now();
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    for (const int number : {SIGTERM, SIGINT, SIGUSR1, SIGALRM}) ::sigaction(number, &action, nullptr);
}

std::atomic<bool>& stop_flag() { return stop; }

double seconds_running() { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(); }

void set_wall_time(double seconds) {
    if (stop) return;  // the timer is counting the grace already
    const auto microseconds = std::llround(std::clamp(seconds - seconds_running(), 1e-6, 1e9) * 1e6);
    const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
    ::setitimer(ITIMER_REAL, &timer, nullptr);
}

bool is_past_wall_time() { return cause == SIGALRM; }

std::string_view stop_cause() {
    switch (cause) {
        case SIGALRM: return "--wall-time";
        case SIGTERM: return "TERM";
        case SIGINT: return "INT";
        case SIGUSR1: return "USR1";
        default: return "a signal";
    }
}

void limit_wait_after_fault() {
    has_failed = true;
    ::alarm(grace_seconds / 2);
}

NothingToSave::NothingToSave() {
    has_nothing_to_save = true;
    if (stop) exit_unstarted();
}

NothingToSave::~NothingToSave() { has_nothing_to_save = false; }

}  // namespace psearch::cli
