// The right answers of an input, established once and then compared with those of every pass.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "bench/settings.hpp"
#include "operations/jobs/solve_job.hpp"

namespace bitdoku::cli::bench {

// Whether the grid is full, breaks no rule and keeps the givens. No solver has a part in this.
bool is_solution(const Grid& puzzle, const Grid& grid);

// Solves an input, holds every solution to the rules, and has a second engine confirm as many
// answers as the time allows. Throws Error where either finds fault.
class ProvingJob : public Job {
 public:
  ProvingJob(std::string input_name, const Settings& settings);

  void run(Batch& batch) override;

  std::uint64_t confirmed() const { return confirmed_; }

 private:
  void cross_check(const Batch& batch, const Goal& goal);
  [[noreturn]] void reject(const Batch& batch, std::size_t record, std::string_view cause) const;

  std::string input_name_;
  Goal classic_goal_;
  Goal general_goal_;
  ops::SolveJob classic_job_;
  ops::SolveJob general_job_;
  std::atomic<double> seconds_left_;  // for the second engine
  std::atomic<std::uint64_t> confirmed_ = 0;
};

// Takes the batches of a ProvingJob, and keeps a digest of what each mode has to answer.
class AnswerKey {
 public:
  void add(const Batch& batch);

  // Of a batch that was solved in `mode`. Those of a right pass add up to digest(mode).
  std::uint64_t digest_of(const Batch& batch, Mode mode) const;
  std::uint64_t digest(Mode mode) const { return digests_[static_cast<std::size_t>(mode)]; }

 private:
  // Whether a first solution could be one of several, and so has to be held to the rules.
  bool is_open(std::uint64_t ordinal) const;

  std::array<std::uint64_t, kModeNames.size()> digests_{};
  std::vector<bool> is_open_;
};

// Adds up the digests of a pass, and throws Error at its end unless they match the key.
class AnswerCheck : public Sink {
 public:
  AnswerCheck(const AnswerKey& key, Mode mode) : key_(key), mode_(mode) {}

  void format(const Batch& batch, Bytes& /*out*/) const override {
    digest_ += key_.digest_of(batch, mode_);
  }
  void write(const Batch& /*batch*/, const Bytes& /*formatted*/) override {}
  void end() override;

 private:
  const AnswerKey& key_;
  Mode mode_;
  mutable std::atomic<std::uint64_t> digest_ = 0;
};

// Of the puzzles alone. The sum over an input tells whether two runs had the same ones.
std::uint64_t fingerprint_of(const Batch& batch);

}  // namespace bitdoku::cli::bench
