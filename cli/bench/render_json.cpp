#include "bench/render.hpp"
#include "command_line.hpp"
#include "shim.hpp"
#include "writers/json_writer.hpp"

namespace bitdoku::cli::bench {
namespace {

template <class T>
void add_optional(JsonWriter& json, std::string_view name, const std::optional<T>& value) {
  if (value) {
    json.member(name, *value);
  } else {
    json.key(name).literal("null");
  }
}

void add_timing(JsonWriter& json, const InputFacts& facts, const Timing& timing) {
  json.member("puzzles_per_second", facts.per_second(timing.median));
  json.member("median_seconds", timing.median).member("spread", timing.spread);
  json.member("min_seconds", timing.least).member("max_seconds", timing.most);
}

void add_pipeline_figures(JsonWriter& json, const InputFacts& facts, const Result& result) {
  json.member("nodes_per_puzzle", nodes_per_puzzle(facts, result));
  add_optional(json, "lane_occupancy", lane_occupancy(result));
  json.member("serial_share", serial_share(result)).key("stages").begin_array();
  for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
    json.begin_object().member("name", kStageNames[stage]);
    add_timing(json, facts, result.stage_timing(stage));
    json.end();
  }
  json.end();
}

void add_figures(JsonWriter& json, const InputFacts& facts, const Group& group,
                 const Result& result) {
  add_timing(json, facts, result.timing());
  add_optional(json, "time_ratio", group.time_ratio(result));
  json.key("sample_seconds").begin_array();
  for (const Sample& sample : result.samples) json.value(sample.seconds / sample.passes);
  json.end();
  if (group.is_whole_process) {
    const Sample total = result.total();
    json.member("cpu_seconds", total.cpu_seconds / total.passes);
  } else {
    add_pipeline_figures(json, facts, result);
  }
}

void add_result(JsonWriter& json, const InputFacts& facts, const Group& group,
                const Result& result) {
  json.begin_object().member("mode", group.mode_name()).member("scope", group.scope_name());
  json.member("label", result.label()).member(result.is_peer() ? "peer" : "engine", result.solver);
  if (!result.isa.empty()) json.member("isa", result.isa);
  if (!result.is_peer()) json.member("threads", result.threads);
  if (result.samples.empty()) {
    json.member("failure", result.failure);
  } else {
    add_figures(json, facts, group, result);
  }
  json.end();
}

void add_input(JsonWriter& json, const InputResults& input) {
  const InputFacts& facts = input.facts;
  json.begin_object().member("file", facts.name).member("format", facts.format);
  json.member("bytes", facts.bytes).member("puzzles", facts.puzzles);
  json.member("malformed", facts.malformed).member("cross_checked", facts.confirmed);
  json.member("identity", facts.identity()).key("results").begin_array();
  for (const Group& group : input.groups) {
    for (const Result& result : group.results) add_result(json, facts, group, result);
  }
  json.end().end();
}

}  // namespace

std::string render_json(const Results& results) {
  const Machine& machine = results.machine;
  const Settings& settings = results.settings;
  JsonWriter json;
  json.begin_object().member("schema", kJsonSchema).member("version", program_version());
  json.member("compiler", machine.compiler).member("cpu", machine.cpu);
  json.member("cpu_threads", machine.threads).member("system", machine.system);
  json.member("warmup", settings.warm_ups).member("repeats", settings.repeats);
  add_optional(json, "seed", settings.seed);
  json.key("peers").begin_object();
  for (const Peer& peer : settings.peers) json.member(peer.name, peer.command);
  json.end().key("inputs").begin_array();
  for (const InputResults& input : results.inputs) add_input(json, input);
  return std::string(json.end().end().text());
}

}  // namespace bitdoku::cli::bench
