// A function with a stack of its own, which can be suspended and resumed.
#pragma once

#include <csetjmp>
#include <functional>

namespace psearch::simulation {

class Fiber {
  public:
    /// `body` must not throw.
    explicit Fiber(std::function<void()> body);
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;
    /// A suspended fiber is abandoned: the objects on its stack are not destroyed.
    ~Fiber();

    /// From outside any fiber. Runs this one until it suspends itself or ends.
    void resume();
    /// From within this fiber.
    void suspend();
    bool has_ended() const { return has_ended_; }

  private:
    /// The Itanium C++ ABI's `__cxa_eh_globals`. The runtime has one for each thread, and each fiber needs its own.
    struct ExceptionState {
        void* caught = nullptr;
        unsigned uncaught = 0;
    };

    void swap_exception_state();
    [[noreturn]] void start();
    [[noreturn]] static void run_body();

    std::function<void()> body_;
    void* stack_ = nullptr;  // once it has started
    bool has_ended_ = false;
    ExceptionState exceptions_;
    std::jmp_buf inside_{};
    std::jmp_buf outside_{};
};

}  // namespace psearch::simulation
