#include "operations/selection/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "operations/columns/analysis_columns.hpp"

namespace bitdoku::ops {
namespace {

// From the cheapest up; columns that are worked out together share a place. Others come last.
constexpr auto kColumnsByCost = std::to_array<std::string_view>({
    " file line record puzzle clues symmetry ",  // and the input's fields
    " status solution ",
    "",  // kCostOfClasses
    " minlex automorphisms ",
    " solution_minlex ",
    " minimal redundant ",
    " technique rating depth ",
});
constexpr int kCostOfClasses = 2;

// As --keep names a field whose own name is taken.
constexpr std::string_view kFieldPrefix = "input_";

bool has_column(const Table& table, std::string_view name) {
  return std::ranges::find(table.columns, name, &Column::name) != table.columns.end();
}

bool names_field(std::string_view asked, std::string_view field) {
  return asked == field ||
         (asked.starts_with(kFieldPrefix) && asked.substr(kFieldPrefix.size()) == field);
}

Column field_column(const std::string& name, std::atomic<bool>& was_met) {
  return make_column(name, ColumnType::kText, [name, &was_met](const Row& row) {
    const std::span<const Field> fields = row.batch.fields_of(row.record);
    auto field = std::ranges::find(fields, name, &Field::name);
    if (field == fields.end()) {
      field = std::ranges::find_if(fields,
                                   [&](const Field& one) { return names_field(name, one.name); });
    }
    if (field == fields.end()) return Value();
    if (!was_met) was_met = true;
    return field->is_json ? Value::json(field->value) : Value::text(field->value);
  });
}

// Words whose order is that of a number.
std::string sortable_name(const std::string& name) {
  if (name == "technique") return "rating";
  return name == "grade" ? "er" : name;
}

}  // namespace

Selection::Selection(const Request& request, const std::vector<std::string>& conditions,
                     const std::string& sort_column) {
  for (const std::string& text : conditions) {
    Condition condition = Condition::parse(text);
    const Column column = column_named(condition.column);
    if (has_column(table_, column.name)) condition.check_against(column);
    stages_[cost_of(column.name)].tests.push_back({column, condition});
  }
  if (!sort_column.empty()) {
    const Column column = column_named(sortable_name(sort_column));
    const int cost = cost_of(column.name);
    const int last = static_cast<int>(kColumnsByCost.size()) + 1;
    stages_[stages_.contains(cost) ? cost : last].tests.push_back({column, std::nullopt});
  }
  for (auto& [cost, stage] : stages_) {
    std::vector<std::string> names;
    names.reserve(stage.tests.size());
    for (const Test& test : stage.tests) names.push_back(test.column.name);
    stage.job = std::make_unique<AnalyzeJob>(request.solver, plan_for(names, request));
  }
}

Column Selection::column_named(const std::string& name) {
  if (!has_column(table_, name)) return field_column(name, fields_[name].was_met);
  shadowed_.try_emplace(name);
  return table_.select({name}).front();
}

int Selection::cost_of(const std::string& name) const {
  if (!has_column(table_, name)) return 0;
  const auto has_name = [word = ' ' + name + ' '](std::string_view names) {
    return names.find(word) != std::string_view::npos;
  };
  return static_cast<int>(std::ranges::find_if(kColumnsByCost, has_name) - kColumnsByCost.begin());
}

void Selection::require_class(Classifier& classifier, const ClassSet* inside,
                              const ClassSet* outside) {
  if (inside == nullptr && outside == nullptr) return;
  classifier_ = &classifier;
  inside_ = inside;
  outside_ = outside;
  stages_.try_emplace(kCostOfClasses);
}

void Selection::narrow(const Batch& batch, Selected& selected) {
  if (selected.records.empty()) return;
  check_fields(batch);
  auto& excerpt = selected.excerpt;
  for (auto& [cost, stage] : stages_) {
    make_excerpt(batch, selected.records, excerpt);
    std::vector<bool> passes(excerpt.size(), true);
    stage.job ? run_tests(stage, excerpt, selected, passes) : test_classes(excerpt, passes);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < passes.size(); ++index) {
      if (passes[index]) selected.records[kept++] = selected.records[index];
    }
    selected.records.resize(kept);
  }
}

void Selection::run_tests(Stage& stage, Batch& excerpt, Selected& selected,
                          std::vector<bool>& passes) {
  if (passes.empty()) return;
  stage.job->run(excerpt);
  std::vector<Value> values(excerpt.size());
  for (const auto& [column, condition] : stage.tests) {
    column.fill(excerpt, 0, values);
    if (!condition) selected.sort_values.resize(selected.records.back() + 1);
    const bool needs_number =
        condition && condition->needs_order() && condition->operand.kind == Datum::Kind::kNumber;
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (!passes[index]) continue;
      Datum value = Datum::of(values[index]);
      if (needs_number && value.kind == Datum::Kind::kText) ++non_numbers_;
      if (condition) {
        passes[index] = condition->holds(value);
      } else {
        selected.sort_values[selected.records[index]] = std::move(value);
      }
    }
  }
}

void Selection::test_classes(Batch& excerpt, std::vector<bool>& passes) const {
  auto& keys = excerpt.state<engine::ClassKeys>();
  classifier_->classify(excerpt, keys);
  for (std::size_t index = 0; index < passes.size(); ++index) {
    passes[index] = (inside_ == nullptr || inside_->contains(keys[index])) &&
                    (outside_ == nullptr || !outside_->contains(keys[index]));
  }
}

// Only in JSON can a later record have a field that the first lacks.
void Selection::check_fields(const Batch& batch) {
  has_records_ = true;
  const Origin& origin = *batch.origin;
  for (auto& [name, field] : fields_) {
    const auto is_meant = [&asked = name](const std::string& own) {
      return names_field(asked, own);
    };
    if (std::ranges::any_of(origin.field_names, is_meant)) {
      field.was_met = true;
    } else if (!origin.format.starts_with("json")) {
      refuse_column(name, &origin);
    }
  }
  for (auto& [name, field] : shadowed_) {
    if (std::ranges::count(origin.field_names, name) > 0) field.was_met = true;
  }
}

void Selection::refuse_column(const std::string& name, const Origin* origin) const {
  std::vector<std::string> names = io::names_of(table_.columns);
  if (origin != nullptr) {
    for (const std::string& field : origin->field_names) {
      names.push_back(has_column(table_, field) ? std::string(kFieldPrefix) + field : field);
    }
  }
  throw Error(fmt::format("{}there is no column \"{}\"; the columns are {}",
                          origin != nullptr ? origin->name + ": " : "", name,
                          fmt::join(names, ", ")));
}

void Selection::refuse_fields() const {
  if (!fields_.empty()) refuse_column(fields_.begin()->first, nullptr);
}

void Selection::conclude(const Context& context) const {
  for (const auto& [name, field] : fields_) {
    if (has_records_ && !field.was_met) refuse_column(name, nullptr);
  }
  for (const auto& [name, field] : shadowed_) {
    if (field.was_met) context.report({.kind = Diagnostic::Kind::kShadowedField, .subject = name});
  }
  if (non_numbers_ > 0)
    context.report({.kind = Diagnostic::Kind::kNotNumbers, .count = non_numbers_});
}

}  // namespace bitdoku::ops
