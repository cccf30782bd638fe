// Finds every way to make a stem unique with one or two more givens. See docs/mining.md.
//
// Most ways are never tried. Two solutions of a stem also solve any puzzle that adds only clues
// which they share. So a way that turns out to have several solutions dismisses many others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "bitslice/kernel.hpp"
#include "core/bytes.hpp"
#include "vicinity/clue_set.hpp"
#include "vicinity/stems.hpp"

namespace bitdoku::engine {

struct Find {
  Grid puzzle;
  Grid solution;  // its only one
};

// One for each thread.
class Completer {
 public:
  explicit Completer(Isa isa) : kernel_(make_kernel(isa)) {}

  // So many stems keep the kernel's lanes busy, and take some milliseconds.
  static std::size_t good_batch(const Move& move);

  // The unique puzzles that the move makes of its stems: by stem, then by the givens added.
  std::vector<Find> complete(std::span<const Stem> stems, const Move& move);

 private:
  static constexpr PackedClue kNoClue{PackedClue::kBits - 1};

  // The ways to finish a stem that begin with `first`, and are neither tried nor dismissed.
  struct Row {
    ClueSet last_clues;
    std::uint32_t stem;
    PackedClue first;  // kNoClue where only one given is added
  };

  struct Way {
    std::uint32_t stem;
    PackedClue first;
    PackedClue last;

    bool is_pair() const { return first.bit() != kNoClue.bit(); }
  };

  struct Success {
    Way way;
    Grid solution;
  };

  std::vector<Find> keep_unique(std::span<const Stem> stems);
  std::vector<ClueSet> find_loose_clues(std::span<const Stem> stems);
  void start_single_rows(std::span<const Stem> stems);
  void start_from_parents(std::span<const Stem> stems);
  void start_pair_rows();
  void try_rows();
  void choose_ways(std::size_t from_each_row);
  void try_ways();
  void dismiss(const Way& way, const Grid& solution);
  void spell(const Way& way, Grid& puzzle) const;
  void solve_puzzles();

  std::unique_ptr<Kernel> kernel_;
  std::span<const Stem> stems_;
  std::vector<ClueSet> viable_;  // for each stem, the clues not known to leave it no solution
  std::vector<Row> rows_;
  std::vector<std::uint32_t> open_rows_;
  RawVector<std::uint32_t> row_of_;  // [stem][first clue], for pairs
  std::vector<Success> successes_;
  unsigned scatter_ = 0;

  // One round.
  std::vector<Way> ways_;
  RawVector<Grid> puzzles_;
  RawVector<Grid> solutions_;
  RawVector<Outcome> outcomes_;
};

}  // namespace bitdoku::engine
