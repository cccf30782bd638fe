#pragma once

#include <memory>
#include <string>
#include <vector>

#include "canonical/class_table.hpp"
#include "operations/corpus/matches.hpp"

namespace bitdoku::ops {

// Classes of records, in bounded memory. Those that do not fit go to a table on disk, which is
// slower than a ClassIndex but, unlike it, always answers at once.
class ClassSet {
 public:
  explicit ClassSet(const SpillOptions& options);
  ~ClassSet();

  // Many threads may ask, while none adds. A malformed record's key is in no set.
  bool contains(const engine::ClassKey& key) const;

  // Whether the class is new.
  bool add(const engine::ClassKey& key);

 private:
  class DiskTable;

  std::string folder_;
  engine::ClassTable in_memory_;
  std::unique_ptr<DiskTable> on_disk_;
};

// Adds the classes of some other files than the inputs of `request`, under the rules of those.
// Returns whether a record of theirs was bad.
bool read_classes(const std::vector<std::string>& files, engine::Sameness sameness,
                  const Request& request, const Context& context, ClassSet& classes);

}  // namespace bitdoku::ops
