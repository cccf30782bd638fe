#pragma once

#include <stdexcept>

namespace bitdoku {

// The run cannot start or finish. The message is for the user: it names the cause and, where there
// is one, the remedy. A bad record is never an Error; it is a value in its batch.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace bitdoku
