#include "formats/json/variants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/jsudoku.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/json/clues.hpp"
#include "formats/json/fpuzzles_grid.hpp"
#include "formats/json/grid_value.hpp"
#include "formats/json/scanner.hpp"
#include "records/record_builder.hpp"
#include "rules/catalog.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

struct StatedRule {
  Topic topic;
  std::string_view key;
  Element value;
};

// How far a member that we do not know is taken for a constraint.
enum class Suspicion : std::uint8_t { kNone, kContainersAndFlags, kAll };

bool is_on_path(std::string_view key, const Path& path) {
  return std::any_of(path.begin(), path.end(), [&](const Step& step) { return step.key == key; });
}

// --keep writes "input_" before a name that is taken.
std::string_view before_keeping(std::string_view key) {
  constexpr std::string_view kPrefix = "input_";
  while (key.starts_with(kPrefix)) key.remove_prefix(kPrefix.size());
  return key;
}

void gather_rules(Object object, Suspicion suspicion, const Layout& layout,
                  std::vector<StatedRule>& rules) {
  for (const auto [key, value] : object) {
    const Topic topic = topic_of(key);
    if (topic == Topic::kMetadata || topic == Topic::kDrawing ||
        role_of(before_keeping(key)) != FieldRole::kOther || is_on_path(key, layout.puzzle) ||
        (layout.solution && is_on_path(key, *layout.solution))) {
      continue;
    }
    const std::string text = simdjson::minify(value);
    if (!states_rule(topic, text)) {
      const bool is_suspect =
          suspicion == Suspicion::kAll ||
          (suspicion != Suspicion::kNone && (is_container(text) || text == "true"));
      if (is_suspect && says_something(text)) refuse_constraint(key);
    } else if (topic == Topic::kRuleSet && value.is_object()) {
      gather_rules(value.get_object().value_unsafe(), Suspicion::kAll, layout, rules);
    } else if (is_unsupported(topic)) {
      refuse_constraint(key);
    } else {
      rules.push_back({topic, key, value});
    }
  }
}

void expect_true(const StatedRule& rule) {
  if (as<bool>(rule.value) != true && integer_of(rule.value) != 1) {
    throw Error(fmt::format("{} must be true or false", quote(rule.key)));
  }
}

bool replaces_boxes(const StatedRule& rule) {
  if (rule.topic == Topic::kLatin) expect_true(rule);
  return rule.topic == Topic::kLatin || constraint_of(rule.key) == &engine::kRegion;
}

Shape box_in(Element value) {
  std::optional<std::uint64_t> rows;
  std::optional<std::uint64_t> columns;
  std::string text = simdjson::minify(value);
  const std::size_t split = text.find_first_of(value.is_array() ? "," : "xX");
  if (split != std::string::npos && !value.is_object()) {
    rows = whole_number(std::string_view(text).substr(1, split - 1));
    columns = whole_number(std::string_view(text).substr(split + 1, text.size() - split - 2));
  }
  const auto fits = [](std::optional<std::uint64_t> n) {
    return n >= 2U && n <= kLargestSide + 0U;
  };
  if (!fits(rows) || !fits(columns) || !fits(*rows * *columns)) {
    throw Error(fmt::format("\"box\" must be rows x columns, like \"2x3\", of up to {} cells",
                            kLargestSide));
  }
  return Shape::boxed(static_cast<int>(*rows), static_cast<int>(*columns));
}

// The shape of `side` that the options ask for, or the usual one.
Spelling checked_spelling(int side, const ReadOptions& options) {
  if (!allows_side(side, options)) {
    throw Error(fmt::format("a {0}x{0} grid does not fit these rules or options", side));
  }
  return plain_spelling(side, options);
}

void read_constraints(std::span<const StatedRule> stated, Rules& rules) {
  StatedClues clues;
  for (const StatedRule& rule : stated) {
    switch (rule.topic) {
      case Topic::kClues:
      case Topic::kClueFlag: clues.add(rule.key, rule.value); break;
      case Topic::kRuleSet: clues.add_names(rule.value); break;
      case Topic::kDiagonals:
      case Topic::kMainDiagonal:
      case Topic::kAntiDiagonal:
        expect_true(rule);
        rules.main_diagonal |= rule.topic != Topic::kAntiDiagonal;
        rules.anti_diagonal |= rule.topic != Topic::kMainDiagonal;
        break;
      default: break;
    }
  }
  clues.read_into(rules);
}

class Variant {
 public:
  Variant(std::span<const Object> holders, std::optional<Element> grid, const Layout& layout,
          ReadOptions options)
      : options_(std::move(options)), spelling_(layout.spelling) {
    for (const Object& holder : holders) {
      gather_rules(holder,
                   &holder == &holders.back() ? Suspicion::kContainersAndFlags : Suspicion::kNone,
                   layout, rules_);
      Element size;
      if (holder["size"].get(size) == simdjson::SUCCESS) side_ = integer_of(size);
    }
    read_shape();
    read_givens(grid);
    read_constraints(rules_, spelling_.rules);
  }

  void add_to(Records& batch, Position position) {
    RecordBuilder builder(batch, spelling_, options_);
    if (digits_.empty()) return builder.add(position, grid_.text());
    builder.add(position, std::span<const int>(digits_));
    if (!rules_in_cells_.empty())
      builder.add_field({kRulesField, builder.keep(rules_in_cells_), true});
  }

 private:
  void read_shape() {
    for (const StatedRule& rule : rules_) {
      if (rule.topic == Topic::kBox) options_.box = box_in(rule.value);
      if (replaces_boxes(rule)) options_.latin = true;
    }
    if (options_.box && !options_.symbols.empty() &&
        options_.box->side != std::ssize(options_.symbols)) {
      throw Error("its box does not fit --symbols");
    }
    if (!side_ && options_.box) side_ = options_.box->side;
  }

  void read_givens(std::optional<Element> grid) {
    if (grid && has_cell_objects(*grid)) {
      if (!side_) throw Error("a grid of objects is read as f-puzzles, which needs a \"size\"");
      // At a prime side, f-puzzles has the rows for regions until its cells say otherwise.
      options_.latin = options_.latin || !allows_side(*side_, options_);
      choose_side(*side_);
      const Rules usual = spelling_.rules;
      digits_ = read_fpuzzles_grid(grid->get_array().value_unsafe(), spelling_.rules);
      if (options_.keeps_fields && (spelling_.rules != usual || !usual.shape.has_boxes())) {
        rules_in_cells_ = engine::rules_as_json(spelling_.rules);
      }
    } else if (!grid || !says_something(simdjson::minify(*grid))) {
      if (std::none_of(rules_.begin(), rules_.end(),
                       [](const StatedRule& rule) { return rule.topic == Topic::kClues; })) {
        throw Error("has neither givens nor clues");
      }
      choose_side(side_.value_or(spelling_.rules.shape.side));
      digits_.resize(spelling_.rules.shape.cells());
    } else {
      if (!grid_.read(*grid)) throw Error(grid_.cause());
      const std::string_view text = grid_.text();
      const std::optional<GridFacts> facts = identify_grid(text, options_);
      if (facts && facts->side != spelling_.rules.shape.side) {
        spelling_ = detect_spelling({&text, 1}, options_);
      }
      const int side = facts ? facts->side : side_.value_or(spelling_.rules.shape.side);
      choose_side(side);
    }
  }

  // A puzzle of the input's own size is in the input's own symbols.
  void choose_side(int side) {
    const Spelling plain = checked_spelling(side, options_);
    if (side != spelling_.rules.shape.side) spelling_ = plain;
    spelling_.rules = plain.rules;
  }

  ReadOptions options_;
  Spelling spelling_;
  std::vector<StatedRule> rules_;
  std::optional<int> side_;
  GridValue grid_;
  std::vector<int> digits_;     // if the givens are not in `grid_`
  std::string rules_in_cells_;  // for --keep, which has no field for the grid itself
};

}  // namespace

void add_variant(Records& batch, Position position, std::span<const Object> holders,
                 std::optional<Element> grid, const Layout& layout, const ReadOptions& options) {
  try {
    Variant(holders, grid, layout, options).add_to(batch, position);
  } catch (const Error& fault) {
    RecordBuilder(batch, layout.spelling, options).add_malformed(position, fault.what());
  }
}

void read_member(std::string_view key, Element value, Rules& rules) {
  std::vector<StatedRule> stated;
  if (const Topic topic = topic_of(key); topic == Topic::kRuleSet && value.is_object()) {
    gather_rules(value.get_object().value_unsafe(), Suspicion::kAll, Layout(), stated);
  } else if (is_unsupported(topic)) {
    refuse_constraint(key);
  } else {
    stated.push_back({topic, key, value});
  }
  const int side = rules.shape.side;
  for (const StatedRule& rule : stated) {
    if (rule.topic == Topic::kBox) rules.shape = box_in(rule.value);
  }
  if (rules.shape.side != side) {
    throw Error(fmt::format("a {0}x{0} grid does not fit the box of its rules", side));
  }
  if (std::ranges::any_of(stated, replaces_boxes)) rules.shape = Shape::latin(side);
  read_constraints(stated, rules);
}

bool has_cell_objects(Element grid) { return grid.is_array() && grid.at(0).at(0).is_object(); }

}  // namespace bitdoku::io::json
