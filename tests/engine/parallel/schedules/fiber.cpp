// A fiber starts by `setcontext`, and from then on switches by `_longjmp`, which makes no system call.
#include "fiber.hpp"

#include <cxxabi.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>
#include <vector>

namespace psearch::simulation {
namespace {

constexpr std::size_t stack_bytes = std::size_t{256} << 10U;

std::vector<void*> spare_stacks;
Fiber* starting = nullptr;  // `makecontext` cannot pass a pointer

void* take_stack() {
    if (spare_stacks.empty()) {
        void* const stack = mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (stack == MAP_FAILED) std::abort();
        mprotect(stack, getpagesize(), PROT_NONE);  // so that an overflow crashes
        return stack;
    }
    void* const stack = spare_stacks.back();
    spare_stacks.pop_back();
    return stack;
}

}  // namespace

Fiber::Fiber(std::function<void()> body) : body_(std::move(body)) {}

Fiber::~Fiber() {
    if (stack_ != nullptr) spare_stacks.push_back(stack_);
}

void Fiber::resume() {
    swap_exception_state();
    if (_setjmp(outside_) == 0) {
        if (stack_ == nullptr) start();
        _longjmp(inside_, 1);
    }
    swap_exception_state();
}

void Fiber::suspend() {
    if (_setjmp(inside_) == 0) _longjmp(outside_, 1);
}

void Fiber::swap_exception_state() {
    std::swap(*reinterpret_cast<ExceptionState*>(abi::__cxa_get_globals()), exceptions_);
}

void Fiber::start() {
    stack_ = take_stack();
    starting = this;
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {.ss_sp = stack_, .ss_flags = 0, .ss_size = stack_bytes};
    context.uc_link = nullptr;
    makecontext(&context, run_body, 0);
    setcontext(&context);
    std::abort();
}

void Fiber::run_body() {
    Fiber& fiber = *starting;
    fiber.body_();
    fiber.has_ended_ = true;
    _longjmp(fiber.outside_, 1);
}

}  // namespace psearch::simulation
