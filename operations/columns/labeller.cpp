#include "operations/columns/labeller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "analysis/techniques.hpp"
#include "core/error.hpp"
#include "operations/columns/analysis_columns.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::size_t kMostGroups = 10000;
constexpr std::string_view kSize = "size";

Labeller::Labels field_labels(const std::string& name, const Batch& batch) {
  Labeller::Labels labels(batch.size());
  for (std::size_t record = 0; record < batch.size(); ++record) {
    for (const Field& field : batch.fields_of(record)) {
      if (field.name != name || (field.is_json && field.value == "null")) continue;
      labels[record] = Value::text(field.value).to_string('.');
    }
  }
  return labels;
}

Labeller::Labels size_labels(const Batch& batch) {
  Labeller::Labels labels(batch.size(), "9x9");
  for (const GeneralRecord& general : batch.general) {
    labels[general.record] = fmt::format("{0}x{0}", general.puzzle.rules.shape.side);
  }
  for (const Remark& cause : batch.causes) labels[cause.record].clear();
  return labels;
}

// The number that a label starts with, or the place of a technique. Infinite for any other.
double rank_of(const std::string& label) {
  const auto* const technique = std::ranges::find(engine::kTechniqueNames, label);
  if (technique != engine::kTechniqueNames.end()) {
    return static_cast<double>(technique - engine::kTechniqueNames.begin());
  }
  double number = std::numeric_limits<double>::infinity();
  std::from_chars(label.data(), label.data() + label.size(), number);
  return std::isnan(number) ? std::numeric_limits<double>::infinity() : number;
}

}  // namespace

Labeller::Labeller(std::vector<std::string> names, const Request& request, bool takes_fields)
    : names_(std::move(names)),
      takes_fields_(takes_fields),
      table_(analysis_table()),
      analyze_(request.solver, plan_for(names_, request)) {}

std::vector<Labeller::Labels> Labeller::label(Batch& batch) {
  if (batch.size() == 0) return std::vector<Labels>(names_.size());
  if (!std::ranges::all_of(names_,
                           [&](const std::string& name) { return is_field(name, batch); })) {
    analyze_.run(batch);
  }
  std::vector<Labels> labels;
  labels.reserve(names_.size());
  for (const std::string& name : names_) {
    labels.push_back(is_field(name, batch) ? field_labels(name, batch)
                                           : column_labels(name, batch));
  }
  return labels;
}

bool Labeller::is_field(const std::string& name, const Batch& batch) const {
  return takes_fields_ && std::ranges::count(batch.origin->field_names, name) > 0;
}

Labeller::Labels Labeller::column_labels(const std::string& name, const Batch& batch) const {
  if (name == kSize) return size_labels(batch);
  std::vector<Value> values(batch.size());
  try {
    table_.select({name}).front().fill(batch, 0, values);
  } catch (const Error& error) {
    const std::vector<std::string>& fields = batch.origin->field_names;
    throw Error(fmt::format("{}: {}, {}{}{}", batch.origin->name, error.what(), kSize,
                            fields.empty() ? "" : "; its own fields are ",
                            fmt::join(fields, ", ")));
  }
  Labels labels;
  labels.reserve(values.size());
  for (const Value& value : values) labels.push_back(value.to_string('.'));
  return labels;
}

bool LabelOrder::operator()(const std::string& one, const std::string& other) const {
  return std::forward_as_tuple(one.empty(), rank_of(one), one) <
         std::forward_as_tuple(other.empty(), rank_of(other), other);
}

void check_group_count(const std::string& name, std::size_t groups) {
  if (groups <= kMostGroups) return;
  throw Error(fmt::format("\"{}\" has more than {} different values, which is too many for groups",
                          name, kMostGroups));
}

}  // namespace bitdoku::ops
