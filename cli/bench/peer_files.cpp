#include "bench/peer_files.hpp"

#include <string>

namespace bitdoku::cli::bench {

void PeerFiles::add(const Grid& puzzle, std::uint64_t count) {
  puzzles.write(to_string(puzzle) + '\n');
  counts.write(std::string(1, static_cast<char>(count)));
  ++size;
  has_unsolvable |= count == 0;
  has_multiple |= count > 1;
}

PeerFiles one_easy_puzzle() {
  PeerFiles files;
  files.add(
      grid_from_string(
          "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127"),
      1);
  return files;
}

PeerFiles probes() {
  PeerFiles files = one_easy_puzzle();
  files.add(
      grid_from_string(
          "....9.2...8........2945...35..9.3......521.........4.....28..5.4......6.....6.127"),
      2);
  files.add(
      grid_from_string(
          "....9.2...8........2945...35.19.3......521...3.....4.....28..5.4......6.....6.127"),
      0);
  return files;
}

}  // namespace bitdoku::cli::bench
