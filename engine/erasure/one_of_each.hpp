#pragma once

#include <memory>
#include <typeinfo>
#include <utility>
#include <vector>

namespace psearch {

/// At most one object of each type, made when it is first asked for, and then reused with the memory that it holds.
template <class Base>
class OneOfEach {
  public:
    template <class T, class... Arguments>
    T& get(Arguments&&... arguments) {
        for (const auto& [type, object] : objects_) {
            if (type == &typeid(T)) return static_cast<T&>(*object);
        }
        objects_.emplace_back(&typeid(T), std::make_unique<T>(arguments...));
        return static_cast<T&>(*objects_.back().second);
    }

  private:
    std::vector<std::pair<const std::type_info*, std::unique_ptr<Base>>> objects_;
};

}  // namespace psearch
