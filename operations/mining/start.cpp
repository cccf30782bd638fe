#include "operations/mining/start.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <utility>

#include "core/error.hpp"
#include "operations/jobs/classic_only.hpp"

namespace bitdoku::ops {
namespace {

// Calls `visit` with each record in turn, and the key of its class.
class VisitingJob : public Job {
 public:
  using Visit = std::function<void(const Batch&, std::size_t record, const engine::ClassKey&)>;

  explicit VisitingJob(Visit visit) : visit_(std::move(visit)) {}

  void run(Batch& batch) override {
    require_classic_only(batch, "vicinity");
    batch.state<engine::ClassKeys>().compute(batch, engine::Sameness::kIsomorph);
  }
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override {
    const auto& keys = batch.state<engine::ClassKeys>();
    for (std::size_t record = 0; record < batch.size(); ++record)
      visit_(batch, record, keys[record]);
  }

 private:
  Visit visit_;
};

// Up to the end of its last whole line; 0 if there is no such file.
std::uint64_t size_of_whole_lines(const std::string& path) {
  if (!std::filesystem::exists(path)) return 0;
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path)) {
    throw Error(path + ": --resume cannot read this as a file");
  }
  auto size = static_cast<std::streamoff>(std::filesystem::file_size(path));
  while (size > 0 && file.seekg(size - 1).peek() != '\n') --size;
  return size;
}

// Finds are written in the order of their seeds, so the search for each one's seed only goes on.
bool move_to_seed_of(const Grid& find, const engine::Move& move, SeedQueue& seeds) {
  do {
    for (; const std::optional<Grid>& seed = seeds.current(); seeds.advance()) {
      if (move.leads(*seed, find)) return true;
    }
  } while (seeds.start_next_round());
  return false;
}

}  // namespace

Summary read_seeds(const VicinityRequest& request, const Context& context, SearchState& state) {
  VisitingJob job([&](const Batch& batch, std::size_t record, const engine::ClassKey& key) {
    if (state.known.add(key)) state.seeds.add(batch.puzzles[record]);
  });
  const Context without_progress = {context.storage, context.report};
  Summary summary = Run(request, without_progress).execute(job);
  state.seeds.start_next_round();
  return summary;
}

bool recover_finds(const VicinityRequest& request, const Context& context, SearchState& state) {
  const std::string& path = request.output_path;
  const std::uint64_t whole = size_of_whole_lines(path);
  if (whole == 0) return false;

  VisitingJob job([&](const Batch& batch, std::size_t record, const engine::ClassKey& key) {
    if (batch.text_offset + batch.positions[record].begin >= whole) return;
    if (key.bytes.empty() || !move_to_seed_of(batch.puzzles[record], request.move, state.seeds)) {
      throw Error(fmt::format(
          "{}:{}: this search did not find that; --resume needs the same seeds and options as "
          "before. For another search, give the file to --not-in",
          path, batch.line_of(record)));
    }
    state.known.add(key);
    state.seeds.add(batch.puzzles[record]);
    ++state.finds;
  });
  Request reading;
  reading.files = {path};
  reading.pipeline = request.pipeline;
  const Context silent = {context.storage};
  Run(reading, silent).execute(job);
  std::filesystem::resize_file(path, whole);
  return true;
}

}  // namespace bitdoku::ops
