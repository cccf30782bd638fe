// The three things that a command plugs into the pipeline. See docs/architecture.md.
//
//   read       parse        number     job          (in order)   format       write
//   serial --> parallel --> serial --> parallel --> [serial] --> parallel --> serial
//   '---- Source ----'                 '------- Job -------'     '----- Sink -----'
//
// A batch with a GuessedCut is checked between read and parse.
// Outputs leave compressing and storing to a last parallel stage (write_behind.hpp).
//
// Serial stages see batches in input order. Any method may throw: the batches before that one are
// still written, and the run then fails with the exception.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/batch.hpp"
#include "core/bytes.hpp"

namespace bitdoku {

class Source {
 public:
  virtual ~Source() = default;

  // Serial. Fills a cleared batch with about `records` records of one input, or with fewer rather
  // than wait for more. False when every input has ended.
  virtual bool read(Batch& batch, std::size_t records) = 0;

  // Parallel. Turns what was read into records.
  virtual void parse(Batch& batch) const = 0;

  // What Batch::bytes_in will add up to, if that is known.
  virtual std::optional<std::uint64_t> total_bytes() const { return std::nullopt; }
};

class Job {
 public:
  virtual ~Job() = default;

  // Parallel.
  virtual void run(Batch& batch) = 0;

  // Whether a single record can take long. Batches then start small, so that progress shows from
  // the start, and even a lone record is given all threads.
  virtual bool has_slow_records() const { return false; }

  // Serial, for jobs that carry state from one batch to the next.
  virtual bool has_ordered_step() const { return false; }
  virtual void run_in_order(Batch& /*batch*/) {}

  // Serial, for jobs that yield more rows than a buffer holds. Called after the batch's rows are
  // written: it replaces them with the next ones, or returns false.
  virtual bool next_rows(Batch& /*batch*/) { return false; }

  // For jobs that hold batches back. Called once the source has ended and its batches are written:
  // if true, the source is read on, into the same sinks.
  virtual bool begin_last_pass() { return false; }
};

class Sink {
 public:
  virtual ~Sink() = default;

  // Serial, before any other call, with the run's first batch as parsed.
  virtual void begin(const Batch& /*first*/) {}

  // Parallel. Appends to an empty buffer.
  virtual void format(const Batch& batch, Bytes& out) const = 0;

  // Serial.
  virtual void write(const Batch& batch, const Bytes& formatted) = 0;

  // Whether the sink takes rows, and so is called again for each Job::next_rows(), or takes each
  // batch's records once.
  virtual bool takes_rows() const { return true; }

  // After the last batch of a run that did not fail.
  virtual void end() {}
};

}  // namespace bitdoku
