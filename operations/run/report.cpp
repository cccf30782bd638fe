// A Summary as JSON, and back.
#include <nlohmann/json.hpp>

#include "operations/run/summary.hpp"

namespace bitdoku::ops {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kSchema = 1;

Json json_of(const Counts& counts) {
  Json json = Json::object();
  for (const auto& [name, count] : counts) json[name] = count;
  return json;
}

Counts counts_of(const Json& json) {
  Counts counts;
  for (const auto& member : json.items()) counts.add(member.key(), member.value());
  return counts;
}

}  // namespace

std::string to_report(const Summary& summary) {
  const RunTotals& totals = summary.totals;
  Json json = {{"schema", kSchema},
               {"version", program_version()},
               {"records", totals.records},
               {"line_breaks", totals.line_breaks},
               {"status", json_of(summary.statuses)},
               {"findings", json_of(summary.findings)}};
  for (const auto& [name, count] : summary.figures) json[name] = count;
  for (const auto& [name, counts] : summary.groups) json[name] = json_of(counts);
  if (!summary.part_sizes.empty()) json["parts"] = summary.part_sizes;
  json["seconds"] = totals.seconds;
  json["serial_seconds"] = totals.serial_seconds;
  json["threads"] = totals.threads;
  json["isa"] = name_of(summary.isa);
  for (std::size_t index = 0; index < kStageNames.size(); ++index) {
    const StageTotals& stage = totals.stages[index];
    json["stages"].push_back({{"name", kStageNames[index]},
                              {"busy_seconds", stage.busy_seconds},
                              {"records", stage.records},
                              {"bytes", stage.bytes}});
  }
  return json.dump(2) + '\n';
}

Summary from_report(std::string_view report) {
  Json json = Json::parse(report);
  const auto take = [&](const char* name) {
    Json member = std::move(json.at(name));
    json.erase(name);
    return member;
  };
  Summary summary{.totals = {.serial_seconds = take("serial_seconds"),
                             .seconds = take("seconds"),
                             .records = take("records"),
                             .line_breaks = take("line_breaks"),
                             .threads = take("threads")},
                  .isa = engine::isa_named(take("isa").get<std::string>()).value(),
                  .statuses = counts_of(take("status")),
                  .findings = counts_of(take("findings"))};
  const Json stages = take("stages");
  for (std::size_t index = 0; index < kStageNames.size(); ++index) {
    const Json& stage = stages.at(index);
    summary.totals.stages[index] = {stage.at("busy_seconds"), stage.at("records"),
                                    stage.at("bytes")};
  }
  if (json.contains("parts")) take("parts").get_to(summary.part_sizes);
  json.erase("schema");
  for (const auto& member : json.items()) {
    if (member.value().is_object()) summary.groups[member.key()] = counts_of(member.value());
    if (member.value().is_number_unsigned()) summary.figures.add(member.key(), member.value());
  }
  return summary;
}

}  // namespace bitdoku::ops
