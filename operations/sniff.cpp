#include "operations/sniff.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bytes/text_encoding.hpp"

namespace bitdoku::ops {
namespace {

using Json = nlohmann::ordered_json;

// Null if it is empty.
Json text(std::string_view bytes) {
  std::string storage;
  return bytes.empty() ? Json() : Json(io::as_utf8(bytes, storage));
}

Json texts(const std::vector<std::string>& words) {
  Json list = Json::array();
  for (const std::string& word : words) list.push_back(word.empty() ? "" : text(word));
  return list;
}

Json json_of(const io::Sniffed& input) {
  const Shape& shape = input.shape;
  Json skipped = Json::object();
  for (std::size_t kind = 0; kind < kSkipNames.size(); ++kind) {
    if (input.skipped.by_kind[kind] > 0) skipped[kSkipNames[kind]] = input.skipped.by_kind[kind];
  }
  return {{"file", text(input.name)},
          {"container", input.container},
          {"encoding", input.encoding},
          {"format", input.format},
          {"size", shape.side},
          {"box",
           text(shape.has_boxes() ? fmt::format("{}x{}", shape.box_rows, shape.box_columns) : "")},
          {"symbols", text(input.symbols)},
          {"has_solutions", input.has_solutions},
          {"puzzle_field", text(input.puzzle_field)},
          {"solution_field", text(input.solution_field)},
          {"clues_field", text(input.clues_field)},
          {"other_fields", texts(input.other_fields)},
          {"stated_records", input.stated_records ? Json(*input.stated_records) : Json()},
          {"skipped", skipped},
          {"shard_obstacle", text(input.shard_obstacle)},
          {"options", texts(input.options)}};
}

}  // namespace

std::vector<io::Sniffed> sniff(const SniffRequest& request, const Context& context) {
  std::vector<io::Sniffed> decisions;
  for (const std::string& input : request.inputs()) {
    decisions.push_back(context.storage.sniff(input, request.read));
  }
  return decisions;
}

std::string to_json(const std::vector<io::Sniffed>& decisions) {
  Json inputs = Json::array();
  for (const io::Sniffed& input : decisions) inputs.push_back(json_of(input));
  return inputs.dump(2) + '\n';
}

}  // namespace bitdoku::ops
