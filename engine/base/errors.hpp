// The words in which an exception is reported.
#pragma once

#include <exception>
#include <new>
#include <string>

namespace psearch {

inline std::string message_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& exception) {
        return exception.what();
    } catch (...) {
        return "the domain threw something that is no std::exception";
    }
}

}  // namespace psearch
