# The sanitizers cannot follow the fibers' stacks, and replace the same functions as the simulation does.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

psearch_add_tests(schedules_test psearch::engine)
file(GLOB simulation CONFIGURE_DEPENDS *.cpp)
list(FILTER simulation EXCLUDE REGEX "_test\\.cpp$")
target_sources(schedules_test PRIVATE ${simulation})
# A fortified longjmp refuses to change stacks.
target_compile_options(schedules_test PRIVATE -U_FORTIFY_SOURCE)

# See interposition.cpp and simulated_thread_pool.cpp. All else is the very code that the program runs.
set(steady_clock_now _ZNSt6chrono3_V212steady_clock3nowEv)
set(thread_pool_fork_join _ZN7psearch10ThreadPool9fork_joinERKSt8functionIFvRKS1_IFvS1_IFvvEEEEEE)
foreach(function pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock sched_yield nanosleep
                 ${steady_clock_now} ${thread_pool_fork_join})
  target_link_options(schedules_test PRIVATE LINKER:--wrap=${function})
endforeach()
