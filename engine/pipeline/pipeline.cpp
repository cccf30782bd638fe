#include "pipeline/pipeline.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <atomic>
#include <deque>

#include "core/interruption.hpp"
#include "pipeline/batch_pool.hpp"
#include "pipeline/slicer.hpp"
#include "pipeline/stopwatch.hpp"

namespace bitdoku {
namespace {

// The reorder window: how far other threads may run ahead of a slow batch.
constexpr std::size_t kTokensPerThread = 4;

// On several threads a run starts with half that window, and without the largest batches. A short
// one then touches less memory for the first time, and its threads end closer together.
constexpr double kNarrowStartSeconds = 0.2;

// Cheap records go in batches that stay in the cache from one stage to the next. Costlier ones go
// in larger batches, which keep the kernel's lanes full, but no longer than keeps the output
// moving.
constexpr std::size_t kCachedBatch = 4096;
constexpr std::size_t kLargestBatch = 8192;
constexpr std::size_t kSmallestBatch = 64;
constexpr std::size_t kSmallestSlowBatch = 4;
constexpr double kCheapRecordSeconds = 150e-9;
constexpr double kLongestBatchSeconds = 0.25;

// Touching a large batch's memory for the first time costs milliseconds, on each thread. A short
// run is done before that pays.
constexpr std::size_t kFirstBatch = 1024;
constexpr double kSmallStartSeconds = 0.1;
constexpr std::uint64_t kLongRunBytes = std::uint64_t{32} << 20;

constexpr std::size_t kLoneRecordBytes = 4096;

std::size_t batch_size_for(double seconds_per_record, std::size_t smallest) {
  if (seconds_per_record < kCheapRecordSeconds) return kCachedBatch;
  return std::clamp(static_cast<std::size_t>(kLongestBatchSeconds / seconds_per_record), smallest,
                    kLargestBatch);
}

// No exception crosses oneTBB. A failure travels with its token to the write stage, so the batches
// before it are written, the ones after it are dropped, and the pipeline drains.
class Pipeline {
 public:
  Pipeline(Source& source, Job& job, std::span<Sink* const> sinks, const PipelineOptions& options)
      : source_(source),
        job_(job),
        sinks_(sinks),
        pool_(sinks.size()),
        adapts_batches_(options.batch_records == 0),
        starts_small_(adapts_batches_ && source.total_bytes().value_or(0) < kLongRunBytes),
        smallest_batch_(job.has_slow_records() ? kSmallestSlowBatch : kSmallestBatch),
        batch_records_(!adapts_batches_         ? options.batch_records
                       : job.has_slow_records() ? kSmallestSlowBatch
                                                : kCachedBatch) {}

  RunTotals run(int threads) {
    do {
      source_ended_ = false;
      run_with_threads(threads, [&] {
        if (threads == 1) {
          while (Token* token = next_token()) run_steps(token);
        } else if (job_.has_slow_records() || !finish_alone()) {
          with_all_threads([&] { run_in_parallel(kTokensPerThread * threads); });
        }
      });
      if (failure_) std::rethrow_exception(failure_);
    } while (job_.begin_last_pass());
    return totals_;
  }

 private:
  using Step = void (Pipeline::*)(Token&);
  static constexpr auto kSerial = tbb::filter_mode::serial_in_order;
  static constexpr auto kParallel = tbb::filter_mode::parallel;

  // All that lies between read and write.
  template <class Visit>
  void for_each_step(Visit visit) const {
    visit(kParallel, Stage::kParse, &Pipeline::try_cut);
    visit(kSerial, Stage::kRead, &Pipeline::settle_cut);
    visit(kParallel, Stage::kParse, &Pipeline::parse);
    visit(kSerial, Stage::kParse, &Pipeline::number);
    visit(kParallel, Stage::kSolve, &Pipeline::run_job);
    if (job_.has_ordered_step()) visit(kSerial, Stage::kSolve, &Pipeline::run_job_in_order);
    visit(kParallel, Stage::kFormat, &Pipeline::format_all);
  }

  void run_steps(Token* token) {
    for_each_step([&](auto... step) { attempt(*token, step...); });
    retire(store(write_batch(token)));
  }

  // Starting oneTBB takes far longer than one puzzle does. False if there is more than one record;
  // what was read to find that out then waits in `read_ahead_`.
  bool finish_alone() {
    Token* only = next_token();
    if (only == nullptr) return true;
    read_ahead_.push_back(only);
    const Batch& batch = only->batch;
    if (!batch.ends_input || batch.text.size() + batch.unread_bytes > kLoneRecordBytes)
      return false;
    attempt(*only, kParallel, Stage::kParse, &Pipeline::parse);
    if (batch.size() > 1) return false;
    if (Token* second = next_token()) {
      read_ahead_.push_back(second);
      return false;
    }
    read_ahead_.clear();
    run_steps(only);
    return true;
  }

  void run_in_parallel(std::size_t tokens) {
    if (!job_.has_slow_records()) {
      is_narrow_ = true;
      tbb::parallel_pipeline(tokens / 2, filters());
      is_narrow_ = false;
    }
    if (!source_ended_) tbb::parallel_pipeline(tokens, filters());
  }

  tbb::filter<void, void> filters() {
    auto chain = tbb::make_filter<void, Token*>(kSerial, [this](tbb::flow_control& flow) {
      Token* token = nullptr;
      if (!read_ahead_.empty()) {
        token = read_ahead_.front();
        read_ahead_.pop_front();
      } else if (!is_narrow_ || age_.seconds() < kNarrowStartSeconds) {
        token = next_token();
      }
      if (token == nullptr) flow.stop();
      return token;
    });
    for_each_step([&](tbb::filter_mode mode, Stage stage, Step step) {
      chain &= tbb::make_filter<Token*, Token*>(mode, [=, this](Token* token) {
        attempt(*token, mode, stage, step);
        return token;
      });
    });
    return chain &
           tbb::make_filter<Token*, Token*>(kSerial,
                                            [this](Token* token) { return write_batch(token); }) &
           tbb::make_filter<Token*, Token*>(kParallel,
                                            [this](Token* token) { return store(token); }) &
           tbb::make_filter<Token*, void>(kSerial, [this](Token* token) { retire(token); });
  }

  void attempt(Token& token, tbb::filter_mode mode, Stage stage, Step step) {
    // Timing a step that has nothing to do would be a good part of a call with one puzzle.
    const bool checks_cut = step == &Pipeline::try_cut || step == &Pipeline::settle_cut;
    if (checks_cut && token.batch.guessed_cut == nullptr) return;
    if (!token.failure && !has_failed_) run_step(token, mode, stage, step);
  }

  void run_step(Token& token, tbb::filter_mode mode, Stage stage, Step step) {
    const Stopwatch clock;
    const Interruption::Scope scope(interruption_);
    try {
      Interruption::throw_if_requested();
      (this->*step)(token);
    } catch (...) {
      if (!token.failure) token.failure = std::current_exception();
      stops_reading_ = true;
    }
    const double seconds = clock.seconds();
    token.seconds[static_cast<std::size_t>(stage)] += seconds + Slicer::take_borrowed_seconds();
    if (mode == kSerial) token.serial_seconds += seconds;
  }

  Token* next_token() {
    if (stops_reading_) return nullptr;
    Token* token = pool_.take();
    attempt(*token, kSerial, Stage::kRead, &Pipeline::read);
    return source_ended_ ? nullptr : token;
  }

  void read(Token& token) {
    std::size_t records = batch_records_;
    if (adapts_batches_ && is_narrow_) records = std::min(records, kCachedBatch);
    if (starts_small_ && age_.seconds() < kSmallStartSeconds)
      records = std::min(records, kFirstBatch);
    source_ended_ = !source_.read(token.batch, records);
  }

  void try_cut(Token& token) { token.batch.guessed_cut->try_cut(token.batch); }
  void settle_cut(Token& token) { token.batch.guessed_cut->settle(token.batch); }

  void parse(Token& token) {
    if (!std::exchange(token.is_parsed, true)) source_.parse(token.batch);
  }

  void number(Token& token) {
    Batch& batch = token.batch;
    batch.first_line = next_line_;
    batch.first_record = next_record_;
    batch.first_ordinal = next_ordinal_;
    next_line_ = batch.ends_input ? 1 : next_line_ + batch.line_breaks;
    next_record_ = batch.ends_input ? 1 : next_record_ + batch.size();
    next_ordinal_ += batch.size();
    if (has_begun_) return;
    has_begun_ = true;
    for (Sink* sink : sinks_) sink->begin(batch);
  }

  void run_job(Token& token) {
    token.last_thread = std::this_thread::get_id();
    job_.run(token.batch);
  }

  void run_job_in_order(Token& token) { job_.run_in_order(token.batch); }

  void next_rows(Token& token) { has_more_rows_ = job_.next_rows(token.batch); }

  void format(Token& token, bool row_sinks) {
    for (std::size_t index = 0; index < sinks_.size(); ++index) {
      if (sinks_[index]->takes_rows() != row_sinks) continue;
      token.formatted[index].clear();
      sinks_[index]->format(token.batch, token.formatted[index]);
    }
  }
  void format_rows(Token& token) { format(token, true); }
  void format_records(Token& token) { format(token, false); }
  void format_all(Token& token) {
    format_rows(token);
    format_records(token);
  }

  void write(Token& token, bool row_sinks) {
    const WriteBehind::Scope scope(token.unfinished_writes, token.formatted);
    for (std::size_t index = 0; index < sinks_.size(); ++index) {
      if (sinks_[index]->takes_rows() != row_sinks) continue;
      sinks_[index]->write(token.batch, token.formatted[index]);
      totals_[Stage::kWrite].bytes += token.formatted[index].size();
    }
  }
  void write_rows(Token& token) { write(token, true); }
  void write_records(Token& token) { write(token, false); }

  void finish_writes(Token& token) { token.unfinished_writes.finish(); }

  Token* write_batch(Token* batch_token) {
    Token& token = *batch_token;
    bool has_continued = false;
    for (;;) {
      attempt(token, kSerial, Stage::kWrite, &Pipeline::write_rows);
      has_more_rows_ = false;
      attempt(token, kSerial, Stage::kSolve, &Pipeline::next_rows);
      if (!has_more_rows_) break;
      has_continued = true;
      attempt(token, kSerial, Stage::kWrite, &Pipeline::finish_writes);  // frees the buffers
      attempt(token, kSerial, Stage::kFormat, &Pipeline::format_rows);
    }
    // Making further rows may have changed a record's status.
    if (has_continued) attempt(token, kSerial, Stage::kFormat, &Pipeline::format_records);
    attempt(token, kSerial, Stage::kWrite, &Pipeline::write_records);
    if (token.failure) has_failed_ = true;
    return batch_token;
  }

  // What a batch has written is stored even if a later one has failed meanwhile.
  Token* store(Token* token) {
    if (!token->unfinished_writes.is_empty()) {
      run_step(*token, kParallel, Stage::kWrite, &Pipeline::finish_writes);
    }
    return token;
  }

  void retire(Token* token) {
    if (token->failure && !failure_) {
      failure_ = token->failure;
      has_failed_ = true;
    }
    account_for(*token);
    pool_.give_back(token);
  }

  void account_for(const Token& token) {
    const Batch& batch = token.batch;
    for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
      totals_.stages[stage].busy_seconds += token.seconds[stage];
      totals_.stages[stage].records += batch.size();
    }
    totals_[Stage::kRead].bytes += batch.bytes_in;
    totals_[Stage::kParse].bytes += batch.text.size();
    totals_[Stage::kSolve].bytes += batch.size() * kCells;
    totals_[Stage::kFormat].bytes = totals_[Stage::kWrite].bytes;
    totals_.serial_seconds += token.serial_seconds;
    totals_.records += batch.size();
    totals_.line_breaks += batch.line_breaks;

    if (adapts_batches_ && batch.size() >= smallest_batch_) {
      const double solving = token.seconds[static_cast<std::size_t>(Stage::kSolve)];
      const std::size_t size =
          batch_size_for(solving / static_cast<double>(batch.size()), smallest_batch_);
      // A few quick records say little about the next.
      batch_records_ = job_.has_slow_records() ? std::min(size, 2 * batch.size()) : size;
    }
  }

  Source& source_;
  Job& job_;
  std::span<Sink* const> sinks_;
  const Interruption* interruption_ = Interruption::current();
  BatchPool pool_;
  bool adapts_batches_;
  bool starts_small_;
  std::size_t smallest_batch_;

  std::atomic<std::size_t> batch_records_;
  std::atomic<bool> stops_reading_ = false;
  std::atomic<bool> has_failed_ = false;

  // Each of the rest belongs to one serial stage.
  Stopwatch age_;
  std::deque<Token*> read_ahead_;
  bool is_narrow_ = false;
  bool source_ended_ = false;
  bool has_begun_ = false;
  std::uint64_t next_line_ = 1;
  std::uint64_t next_record_ = 1;
  std::uint64_t next_ordinal_ = 0;
  bool has_more_rows_ = false;
  std::exception_ptr failure_;
  RunTotals totals_;
};

}  // namespace

RunTotals run_pipeline(Source& source, Job& job, std::span<Sink* const> sinks,
                       const PipelineOptions& options) {
  const Stopwatch clock;
  const int threads = options.threads > 0 ? options.threads : available_threads();
  RunTotals totals = Pipeline(source, job, sinks, options).run(threads);
  for (Sink* sink : sinks) sink->end();
  totals.seconds = clock.seconds();
  totals.threads = threads;
  return totals;
}

}  // namespace bitdoku
