#pragma once

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "pipeline/pipeline.hpp"
#include "pipeline/write_behind.hpp"

namespace bitdoku {

// A batch on its way through the pipeline.
struct Token {
  Batch batch;
  std::vector<Bytes> formatted;  // for each sink
  WriteBehind unfinished_writes;
  std::array<double, kStageNames.size()> seconds{};
  double serial_seconds = 0;
  bool is_parsed = false;
  std::exception_ptr failure;
  std::thread::id last_thread;
};

// Owns every token, because oneTBB leaks those in flight when a run is cut short. The pipeline's
// limit on live tokens bounds the pool.
class BatchPool {
 public:
  explicit BatchPool(std::size_t sinks) : sinks_(sinks) {}

  Token* take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      tokens_.push_back(std::make_unique<Token>());
      tokens_.back()->formatted.resize(sinks_);
      return tokens_.back().get();
    }
    // This thread's latest token is likely still in its cache.
    auto found = std::find_if(idle_.rbegin(), idle_.rend(), [](const Token* token) {
      return token->last_thread == std::this_thread::get_id();
    });
    if (found == idle_.rend()) found = idle_.rbegin();
    Token* token = *found;
    idle_.erase(std::next(found).base());
    return token;
  }

  void give_back(Token* token) {
    token->batch.clear();
    token->unfinished_writes = {};
    token->seconds = {};
    token->serial_seconds = 0;
    token->is_parsed = false;
    token->failure = nullptr;
    const std::scoped_lock lock(mutex_);
    idle_.push_back(token);
  }

 private:
  std::size_t sinks_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Token>> tokens_;
  std::vector<Token*> idle_;
};

}  // namespace bitdoku
