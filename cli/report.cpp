#include "report.hpp"

#include <fmt/core.h>

#include "command_line.hpp"
#include "progress.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

std::string Report::summary() const {
  std::string counts;
  for (std::size_t status = 0; status < statuses.size(); ++status) {
    if (statuses[status] == 0) continue;
    counts += fmt::format("{} {} {}", counts.empty() ? ':' : ',', with_commas(statuses[status]),
                          kStatusNames[status]);
  }
  if (!remark.empty()) counts += (counts.empty() ? ": " : "; ") + remark;
  const double rate = ratio(static_cast<double>(totals.records), totals.seconds);
  return fmt::format("{} in {} ({}, {}, {}){}", counted(totals.records, "record"),
                     format_duration(totals.seconds), format_rate(rate),
                     counted(totals.threads, "thread"), name_of(isa), counts);
}

std::string Report::stage_table() const {
  double busy = 0;
  for (const StageTotals& stage : totals.stages) busy += stage.busy_seconds;

  std::string table = fmt::format("{:<8}{:>10}{:>8}{:>12}{:>12}\n", "stage", "busy s", "share",
                                  "ns/record", "MB/s");
  for (std::size_t index = 0; index < kStageNames.size(); ++index) {
    const StageTotals& stage = totals.stages[index];
    table += fmt::format("{:<8}{:>10.4f}{:>7.1f}%{:>12.1f}{:>12.0f}\n", kStageNames[index],
                         stage.busy_seconds, 100 * ratio(stage.busy_seconds, busy),
                         1e9 * ratio(stage.busy_seconds, static_cast<double>(stage.records)),
                         ratio(static_cast<double>(stage.bytes) / 1e6, stage.busy_seconds));
  }
  return table + fmt::format("serial steps: {:.1f}% of the busy time",
                             100 * ratio(totals.serial_seconds, busy));
}

std::string Report::json() const {
  JsonWriter json;
  json.begin_object().member("schema", 1).member("version", program_version());
  json.member("records", totals.records).member("line_breaks", totals.line_breaks);
  json.key("status").begin_object();
  for (std::size_t status = 0; status < statuses.size(); ++status) {
    if (statuses[status] > 0) json.member(kStatusNames[status], statuses[status]);
  }
  json.end().key("findings").begin_object();
  for (const auto& [name, count] : findings) {
    if (count > 0) json.member(name, count);
  }
  json.end();
  if (add_members) add_members(json);
  json.member("seconds", totals.seconds).member("serial_seconds", totals.serial_seconds);
  json.member("threads", totals.threads).member("isa", name_of(isa));
  json.key("stages").begin_array();
  for (std::size_t index = 0; index < kStageNames.size(); ++index) {
    const StageTotals& stage = totals.stages[index];
    json.begin_object().member("name", kStageNames[index]);
    json.member("busy_seconds", stage.busy_seconds).member("records", stage.records);
    json.member("bytes", stage.bytes).end();
  }
  return std::string(json.end().end().text());
}

}  // namespace bitdoku::cli
