#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/flags.hpp"
#include "operations/corpus/matches.hpp"
#include "operations/run/request.hpp"

namespace bitdoku::cli {

// The options that commands share, in groups. A command declares those that it honours.
class CommonOptions {
 public:
  explicit CommonOptions(ops::Request& request) : request_(request) {}

  void declare_input(Flags& flags);    // FILE..., --from, fields, sizes, --shard
  void declare_output(Flags& flags);   // -o alone
  void declare_table(Flags& flags);    // -o, --to, --columns and the like
  void declare_records(Flags& flags);  // the same, where records are copied without --to
  void declare_solver(Flags& flags);   // --engine, --isa
  void declare_timeout(Flags& flags);  // --timeout
  void declare_run(Flags& flags);      // -j, --stats, --report, -q
  void declare_all(Flags& flags);

  // --seed N, or --seed random, which also sets `drawn_seed`.
  void declare_seed(Flags& flags, const std::string& help, std::uint64_t& seed);

  // These concern the terminal, and not the operation.
  bool shows_stats = false;
  bool is_quiet = false;
  std::string report_path;
  std::optional<std::uint64_t> drawn_seed;

 private:
  ops::Request& request_;
};

// --limit N, where 0 is kNoLimit.
void declare_limit(Flags& flags, const std::string& help, std::uint64_t& limit);

void declare_sameness(Flags& flags, engine::Sameness& sameness);  // --by
void declare_spill(Flags& flags, ops::SpillOptions& spill);       // --memory, --temp-dir

// "auto" is the fastest; throws Error if this CPU lacks the one named.
engine::Isa parse_isa(const std::string& text);

}  // namespace bitdoku::cli
