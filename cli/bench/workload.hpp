#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bench/answer_key.hpp"
#include "bench/peer_files.hpp"
#include "bench/results.hpp"
#include "bytes/temporary_file.hpp"
#include "operations/run/storage.hpp"

namespace bitdoku::cli::bench {

// One input, made ready to be read many times, and its answers. What grows with the input is in
// scratch files.
class Workload {
 public:
  Workload(ops::Storage& storage, const std::string& input, const io::ReadOptions& options,
           const Settings& settings);

  std::unique_ptr<Source> open() const;

  const InputFacts& facts() const { return facts_; }
  const AnswerKey& key() const { return key_; }
  const PeerFiles& peer_files() const { return *peer_files_; }

  // What `auto` comes to on these puzzles; itself if they are mixed.
  engine::EngineKind automatic_engine() const;

 private:
  void make_copy(const Settings& settings);
  void prove(const Settings& settings);
  void survey(const Batch& batch);
  void add_to_peer_files(const Batch& batch);
  void note_malformed(const Batch& batch, std::size_t records);

  ops::Storage& storage_;
  std::string path_;
  io::ReadOptions options_;
  std::optional<io::TemporaryFile> copy_;
  std::optional<PeerFiles> peer_files_;
  InputFacts facts_;
  AnswerKey key_;
  std::uint64_t beyond_kernel_ = 0;  // puzzles of other sizes and variants
  std::uint64_t beyond_lanes_ = 0;
};

}  // namespace bitdoku::cli::bench
