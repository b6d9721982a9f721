// Prints a text if the process crashes within a scope, so that the schedule can be repeated.
#pragma once

#include <unistd.h>

#include <csignal>
#include <string>

namespace psearch::simulation {

class CrashReport {
  public:
    explicit CrashReport(const std::string& text) {
        text_ = "crashed in " + text + '\n';
        for (const int signal : {SIGSEGV, SIGABRT}) std::signal(signal, print);
    }
    CrashReport(const CrashReport&) = delete;
    CrashReport& operator=(const CrashReport&) = delete;
    ~CrashReport() { text_.clear(); }

  private:
    static void print(int signal) {
        [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text_.data(), text_.size());
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }

    static inline std::string text_;
};

}  // namespace psearch::simulation
