// Reaches puzzles that are too rare for plain attempts. See docs/generating.md.
//
// A climb starts from puzzles of its own, and keeps searching the vicinity of the most promising
// that it has met until one meets the request. Like an attempt, it depends on nothing but the
// request and its number.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "generate/generator.hpp"
#include "generate/resistance.hpp"
#include "vicinity/completer.hpp"

namespace bitdoku::engine {

// About one minimal puzzle in five thousand has a higher ER than this, in tenths.
inline constexpr int kHardestCommonEr = 90;

// Whether climbs stand a better chance with the request than plain attempts do.
bool is_worth_climbing(const PuzzleRequest& request);

// One for each thread.
class Climber {
 public:
  Climber(const PuzzleRequest& request, const SolverChoice& choice);

  // Nothing if the climb gets stuck, or once `is_called_off`.
  std::optional<NewPuzzle> climb(std::uint64_t number, const std::atomic<bool>& is_called_off);

 private:
  // The larger the better: how near its clues are to the range, then how promising it is.
  using Height = std::pair<int, int>;

  struct Foothold {
    Height height;
    std::uint64_t lot;  // breaks ties
    Find find;

    bool operator<(const Foothold& other) const {
      return std::tie(height, lot) < std::tie(other.height, other.lot);
    }
  };

  std::vector<Find> start();
  std::vector<Find> search_around(const std::vector<Grid>& puzzles);
  void thin(std::vector<Find>& finds);
  bool is_false_height(const NewPuzzle& made);
  bool is_new(const Grid& puzzle);
  Height height_of(const Find& find);

  PuzzleRequest request_;
  Move move_;
  std::vector<Orbit> orbits_;
  Generator judge_;
  Generator starter_;
  Completer completer_;
  RivalSearch rivals_;
  std::unique_ptr<Kernel> kernel_;
  ResistanceMeter meter_;
  Rater rater_;

  // Of the present climb.
  Random random_{0};
  std::priority_queue<Foothold> footholds_;
  std::set<Grid> classes_;
};

}  // namespace bitdoku::engine
