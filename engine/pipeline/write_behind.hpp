#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace bitdoku {

// The write stage is serial only to put bytes in order. Once they have their place, compressing and
// storing them can be left to the parallel stage after it, for as long as the batch still holds
// them. An output finds that stage through its thread, so sinks need pass nothing along.
class WriteBehind {
 public:
  using Work = std::function<void()>;

  // Runs `work` later if `borrowed`, which is all that it does not own, lasts that long. Else now.
  static void run(std::string_view borrowed, Work work);

  // While it lives, this thread's work on `buffers` is kept for finish().
  class Scope {
   public:
    Scope(WriteBehind& keeper, std::span<const Bytes> buffers);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    WriteBehind* previous_;
  };

  bool is_empty() const { return kept_.empty(); }

  // Runs what was kept. Call it before the buffers change.
  void finish();

 private:
  std::span<const Bytes> buffers_;
  std::vector<Work> kept_;
};

}  // namespace bitdoku
