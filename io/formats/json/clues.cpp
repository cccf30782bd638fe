#include "formats/json/clues.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "rules/catalog.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

engine::Json tree_of(Element element) {
  using Type = engine::Json::Type;
  engine::Json tree{.integer = integer_of(element)};
  if (const auto list = as<Array>(element)) {
    tree.type = Type::kList;
    for (const Element item : *list) tree.items.push_back(tree_of(item));
  } else if (const auto object = as<Object>(element)) {
    tree.type = Type::kObject;
    for (const auto [key, value] : *object) {
      engine::Json& member = tree.items.emplace_back(tree_of(value));
      member.key = key;
      member.is_metadata = topic_of(key) == Topic::kMetadata;
    }
  } else if (const auto string = as<std::string_view>(element)) {
    tree.type = Type::kString;
    tree.text = *string;
  } else if (!element.is_null()) {
    tree.type = Type::kLiteral;
    tree.text = simdjson::minify(element);
  }
  return tree;
}

bool is_true(const engine::Json& value) { return value.text == "true"; }

}  // namespace

const engine::Constraint* constraint_of(std::string_view key) {
  return engine::constraint_named(key.substr(key.rfind('.') + 1));
}

void refuse_constraint(std::string_view name) {
  throw Error(fmt::format("the constraint {} is not supported", quote(name)));
}

void StatedClues::add(std::string_view key, Element value) {
  const engine::Constraint* constraint = constraint_of(key);
  if (constraint == nullptr) refuse_constraint(key);
  // What has been through a CSV file comes back as JSON within a string.
  Document inner;
  const std::string_view text = as<std::string_view>(value).value_or("");
  if (is_container(text) && inner.parse(text)) value = inner.root();
  stated_.push_back({constraint, tree_of(value)});
}

void StatedClues::add_names(Element names) {
  const engine::Json tree = tree_of(names);
  for (const engine::Json& name :
       tree.items.empty() ? std::span(&tree, 1) : std::span(tree.items)) {
    const engine::Constraint* constraint = engine::constraint_named(name.text);
    if (constraint == nullptr) {
      throw Error(
          fmt::format("the constraints {} are not supported", quote(simdjson::minify(names))));
    }
    stated_.push_back({constraint, {.type = engine::Json::Type::kLiteral, .text = "true"}});
  }
}

void StatedClues::read_into(Rules& rules) {
  // Other constraints ask what the regions are.
  std::stable_partition(stated_.begin(), stated_.end(),
                        [](const Stated& one) { return one.constraint == &engine::kRegion; });
  const Rules before = rules;
  try {
    read_into(rules, 1);
  } catch (const engine::CountsFromZero& fault) {
    try {
      read_into(rules = before, 0);
    } catch (const Error&) {
      throw fault;
    }
  }
}

void StatedClues::read_into(Rules& rules, int first_index) const {
  std::vector<const engine::Constraint*> announced;  // as in "killer": true
  for (const auto& [constraint, value] : stated_) {
    if (is_true(value) && !engine::is_flag(*constraint)) {
      announced.push_back(constraint);
      continue;
    }
    engine::ClueReader reader(*constraint, rules, first_index);
    constraint->read(value, reader);
  }
  for (const engine::Constraint* constraint : announced) {
    if (std::ranges::count(rules.clues, constraint, &Clue::constraint) > 0) continue;
    throw Error(
        fmt::format("its rules have {}, but it lists no '{}'", constraint->title, constraint->key));
  }
}

}  // namespace bitdoku::io::json
