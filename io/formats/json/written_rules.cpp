#include "formats/json/written_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/json/clues.hpp"
#include "formats/json/variants.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {

void read_rule(std::string_view key, std::string_view json, Rules& rules) {
  Document document;
  if (!document.parse(json)) throw Error(fmt::format("{}: {}", quote(key), document.cause()));
  read_member(key, document.root(), rules);
}

std::function<void(Rules&)> parse_rules(std::string_view text) {
  std::string json(trim(text));
  if (!is_container(json)) {
    json.clear();
    for (std::size_t begin = 0; !text.empty() && begin <= text.size();) {
      const std::size_t end = std::min(text.find(',', begin), text.size());
      const std::string_view name = trim(text.substr(begin, end - begin));
      begin = end + 1;
      if (!is_rule(topic_of(name))) refuse_constraint(name);
      json += fmt::format(R"({}{:?}:true)", json.empty() ? "" : ",", name);
    }
    json = '{' + json + '}';
  }
  return [json](Rules& rules) { read_rule("rules", json, rules); };
}

void note_cell(std::string_view name, std::string_view value, StatedRules& stated) {
  const Topic topic = topic_of(name);
  if (topic < Topic::kClues || !is_container(trim(value)) || !states_rule(topic, trim(value))) {
    return stated.note(name, value);
  }
  stated.note_written([name, value](Rules& rules) { read_rule(name, value, rules); });
}

}  // namespace bitdoku::io::json
