#include <nlohmann/json.hpp>

#include "bench/render.hpp"
#include "bytes/text_encoding.hpp"
#include "operations/run/summary.hpp"

namespace bitdoku::cli::bench {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// A file name or a command need not be UTF-8.
std::string text(std::string_view bytes) {
  std::string storage;
  return std::string(io::as_utf8(bytes, storage));
}

void add_timing(Json& json, const InputFacts& facts, const Timing& timing) {
  json["puzzles_per_second"] = facts.per_second(timing.median);
  json["median_seconds"] = timing.median;
  json["spread"] = timing.spread;
  json["min_seconds"] = timing.least;
  json["max_seconds"] = timing.most;
}

void add_pipeline_figures(Json& json, const InputFacts& facts, const Result& result) {
  json["nodes_per_puzzle"] = nodes_per_puzzle(facts, result);
  json["lane_occupancy"] = or_null(lane_occupancy(result));
  json["serial_share"] = serial_share(result);
  for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
    Json& timed = json["stages"].emplace_back(Json{{"name", kStageNames[stage]}});
    add_timing(timed, facts, result.stage_timing(stage));
  }
}

void add_figures(Json& json, const InputFacts& facts, const Group& group, const Result& result) {
  add_timing(json, facts, result.timing());
  json["time_ratio"] = or_null(group.time_ratio(result));
  for (const Sample& sample : result.samples) {
    json["sample_seconds"].push_back(sample.seconds / sample.passes);
  }
  const Sample total = result.total();
  json["cpu_seconds"] = total.cpu_seconds / total.passes;
  if (group.is_whole_process) {
    json["start_up_seconds"] = or_null(result.start_up_seconds);
  } else {
    add_pipeline_figures(json, facts, result);
  }
}

Json json_of(const InputFacts& facts, const Group& group, const Result& result) {
  Json json = {{"mode", group.mode_name()},
               {"scope", group.scope_name()},
               {"label", text(result.label())},
               {result.is_peer() ? "peer" : "engine", text(result.solver)}};
  if (!result.isa.empty()) json["isa"] = result.isa;
  if (!result.is_peer()) json["threads"] = result.threads;
  if (result.samples.empty()) {
    json["failure"] = text(result.failure);
  } else {
    add_figures(json, facts, group, result);
  }
  return json;
}

Json json_of(const InputResults& input) {
  const InputFacts& facts = input.facts;
  Json json = {{"file", text(facts.name)},     {"format", facts.format},
               {"bytes", facts.bytes},         {"puzzles", facts.puzzles},
               {"malformed", facts.malformed}, {"cross_checked", facts.confirmed},
               {"identity", facts.identity()}, {"warnings", Json::array()},
               {"results", Json::array()}};
  for (const std::string& warning : input.warnings) json["warnings"].push_back(text(warning));
  for (const Group& group : input.groups) {
    for (const Result& result : group.results)
      json["results"].push_back(json_of(facts, group, result));
  }
  return json;
}

}  // namespace

std::string render_json(const Results& results) {
  const Machine& machine = results.machine;
  const Settings& settings = results.settings;
  Json json = {{"schema", kJsonSchema},          {"version", ops::program_version()},
               {"compiler", machine.compiler},   {"cpu", text(machine.cpu)},
               {"cpu_threads", machine.threads}, {"system", text(machine.system)},
               {"warmup", settings.warm_ups},    {"repeats", settings.repeats},
               {"seed", or_null(settings.seed)}, {"peers", Json::object()},
               {"inputs", Json::array()}};
  for (const Peer& peer : settings.peers) json["peers"][text(peer.name)] = text(peer.command);
  for (const InputResults& input : results.inputs) json["inputs"].push_back(json_of(input));
  return json.dump(2) + '\n';
}

}  // namespace bitdoku::cli::bench
