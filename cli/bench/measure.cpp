#include "bench/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "bench/pipeline_pass.hpp"
#include "bench/process_pass.hpp"
#include "bench/warnings.hpp"
#include "core/error.hpp"

namespace bitdoku::cli::bench {
namespace {

// The trial is a result's first pass, which never counts.
using Pass = std::function<Sample(bool is_trial, Result& result)>;

// A peer in one mode.
struct Entry {
  Peer peer;
  Mode mode;
  std::string failure;
};

// Why the peer does not do the work of the mode, if the workload's own puzzles could not show it.
std::string fault_on_probes(const Workload& workload, const Peer& peer, Mode mode,
                            const Settings& settings) {
  const PeerFiles& files = workload.peer_files();
  if (mode == Mode::kFirst || (files.has_multiple && files.has_unsolvable)) return "";
  try {
    run_process_pass(probes(), program_of(peer), mode, settings.timeout_seconds);
    return "";
  } catch (const Error& error) {
    return fmt::format("on untimed puzzles with one solution, several and none: {}", error.what());
  }
}

// A peer that cannot be told its mode runs in the first whose work it does.
std::vector<Entry> enter_peers(const Workload& workload, const Settings& settings,
                               std::vector<std::string>& warnings) {
  std::vector<Entry> entries;
  for (const Peer& peer : settings.peers) {
    std::vector<Entry> own;
    for (const Mode mode : settings.modes) {
      own.push_back({peer, mode, fault_on_probes(workload, peer, mode, settings)});
      if (!follows_mode(peer) && own.back().failure.empty()) break;
    }
    if (follows_mode(peer)) {
      entries.insert(entries.end(), own.begin(), own.end());
      continue;
    }
    const Entry& chosen = own.back().failure.empty() ? own.back() : own.front();
    entries.push_back(chosen);
    if (chosen.mode == own.front().mode) continue;
    warnings.push_back(fmt::format("{} runs in mode {}, because it fails the probes of mode {}",
                                   peer.name, kModeNames[static_cast<std::size_t>(chosen.mode)],
                                   kModeNames[static_cast<std::size_t>(own.front().mode)]));
  }
  return entries;
}

Result result_for(const Configuration& configuration) {
  const engine::SolverChoice& solver = configuration.solver;
  return {.solver = std::string(engine::kEngineNames[static_cast<std::size_t>(solver.engine)]),
          .isa = std::string(solver.uses_kernel() ? name_of(solver.isa) : ""),
          .threads = configuration.threads};
}

// Every combination, but none twice: only the kernel has instruction sets.
std::vector<Configuration> configurations_for(const Workload& workload, const Settings& settings) {
  std::vector<Configuration> configurations;
  std::vector<std::string> labels;
  for (engine::EngineKind engine : settings.engines) {
    if (engine == engine::EngineKind::kAuto) engine = workload.automatic_engine();
    for (const engine::Isa isa : settings.isas) {
      for (const int threads : settings.thread_counts) {
        const Configuration configuration = {{engine, isa}, threads};
        std::string label = result_for(configuration).label();
        if (std::ranges::find(labels, label) != labels.end()) continue;
        labels.push_back(std::move(label));
        configurations.push_back(configuration);
      }
    }
  }
  return configurations;
}

class Schedule {
 public:
  Schedule(const Workload& workload, const Settings& settings, const std::vector<Entry>& entries)
      : workload_(workload),
        settings_(settings),
        configurations_(configurations_for(workload, settings)) {
    for (const Mode mode : settings.modes) {
      add_pipelines(mode);
      add_processes(mode, entries);
    }
  }

  std::vector<Group> run() {
    for (int round = -settings_.warm_ups; round < settings_.repeats; ++round) {
      auto pass = passes_.begin();
      for (Group& group : groups_) {
        for (Result& result : group.results) take_turn(round, *pass++, result);
      }
    }
    return groups_;
  }

 private:
  void add(Result result, Pass pass) {
    groups_.back().results.push_back(std::move(result));
    passes_.push_back(std::move(pass));
  }

  void add_pipelines(Mode mode) {
    groups_.push_back({.mode = mode, .is_whole_process = false});
    for (const Configuration& configuration : configurations_) {
      add(result_for(configuration), [=, this](bool is_trial, Result& /*result*/) {
        return run_pipeline_pass(workload_, configuration, mode,
                                 is_trial ? settings_.timeout_seconds : 0);
      });
    }
  }

  void add_processes(Mode mode, const std::vector<Entry>& entries) {
    if (std::ranges::count(entries, mode, &Entry::mode) == 0) return;
    groups_.push_back({.mode = mode, .is_whole_process = true});
    for (const Configuration& configuration : configurations_) {
      add_process(result_for(configuration), own_program(configuration, mode), mode);
    }
    for (const Entry& entry : entries) {
      if (entry.mode != mode) continue;
      add_process({.solver = entry.peer.name, .failure = entry.failure}, program_of(entry.peer),
                  mode);
    }
  }

  void add_process(Result row, const Program& program, Mode mode) {
    add(std::move(row), [=, this](bool is_trial, Result& result) {
      const double timeout = settings_.timeout_seconds;
      const Sample sample = run_process_pass(workload_.peer_files(), program, mode, timeout);
      if (is_trial) result.start_up_seconds = time_start_up(program, mode, timeout);
      return sample;
    });
  }

  // The rounds before 0 warm up.
  void take_turn(int round, const Pass& pass, Result& result) const {
    if (!result.failure.empty()) return;
    try {
      Sample sample = pass(round == -settings_.warm_ups, result);
      if (round < 0) return;
      while (sample.seconds < settings_.sample_seconds) sample += pass(false, result);
      result.samples.push_back(sample);
    } catch (const Error& error) {
      result.failure = error.what();
      result.samples.clear();
    }
  }

  const Workload& workload_;
  const Settings& settings_;
  std::vector<Configuration> configurations_;
  std::vector<Group> groups_;
  std::vector<Pass> passes_;  // for each result of each group
};

}  // namespace

InputResults measure(const Workload& workload, const Settings& settings) {
  InputResults input = {.facts = workload.facts()};
  input.groups =
      Schedule(workload, settings, enter_peers(workload, settings, input.warnings)).run();
  for (std::string& warning : warnings_about(input)) input.warnings.push_back(std::move(warning));
  return input;
}

}  // namespace bitdoku::cli::bench
