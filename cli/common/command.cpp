#include "common/command.hpp"

#include <unistd.h>

#include <optional>

#include "bytes/wide_vectors.hpp"
#include "common/messages.hpp"
#include "core/error.hpp"

namespace bitdoku::cli {
namespace {

// A bar would garble rows that go to the same screen.
bool has_room_for_progress(const ops::FileStorage& files) {
  return isatty(STDERR_FILENO) != 0 &&
         !(files.uses_standard_output() && isatty(STDOUT_FILENO) != 0);
}

// Even a quiet run says it, and at once: nothing else could repeat that run.
void announce_seed(std::uint64_t seed, const ops::Request& request, const Host& host) {
  if (request.read.shard) throw Error("shards must share their seed: give --seed a number");
  host.print("seed: " + std::to_string(seed));
}

}  // namespace

int run_operation(const ops::Request& request, const CommonOptions& options, const Host& host,
                  const std::function<Result(const ops::Context&)>& operation) {
  io::forces_portable_loops = request.solver.isa == engine::Isa::kPortable;
  ops::FileStorage& files = host.files;
  files.protect(request.inputs());
  // Opened first, so that a path that cannot be written fails before the work and not after it.
  io::Output* report =
      options.report_path.empty() ? nullptr : &files.open_text(options.report_path);

  if (options.drawn_seed) announce_seed(*options.drawn_seed, request, host);
  Result result = [&] {
    ProgressBar bar;
    std::optional<bool> shows_bar;  // known once the outputs are open
    const auto tell = [&](const ops::Diagnostic& diagnostic) {
      if (host.collect) return host.collect(diagnostic);
      if (!options.is_quiet || is_shown_when_quiet(diagnostic)) host.print(describe(diagnostic));
    };
    const auto show = [&](const ops::Progress& progress) {
      if (!shows_bar) shows_bar = !options.is_quiet && has_room_for_progress(files);
      if (*shows_bar) bar.show(progress);
    };
    return operation({files, tell, show});
  }();

  if (options.drawn_seed) result.summary.figures.add("seed", *options.drawn_seed);
  if (report != nullptr) report->write(ops::to_report(result.summary));
  files.publish();
  if (!options.is_quiet) tell_user(summary_line(result.summary, result.remark));
  if (!options.is_quiet && !result.details.empty()) tell_user(result.details);
  if (options.shows_stats) tell_user(stage_table(result.summary.totals));
  return result.summary.found_fault ? kExitBadRecords : kExitSuccess;
}

}  // namespace bitdoku::cli
