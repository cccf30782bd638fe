#include "bench/baseline.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>

#include "bench/render.hpp"
#include "bytes/input_decoding.hpp"
#include "core/error.hpp"

namespace bitdoku::cli::bench {
namespace {

constexpr std::size_t kLargestFile = 64 << 20;

// Three median absolute deviations are about two standard deviations of normal noise.
constexpr double kSpreadsOfNoise = 3;

std::string read_whole(const std::string& path) {
  std::uint64_t bytes_read = 0;
  const io::DecodedStream stream =
      io::decode_stream(io::stream_of_file(std::make_shared<io::InputFile>(path), bytes_read));
  std::string text;
  std::array<char, 1 << 16> buffer;
  while (const std::size_t count = stream.text->read(buffer.data(), buffer.size())) {
    text.append(buffer.data(), count);
    if (text.size() > kLargestFile) throw Error("too large to be a baseline");
  }
  return text;
}

std::string name_of(std::string_view mode, std::string_view scope, std::string_view label) {
  return fmt::format("{}, {}, {}", mode, scope, label);
}

}  // namespace

Baseline::Baseline(const std::string& path) {
  try {
    load(path);
  } catch (const simdjson::simdjson_error& error) {
    throw Error(
        fmt::format("{}: not the output of `bitdoku bench --to json`: {}", path, error.what()));
  } catch (const Error& error) {
    throw Error(fmt::format("--baseline {}: {}", path, error.what()));
  }
}

void Baseline::load(const std::string& path) {
  using simdjson::dom::element;
  const auto text = [](element value) { return std::string(value.get_string().value()); };
  const std::string json = read_whole(path);
  simdjson::dom::parser parser;
  const element root = parser.parse(json);
  if (std::int64_t{root["schema"]} != kJsonSchema) throw Error("it has another schema");
  cpu_ = text(root["cpu"]);
  for (const element input : simdjson::dom::array(root["inputs"])) {
    for (const element result : simdjson::dom::array(input["results"])) {
      const auto has = [&](const char* key) { return result[key].error() == simdjson::SUCCESS; };
      if (has("peer") || has("failure")) continue;
      const Timing timing = {.median = result["median_seconds"], .spread = result["spread"]};
      if (timing.median <= 0 || timing.spread < 0) throw Error("it has an impossible time");
      if (has("isa")) note_isa(text(result["isa"]));
      entries_.push_back(
          {text(input["file"]), text(input["identity"]),
           name_of(text(result["mode"]), text(result["scope"]), text(result["label"])), timing});
    }
  }
}

bool Baseline::has_propagate(const InputFacts& facts) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.identity == facts.identity() && entry.name.find("propagate") != entry.name.npos;
  });
}

void Baseline::note_isa(std::string_view name) {
  for (const engine::Isa isa : engine::supported_isas()) {
    if (engine::name_of(isa) == name && std::ranges::count(isas_, isa) == 0) isas_.push_back(isa);
  }
}

void Baseline::compare_one(const InputFacts& facts, const std::string& name, const Result& result,
                           double tolerance, std::vector<Entry>& entries, Comparison& comparison) {
  const auto tell = [&](std::string_view verdict, std::string_view detail) {
    comparison.messages.push_back(fmt::format("{}: {}, {}: {}", verdict, facts.name, name, detail));
  };
  const std::string identity = facts.identity();
  const Entry* old = nullptr;
  bool knows_puzzles = false;
  for (Entry& entry : entries) {
    knows_puzzles |= entry.identity == identity;
    if (entry.name != name) continue;
    entry.is_matched |= entry.identity == identity || entry.file == facts.name;
    if (entry.identity == identity) old = &entry;
  }
  if (old == nullptr) {
    return tell("not compared", knows_puzzles ? "the baseline has no time for it"
                                              : "the baseline has other puzzles or another format");
  }
  if (result.samples.empty()) return tell("not compared", "it has no time now");

  ++comparison.compared;
  const Timing timing = result.timing();
  const double margin = tolerance + kSpreadsOfNoise * old->timing.spread;
  if (timing.least <= old->timing.median * (1 + margin)) return;
  ++comparison.regressions;
  tell("regression", fmt::format("{:.0f}% more time, where the noise allows {:.0f}%",
                                 100 * (timing.median / old->timing.median - 1), 100 * margin));
}

Comparison Baseline::compare(const Results& results, double tolerance) const {
  Comparison comparison;
  if (cpu_ != results.machine.cpu) {
    comparison.messages.push_back("warning: the baseline is from another CPU: " + cpu_);
  }
  std::vector<Entry> entries = entries_;
  for (const InputResults& input : results.inputs) {
    for (const Group& group : input.groups) {
      for (const Result& result : group.results) {
        if (result.is_peer()) continue;
        compare_one(input.facts, name_of(group.mode_name(), group.scope_name(), result.label()),
                    result, tolerance, entries, comparison);
      }
    }
  }
  for (const Entry& entry : entries) {
    if (entry.is_matched) continue;
    comparison.messages.push_back(
        fmt::format("not compared: {}, {}: only in the baseline", entry.file, entry.name));
  }
  comparison.messages.push_back(fmt::format("baseline: {} compared, {} slower beyond the noise",
                                            comparison.compared, comparison.regressions));
  return comparison;
}

}  // namespace bitdoku::cli::bench
