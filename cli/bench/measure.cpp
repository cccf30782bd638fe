#include "bench/measure.hpp"

#include <algorithm>

#include "bench/pipeline_pass.hpp"
#include "bench/process_pass.hpp"
#include "core/error.hpp"

namespace bitdoku::cli::bench {
namespace {

using Pass = std::function<Sample(bool is_trial)>;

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
  Schedule(const Workload& workload, const Settings& settings)
      : workload_(workload),
        settings_(settings),
        configurations_(configurations_for(workload, settings)) {
    for (const Mode mode : settings.modes) {
      add_pipelines(mode);
      add_processes(mode);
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
      add(result_for(configuration), [=, this](bool is_trial) {
        return run_pipeline_pass(workload_, configuration, mode,
                                 is_trial ? settings_.timeout_seconds : 0);
      });
    }
  }

  void add_processes(Mode mode) {
    std::vector<Peer> peers = settings_.peers;
    if (mode != settings_.modes.front()) std::erase_if(peers, std::not_fn(follows_mode));
    if (peers.empty()) return;

    groups_.push_back({.mode = mode, .is_whole_process = true});
    for (const Configuration& configuration : configurations_) {
      add(result_for(configuration), [=, this](bool /*is_trial*/) {
        return run_own_pass(workload_, configuration, mode, settings_.timeout_seconds);
      });
    }
    for (const Peer& peer : peers) {
      add({.solver = peer.name}, [=, this](bool /*is_trial*/) {
        return run_peer_pass(workload_, peer, mode, settings_.timeout_seconds);
      });
    }
  }

  // The rounds before 0 warm up.
  void take_turn(int round, const Pass& pass, Result& result) const {
    if (!result.failure.empty()) return;
    try {
      Sample sample = pass(round == -settings_.warm_ups);
      if (round < 0) return;
      while (sample.seconds < settings_.sample_seconds) sample += pass(false);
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
  return {workload.facts(), Schedule(workload, settings).run()};
}

}  // namespace bitdoku::cli::bench
