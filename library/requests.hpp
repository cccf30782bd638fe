// From the public types to an operation's, and back.
#pragma once

#include <span>
#include <vector>

#include "bitdoku/bitdoku.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::library {

// The public enum is a promise and ours is not, so they are two types.
constexpr Verdict verdict_of(Status status) { return static_cast<Verdict>(status); }
static_assert(verdict_of(Status::kUnique) == Verdict::kUnique &&
              verdict_of(Status::kMultiple) == Verdict::kMultiple &&
              verdict_of(Status::kSolved) == Verdict::kSolved &&
              verdict_of(Status::kUnsolvable) == Verdict::kUnsolvable &&
              verdict_of(Status::kConflict) == Verdict::kConflict &&
              verdict_of(Status::kMalformed) == Verdict::kMalformed &&
              verdict_of(Status::kUndecided) == Verdict::kUndecided && kStatusNames.size() == 7);

template <class OwnRequest>
OwnRequest request_of(const Settings& settings) {
  OwnRequest request;
  request.timeout_seconds = settings.timeout_seconds;
  request.pipeline.threads = settings.threads;
  return request;
}

// The storage for a request on spans. `solutions` may be empty.
inline ops::MemoryStorage open_spans(ops::Request& request, std::span<const Board> puzzles,
                                     std::span<const Board> solutions,
                                     ops::MemoryStorage::MakeSink make_sink) {
  io::Chunk chunk{.rows = puzzles.size(), .puzzles = {.items = puzzles.data()}};
  if (!solutions.empty()) chunk.solutions = {.items = solutions.data()};
  request.files = {"puzzles"};
  return {{ops::array_input("puzzles", chunk)}, std::move(make_sink)};
}

// Runs an operation that has a row for each puzzle. `result_of` takes a batch and a record.
template <class OwnRequest, class ResultOf>
auto map_puzzles(ops::Summary (*operation)(const OwnRequest&, const ops::Context&),
                 OwnRequest request, std::span<const Board> puzzles, ResultOf result_of) {
  std::vector<std::invoke_result_t<ResultOf, const Batch&, std::size_t>> results(puzzles.size());
  const auto store = [&](const Batch& batch) {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      results[batch.first_ordinal + record] = result_of(batch, record);
    }
  };
  ops::MemoryStorage storage =
      open_spans(request, puzzles, {}, ops::visit_batches(ops::Order::kAny, store));
  operation(request, {storage});
  return results;
}

}  // namespace bitdoku::library
