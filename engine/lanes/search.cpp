#include "lanes/search.hpp"

#include <algorithm>
#include <bit>
#include <chrono>

#include "core/interruption.hpp"

namespace bitdoku::engine::lanes {
namespace {

using Clock = std::chrono::steady_clock;

// In seconds. Any more is time in which the process was stopped or had no core.
constexpr double kLongestRound = 0.01;

constexpr int kRoundsPerLook = 1024;  // for Ctrl-C: a few milliseconds

// Each level of a stack decides another cell.
constexpr std::size_t kLevels = kMostCells + 1;

// By a cell's given. One that is no digit leaves nothing.
constexpr std::array<Candidates, 256> kCandidatesOfGiven = [] {
  std::array<Candidates, 256> candidates = {0xffff};
  for (int digit = 1; digit <= kWidestSide; ++digit) candidates[digit] = 1U << (digit - 1);
  return candidates;
}();

void write_root(const Puzzle& puzzle, int side, Candidates* node) {
  const auto all_digits = static_cast<Candidates>((1 << side) - 1);
  const std::uint8_t* const givens = puzzle.givens.data();
  const int cells = side * side;
  for (int cell = 0; cell < cells; ++cell)
    node[cell] = kCandidatesOfGiven[givens[cell]] & all_digits;
  if (puzzle.pencilmarks.empty()) return;
  for (int cell = 0; cell < cells; ++cell) node[cell] &= puzzle.pencilmarks[cell];
}

// Of a block of cells with one candidate each. Each mask gives one bit of that candidate's place.
void read_digits(const Candidates* cells, std::uint8_t* digits) {
  using Block = Candidates __attribute__((vector_size(2 * kCellsInBlock)));
  using Digits = std::uint8_t __attribute__((vector_size(kCellsInBlock)));
  Block block;
  std::memcpy(&block, cells, sizeof block);
  const auto bit = [&](Candidates mask, Candidates value) {
    return Block((block & mask) != 0) & value;
  };
  const Block places = bit(0xaaaa, 1) | bit(0xcccc, 2) | bit(0xf0f0, 4) | bit(0xff00, 8);
  const auto bytes = __builtin_convertvector(places + 1, Digits);
  std::memcpy(digits, &bytes, sizeof bytes);
}

}  // namespace

Search::Search(std::unique_ptr<Board> board)
    : board_(std::move(board)),
      lanes_(board_->lanes()),
      stacks_(std::make_unique_for_overwrite<Candidates[]>(kLevels * lanes_.size() * kMostCells)) {
  // The board moves the padding of a node too. Every node is a copy of one in the first level.
  std::fill_n(stacks_.get(), lanes_.size() * kMostCells, 0);
}

void Search::run(const Tables& tables, const Pass& pass, std::span<Root> roots) {
  pass_ = pass;
  waiting_ = roots;
  side_ = tables.side;
  cells_ = tables.cells;
  node_size_ = (cells_ + kCellsInBlock - 1) / kCellsInBlock * kCellsInBlock;
  level_size_ = node_size_ * lanes_.size();
  round_.branching = pass.branching;
  std::ranges::fill(lanes_, Lane{});

  for (std::uint64_t round = 1; fill_lanes(); ++round) {
    const Clock::time_point start = pass.is_timed ? Clock::now() : Clock::time_point{};
    round_.is_first = round == 1;
    board_->play(tables, round_);
    effort_ += {static_cast<std::uint64_t>(round_.busy_lanes), lanes_.size()};
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      if (lanes_[lane].root != nullptr) follow(lanes_[lane], round_.verdicts[lane]);
    }
    if (pass.is_timed) {
      charge(std::min(std::chrono::duration<double>(Clock::now() - start).count(), kLongestRound));
    }
    if (round % kRoundsPerLook == 0) Interruption::throw_if_requested();
  }
}

// Gives each lane its node for the next round. Returns false when there is nothing left to do.
bool Search::fill_lanes() {
  const int count = static_cast<int>(lanes_.size());
  round_.has_new_root = {};
  round_.busy_lanes = 0;
  for (int index = 0; index < count; ++index) {
    Lane& lane = lanes_[index];
    if (lane.root == nullptr || lane.root->state != Root::State::kOpen) {
      lane = {.top = idle_node_.data()};
      if (!waiting_.empty()) {
        start(index, waiting_.front());
        write_root(*lane.root->puzzle, side_, lane.top);
        waiting_ = waiting_.subspan(1);
      }
    }
    round_.nodes[index] = lane.top;
    round_.busy_lanes += lane.root != nullptr ? 1 : 0;
  }
  if (round_.busy_lanes < count && pass_.branching == Branching::kBest) share_work();
  return round_.busy_lanes > 0;
}

void Search::start(int lane, Root& root) {
  Candidates* const node = &stacks_[lane * node_size_];
  lanes_[lane] = {&root, node, node};
  round_.has_new_root[lane] = 1;
}

// Idle lanes take the oldest nodes of the other stacks, which are the largest subtrees.
void Search::share_work() {
  int idle = 0;
  for (Lane& donor : lanes_) {
    if (donor.root == nullptr || donor.bottom == donor.top) continue;
    while (lanes_[idle].root != nullptr) ++idle;
    start(idle, *donor.root);
    round_.nodes[idle] = lanes_[idle].top;
    std::copy_n(donor.bottom, node_size_, lanes_[idle].top);
    donor.bottom += level_size_;
    if (++round_.busy_lanes == std::ssize(lanes_)) return;
  }
}

void Search::follow(Lane& lane, Verdict verdict) {
  if (verdict == kUnsettled) return;
  if (verdict < kMostCells) {
    Candidates* const rest = lane.top;
    lane.top += level_size_;
    std::copy_n(rest, node_size_, lane.top);
    lane.top[verdict] &= -rest[verdict];
    rest[verdict] ^= lane.top[verdict];
    return;
  }
  Root& root = *lane.root;
  if (root.state == Root::State::kOpen) {
    if (verdict == kSolved) {
      count_solution(root, lane.top);
    } else if (++root.dead_ends > pass_.patience) {
      root.state = Root::State::kAbandoned;
    }
  }
  if (lane.top == lane.bottom) {
    lane.root = nullptr;
  } else {
    lane.top -= level_size_;
  }
}

void Search::count_solution(Root& root, const Candidates* node) const {
  root.dead_ends = 0;
  if (++root.count == pass_.limit) root.state = Root::State::kSatisfied;
  if (root.solution == nullptr) return;

  std::array<std::uint8_t, kMostCells> digits;
  for (int cell = 0; cell < cells_; cell += kCellsInBlock) read_digits(node + cell, &digits[cell]);
  root.solution->resize(cells_);
  if (root.count == 1 || std::memcmp(digits.data(), root.solution->data(), cells_) < 0) {
    std::memcpy(root.solution->data(), digits.data(), cells_);
  }
}

// The lanes of a round share its time equally. One that the round has finished is let off.
void Search::charge(double seconds) {
  for (const Lane& lane : lanes_) {
    if (lane.root == nullptr || lane.root->state != Root::State::kOpen) continue;
    lane.root->seconds_left -= seconds / round_.busy_lanes;
    if (lane.root->seconds_left <= 0) lane.root->state = Root::State::kTimedOut;
  }
}

}  // namespace bitdoku::engine::lanes
