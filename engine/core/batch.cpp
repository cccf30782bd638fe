#include "core/batch.hpp"

namespace bitdoku {

void Batch::clear() {
  Records::clear();
  statuses.clear();
  outcomes.clear();
  solutions.clear();
  has_own_rows = false;
  row_records.clear();
}

}  // namespace bitdoku
