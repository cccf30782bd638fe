#include "common/messages.hpp"

#include <fmt/core.h>

#include "common/terminal.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

// A table's one header is not worth a word.
std::string skipped_in(const ops::Summary& summary) {
  const auto skipped = summary.groups.find("skipped");
  if (skipped == summary.groups.end()) return "";
  std::string text;
  for (const auto& [kind, count] : skipped->second) {
    if (kind == "header" && count == 1) continue;
    text += fmt::format("{} {} {}", text.empty() ? "; skipped" : ",", with_commas(count), kind);
  }
  return text;
}

}  // namespace

std::string describe(const ops::Diagnostic& diagnostic) {
  using enum ops::Diagnostic::Kind;
  const std::string count = with_commas(diagnostic.count);
  switch (diagnostic.kind) {
    case kBadRecord:
      return io::printable(fmt::format("{}:{}: {}: {}", diagnostic.file, diagnostic.line,
                                       diagnostic.subject, diagnostic.detail));
    case kMoreBadRecords: return fmt::format("... and {} more {}", count, diagnostic.subject);
    case kClassicOnlyColumns:
      return fmt::format("only for classic 9x9 puzzles, so left empty in {} of {} rows: {}", count,
                         with_commas(diagnostic.total), diagnostic.detail);
    case kComparedAsTheyStand:
      return "variants and pencilmarks have no known isomorphs; records compared as they stand: " +
             count;
    case kWrongStoredSolutions:
      return fmt::format(
          "stored solutions that are wrong, and were not carried along: {}; `bitdoku validate` "
          "lists them",
          count);
    case kNotShuffled:
      return fmt::format(
          "variants and pencilmarks are not shuffled; records written once, unchanged: {}; only "
          "--keep carries their rules",
          count);
    case kRatingsTimedOut: return "ratings that ran past --timeout, and were left empty: " + count;
    case kRareRequest:
      return fmt::format("such puzzles are very rare; making up to {} attempts for each{}", count,
                         diagnostic.subject.empty() ? "" : ", then " + diagnostic.subject);
    case kCollapsedRange:
      return fmt::format(
          "a range that starts under 27 gives minimal puzzles, nearly all with {} clues; for "
          "others ask for at most 19, or at least 27",
          diagnostic.detail);
    case kShadowedField:
      return fmt::format("{0} is worked out, as by analyze; the input's own field is input_{0}",
                         diagnostic.subject);
    case kNotNumbers: return "values that are not numbers, and so did not pass: " + count;
    case kUnappliedHeading:
      return io::printable(fmt::format("{}: its puzzles may be variants (see --rules): {}",
                                       diagnostic.file, diagnostic.detail));
    case kSkippedMember:
      return io::printable(fmt::format("{}: skipped, as {}", diagnostic.file, diagnostic.detail));
    case kMoreSkippedMembers: return fmt::format("... and {} more files skipped", count);
    case kWrittenAsCsv:
      return io::printable(fmt::format("{}: this is written as CSV, not as {}; see --to",
                                       diagnostic.file, diagnostic.subject));
    case kRulesLeftOut:
      return fmt::format(
          "puzzles written without their cages, regions or other rules: {}; --keep --to jsonl "
          "carries those",
          count);
  }
  return "";
}

bool is_shown_when_quiet(const ops::Diagnostic& diagnostic) {
  return diagnostic.kind != ops::Diagnostic::Kind::kRareRequest &&
         diagnostic.kind != ops::Diagnostic::Kind::kRulesLeftOut &&
         diagnostic.kind != ops::Diagnostic::Kind::kCollapsedRange &&
         diagnostic.subject != name_of(Status::kUnsolvable) &&
         diagnostic.subject != name_of(Status::kUndecided);
}

std::string summary_line(const ops::Summary& summary, std::string_view remark) {
  std::string counts;
  for (const auto& [status, count] : summary.statuses) {
    counts += fmt::format("{} {} {}", counts.empty() ? ':' : ',', with_commas(count), status);
  }
  if (!remark.empty())
    counts += fmt::format("{} {}", counts.empty() ? ':' : ';', io::printable(remark));
  counts += skipped_in(summary);
  const RunTotals& totals = summary.totals;
  const double rate = ratio(static_cast<double>(totals.records), totals.seconds);
  return fmt::format("{} in {} ({}, {}, {}){}", counted(totals.records, "record"),
                     format_duration(totals.seconds), format_rate(rate),
                     counted(totals.threads, "thread"), name_of(summary.isa), counts);
}

std::string stage_table(const RunTotals& totals) {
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

}  // namespace bitdoku::cli
