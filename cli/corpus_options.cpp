#include "corpus_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "core/error.hpp"
#include "corpus/spill_file.hpp"
#include "progress.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

// The least also catches a forgotten unit.
constexpr double kLeastMemory = 64 << 10;
constexpr double kMostMemory = 0x1p60;

// "256M", "1.5GiB", "2 gb"; 0 if it is nothing of the kind.
double bytes_in(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char byte) { return std::toupper(byte); });
  const std::string number = text.substr(0, text.find_first_not_of("0123456789."));
  char* end = nullptr;
  double bytes = std::strtod(number.c_str(), &end);
  if (*end != '\0') return 0;

  const std::string unit =
      text.substr(std::min(text.find_first_not_of(' ', number.size()), text.size()));
  if (unit.empty() || unit == "B") return bytes;
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    bytes *= 1024;
    if (unit == prefix || unit == prefix + "B" || unit == prefix + "IB") return bytes;
  }
  return 0;
}

std::size_t parse_memory(const std::string& text) {
  const double bytes = bytes_in(text);
  if (bytes < kLeastMemory) {
    throw Error(fmt::format("\"{}\" is not a size of 64K or more, like 256M or 4G", text));
  }
  return static_cast<std::size_t>(std::min(bytes, kMostMemory));
}

}  // namespace

void CorpusOptions::declare_sameness(Flags& flags) {
  flags.choice("--by", "WHAT", "When puzzles are the same (default isomorph)", kSamenessNames,
               [this](std::size_t index) {
                 sameness = static_cast<Sameness>(index);
                 is_any_given = true;
               });
}

void CorpusOptions::declare_spill(Flags& flags) {
  flags.value("--memory", "SIZE", "For the puzzles seen so far; more go to disk (default 1G)",
              [this](const std::string& text) {
                spill.memory_bytes = parse_memory(text);
                is_any_given = true;
              });
  flags.value("--temp-dir", "PATH", "Where they go (default: TMPDIR, or /tmp)",
              [this](const std::string& text) {
                const SpillFile trial(text);  // fails now, not after hours
                spill.folder = text;
                is_any_given = true;
              });
}

void execute_with_matches(Run& run, const CommonOptions& common, const CorpusOptions& corpus,
                          MatchWith scope, Job& job) {
  Classifier classifier = corpus.make_classifier(common);
  MatchingJob matching(Host::current().open_inputs(common.inputs(), common.read), classifier, scope,
                       corpus.spill, job);
  run.execute(matching, matching);
  warn_of_limits(classifier);
}

Table match_table() {
  const auto match = [](const Row& row) -> const Place& { return row.batch.matches[row.record]; };
  return {
      .columns = {puzzle_column(),
                  make_column("first_file",
                              [=](const Row& row) { return Value::text(*match(row).file); }),
                  make_column("first_line",
                              [=](const Row& row) { return Value::integer(match(row).line); }),
                  make_column("first_record",
                              [=](const Row& row) { return Value::integer(match(row).record); })},
      .default_columns = {"file", "line", "record", "first_file", "first_line", "first_record"},
      .answer = puzzle_column()};
}

void warn_of_limits(const Classifier& classifier) {
  if (classifier.compared_as_they_stand() == 0) return;
  tell_user(fmt::format(
      "isomorphs are recognised for plain 9x9 grids only; records compared as they stand: {}",
      with_commas(classifier.compared_as_they_stand())));
}

}  // namespace bitdoku::cli
