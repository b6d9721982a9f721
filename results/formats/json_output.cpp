#include "psearch/results/formats/json_output.hpp"

#include <nlohmann/json.hpp>

namespace psearch::results {

std::string json_line(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_line(text); }

}  // namespace psearch::results
