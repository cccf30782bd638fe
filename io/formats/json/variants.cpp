#include "formats/json/variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/json/grid_value.hpp"
#include "formats/json/scanner.hpp"
#include "records/record_builder.hpp"
#include "rules/catalog.hpp"
#include "rules/clue_json.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

// What f-puzzles keeps in a cell for the player, or for show.
constexpr std::array<std::string_view, 7> kCosmeticCellKeys = {
    "c",          "cArray",           "highlight", "highlightArray", "centerPencilMarks",
    "candidates", "cornerPencilMarks"};

[[noreturn]] void refuse(std::string_view constraint) {
  throw Error(fmt::format("the constraint {} is not supported", quote(constraint)));
}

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

void gather_rules(Object object, Suspicion suspicion, const Layout& layout,
                  std::vector<StatedRule>& rules) {
  for (const auto [key, value] : object) {
    const Topic topic = topic_of(key);
    if (topic == Topic::kMetadata || topic == Topic::kDrawing ||
        role_of(key) != FieldRole::kOther || is_on_path(key, layout.puzzle) ||
        (layout.solution && is_on_path(key, *layout.solution))) {
      continue;
    }
    const std::string text = simdjson::minify(value);
    if (!states_rule(topic, text)) {
      const bool is_suspect =
          suspicion == Suspicion::kAll ||
          (suspicion != Suspicion::kNone && (is_container(text) || text == "true"));
      if (is_suspect && says_something(text)) refuse(key);
    } else if (topic == Topic::kRuleSet && value.is_object()) {
      gather_rules(value.get_object().value_unsafe(), Suspicion::kAll, layout, rules);
    } else if (topic == Topic::kRuleSet) {
      throw Error(fmt::format("the constraints {} are not supported", quote(text)));
    } else if (is_unsupported(topic)) {
      refuse(key);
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

// Of "data.cages", as --keep names a nested member, the last part counts.
void read_clues(std::string_view key, Element value, Rules& rules) {
  const engine::Constraint* constraint = engine::constraint_named(key.substr(key.rfind('.') + 1));
  if (constraint == nullptr) refuse(key);
  engine::ClueReader reader(*constraint, rules);
  constraint->read(tree_of(value), reader);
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

int box_holding(int cell, const Shape& shape) {
  return cell / shape.side / shape.box_rows * shape.box_rows +
         cell % shape.side / shape.box_columns;
}

// f-puzzles states a cell's region where it is not the usual one. Boxes that stand upright are the
// one use of that which we can solve.
Shape shape_of_regions(const std::vector<int>& regions, const Shape& usual) {
  for (const Shape& shape : {usual, Shape::boxed(usual.box_columns, usual.box_rows)}) {
    int cell = 0;
    if (std::all_of(regions.begin(), regions.end(),
                    [&](int region) { return region == box_holding(cell++, shape); })) {
      return shape;
    }
  }
  throw Error("the constraint 'region' (irregular regions) is not supported");
}

// The given, or 0. A value that is not marked as given is a player's entry.
int read_cell(Object cell, int& region) {
  std::optional<Element> value;
  bool is_given = false;
  for (const auto [key, content] : cell) {
    if (key == "value") {
      value = content;
    } else if (key == "given") {
      is_given = says_something(simdjson::minify(content));
    } else if (key == "region") {
      region = integer_of(content).value_or(-1);
    } else if (std::find(kCosmeticCellKeys.begin(), kCosmeticCellKeys.end(), key) ==
                   kCosmeticCellKeys.end() &&
               says_something(simdjson::minify(content))) {
      refuse(key);
    }
  }
  if (!is_given || !value) return 0;
  const std::optional<int> digit = integer_of(*value);
  if (digit.value_or(-1) < 0) throw Error(quote(simdjson::minify(*value)) + " is given as a digit");
  return *digit;
}

std::vector<int> read_cell_objects(Array rows, Shape& shape) {
  const auto is_of_side = [&](Array array) { return std::cmp_equal(array.size(), shape.side); };
  const std::string not_square = fmt::format("the grid is not {0} rows of {0} cells", shape.side);
  if (!is_of_side(rows)) throw Error(not_square);
  std::vector<int> digits;
  std::vector<int> regions;
  for (const Element element : rows) {
    const auto row = as<Array>(element);
    if (!row || !is_of_side(*row)) throw Error(not_square);
    for (const Element cell : *row) {
      const auto object = as<Object>(cell);
      if (!object) throw Error(cell_name(std::ssize(digits), shape.side) + " is not an object");
      regions.push_back(shape.has_boxes() ? box_holding(std::ssize(digits), shape) : 0);
      digits.push_back(read_cell(*object, regions.back()));
    }
  }
  if (shape.has_boxes()) shape = shape_of_regions(regions, shape);
  return digits;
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
    read_constraints();
  }

  void add_to(Records& batch, Position position) {
    RecordBuilder builder(batch, spelling_, options_);
    if (digits_.empty()) return builder.add(position, grid_.text());
    builder.add(position, std::span<const int>(digits_));
  }

 private:
  void read_shape() {
    for (const StatedRule& rule : rules_) {
      if (rule.topic == Topic::kBox) options_.box = box_in(rule.value);
      if (rule.topic == Topic::kLatin) {
        expect_true(rule);
        options_.latin = true;
      }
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
      choose_side(*side_);
      digits_ = read_cell_objects(grid->get_array().value_unsafe(), spelling_.rules.shape);
    } else if (!grid || !says_something(simdjson::minify(*grid))) {
      if (std::none_of(rules_.begin(), rules_.end(),
                       [](const StatedRule& rule) { return rule.topic == Topic::kClues; })) {
        throw Error("has neither givens nor sums");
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

  void read_constraints() {
    Rules& rules = spelling_.rules;
    for (const StatedRule& rule : rules_) {
      switch (rule.topic) {
        case Topic::kClues: read_clues(rule.key, rule.value, rules); break;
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
  }

  ReadOptions options_;
  Spelling spelling_;
  std::vector<StatedRule> rules_;
  std::optional<int> side_;
  GridValue grid_;
  std::vector<int> digits_;  // if the givens are not in `grid_`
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

void read_rule(std::string_view key, std::string_view json, Rules& rules) {
  Document document;
  if (!document.parse(json)) throw Error(fmt::format("{}: {}", quote(key), document.cause()));
  read_clues(key, document.root(), rules);
}

bool has_cell_objects(Element grid) { return grid.is_array() && grid.at(0).at(0).is_object(); }

}  // namespace bitdoku::io::json
