// Points a pointer at an object for the length of a scope, so that it cannot dangle after an exception.
#pragma once

namespace psearch {

template <class T>
class ScopedPointer {
  public:
    ScopedPointer(T*& pointer, T& object) : pointer_(pointer) { pointer = &object; }
    ScopedPointer(const ScopedPointer&) = delete;
    ScopedPointer& operator=(const ScopedPointer&) = delete;
    ~ScopedPointer() { pointer_ = nullptr; }

  private:
    T*& pointer_;
};

}  // namespace psearch
