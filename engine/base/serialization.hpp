// Values as bytes, for messages and journals. A struct takes part by listing its members in `fields`.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "psearch/base/strings.hpp"

namespace psearch {

static_assert(std::endian::native == std::endian::little, "floating-point numbers are stored as they lie in memory");

struct Malformed : std::runtime_error {
    Malformed() : std::runtime_error("a record is malformed") {}
};

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

/// Whole numbers take seven bits a byte, the lowest first. Strings and lists start with their length.
class Serializer {
  public:
    template <class... T>
    void operator()(const T&... values) {
        (put(values), ...);
    }
    std::string take() && {
        bytes_.resize(size_);
        return std::move(bytes_);
    }

  private:
    char* room(std::size_t bytes) {
        if (size_ + bytes > bytes_.size()) [[unlikely]] {
            bytes_.resize(size_ + size_ / 2 + bytes + 32);
        }
        return &bytes_[size_];
    }
    void put_raw(const void* data, std::size_t bytes) {
        if (bytes != 0) std::memcpy(room(bytes), data, bytes);
        size_ += bytes;
    }
    void put(Whole auto whole) {
        auto value = static_cast<std::uint64_t>(whole);
        char* const out = room(10);
        std::size_t length = 0;
        for (; value >= 0x80; value >>= 7U) out[length++] = static_cast<char>(value | 0x80U);
        size_ += length + 1;
        out[length] = static_cast<char>(value);
    }
    void put(std::floating_point auto value) { put_raw(&value, sizeof value); }
    void put(std::string_view text) {
        put(text.size());
        put_raw(text.data(), text.size());
    }
    void put(const Strings& list) { put_list(list); }
    template <class T>
    void put(const std::vector<T>& list) {
        put_list(list);
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class T>
    auto put(const T& value) -> decltype(T::fields(value, *this)) {
        T::fields(value, *this);
    }
    void put_list(const auto& list) {
        put(list.size());
        for (std::size_t i = 0; i < list.size(); ++i) put(list[i]);
    }

    std::string bytes_;
    std::size_t size_ = 0;
};

/// Throws Malformed rather than read beyond its bytes. A string_view that it fills points into them.
class Deserializer {
  public:
    explicit Deserializer(std::string_view bytes) : rest_(bytes) {}

    template <class... T>
    void operator()(T&... values) {
        (get(values), ...);
    }
    bool at_end() const { return rest_.empty(); }

  private:
    std::string_view get_raw(std::size_t bytes) {
        if (bytes > rest_.size()) throw Malformed();
        const std::string_view raw(rest_.data(), bytes);
        rest_.remove_prefix(bytes);
        return raw;
    }
    std::uint64_t whole() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(get_raw(1)[0]);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return value;
        }
        throw Malformed();
    }
    template <Whole T>
    void get(T& value) {
        value = static_cast<T>(whole());
    }
    void get(std::floating_point auto& value) { std::memcpy(&value, get_raw(sizeof value).data(), sizeof value); }
    void get(std::string_view& text) { text = get_raw(whole()); }
    void get(std::string& text) { text = get_raw(whole()); }
    void get(Strings& list) {
        for (std::uint64_t left = whole(); left > 0; --left) list.add(get_raw(whole()));
    }
    template <class T>
    void get(std::vector<T>& list) {
        for (std::uint64_t left = whole(); left > 0; --left) get(list.emplace_back());
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (whole() != 0) get(value.emplace());
    }
    template <class T>
    auto get(T& value) -> decltype(T::fields(value, *this)) {
        T::fields(value, *this);
    }

    std::string_view rest_;
};

template <class T>
std::string serialize(const T& value) {
    Serializer serializer;
    serializer(value);
    return std::move(serializer).take();
}

template <class T>
T deserialize(std::string_view bytes) {
    T value{};
    Deserializer deserializer(bytes);
    deserializer(value);
    return value;
}

}  // namespace psearch
