#include "formats/json/written_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/json/clues.hpp"
#include "formats/json/variants.hpp"
#include "rules/catalog.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

bool is_bare_map(std::string_view value) {
  constexpr std::size_t kFewestCells = 4 * 4;
  return value.size() >= kFewestCells && !is_container(value) && !names_cell(value);
}

}  // namespace

void read_rule(std::string_view key, std::string_view json, Rules& rules) {
  Document document;
  if (!document.parse(json)) throw Error(fmt::format("{}: {}", quote(key), document.cause()));
  read_member(key, document.root(), rules);
}

std::function<void(Rules&)> parse_rules(std::string_view text) {
  std::string json(trim(text));
  if (!is_container(json)) {
    json.clear();
    for (const std::string& name : text.empty() ? std::vector<std::string>() : split_list(text)) {
      if (!is_rule(topic_of(name))) refuse_constraint(name);
      json += fmt::format(R"({}{:?}:true)", json.empty() ? "" : ",", name);
    }
    json = '{' + json + '}';
  }
  return [json](Rules& rules) { read_rule("rules", json, rules); };
}

void note_cell(std::string_view name, std::string_view value, StatedRules& stated) {
  const Topic topic = topic_of(name);
  if (engine::constraint_named(name) == &engine::kRegion && is_bare_map(trim(value))) {
    return stated.note_written([name, json = fmt::format("{:?}", trim(value))](Rules& rules) {
      read_rule(name, json, rules);
    });
  }
  if (topic < Topic::kClues || !is_container(trim(value)) || !states_rule(topic, trim(value))) {
    return stated.note(name, value);
  }
  stated.note_written([name, value](Rules& rules) { read_rule(name, value, rules); });
}

}  // namespace bitdoku::io::json
