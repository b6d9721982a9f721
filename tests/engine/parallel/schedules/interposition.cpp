// Routes the engine's locks, pauses, clock and allocations to the simulation, with no change to its code. The linker's
// --wrap sends calls of `f` to `__wrap_f`, and calls of `__real_f` to `f`. Outside a simulated thread all is as usual.
#include <pthread.h>

#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <ctime>
#include <new>

#include "fault_injector.hpp"
#include "psearch/base/clock.hpp"
#include "scheduler.hpp"

using namespace psearch::simulation;
using psearch::Clock;

namespace {

bool is_simulated() { return Scheduler::current() != nullptr; }

void* allocate(std::size_t bytes, std::size_t alignment) {
    if (is_simulated()) FaultInjector::current().point(Site::allocation);
    void* data = nullptr;
    if (posix_memalign(&data, alignment, bytes) != 0) throw std::bad_alloc();
    return data;
}

}  // namespace

extern "C" {

int __real_pthread_mutex_lock(pthread_mutex_t* mutex);
int __real_pthread_mutex_trylock(pthread_mutex_t* mutex);
int __real_pthread_mutex_unlock(pthread_mutex_t* mutex);
int __real_sched_yield();
int __real_nanosleep(const timespec* duration, timespec* left);
Clock::time_point real_now() asm("__real__ZNSt6chrono3_V212steady_clock3nowEv");
Clock::time_point wrap_now() asm("__wrap__ZNSt6chrono3_V212steady_clock3nowEv");

// The real mutex keeps the state. All fibers share one real thread, so they only ever try it.
int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
    if (!is_simulated()) return __real_pthread_mutex_lock(mutex);
    scheduler().point();
    while (__real_pthread_mutex_trylock(mutex) == EBUSY) scheduler().wait(mutex);
    return 0;
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
    if (is_simulated()) scheduler().point();
    return __real_pthread_mutex_trylock(mutex);
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
    const int result = __real_pthread_mutex_unlock(mutex);
    if (is_simulated()) {
        scheduler().notify(mutex);
        scheduler().point();
    }
    return result;
}

// Both pauses are generous, as on a crowded host, which also keeps polling from taking most of the test's time.
int __wrap_sched_yield() {
    if (!is_simulated()) return __real_sched_yield();
    scheduler().sleep(scheduler().random_duration(100us));
    return 0;
}

int __wrap_nanosleep(const timespec* duration, timespec* left) {
    if (!is_simulated()) return __real_nanosleep(duration, left);
    const Duration least = std::chrono::seconds(duration->tv_sec) + Duration(duration->tv_nsec);
    scheduler().sleep(least + scheduler().random_duration(300us));
    return 0;
}

Clock::time_point wrap_now() {
    if (!is_simulated()) return real_now();
    scheduler().point();
    return Clock::time_point(scheduler().now());
}

}  // extern "C"

void* operator new(std::size_t bytes) { return allocate(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* data) noexcept { std::free(data); }
void operator delete(void* data, std::size_t /*bytes*/) noexcept { std::free(data); }
void operator delete(void* data, std::align_val_t /*alignment*/) noexcept { std::free(data); }
void operator delete(void* data, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept { std::free(data); }
