#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace bitdoku::ops {

// Something that a run has to say beside its rows. It is data: only a face turns it into words.
struct Diagnostic {
  enum class Kind : std::uint8_t {
    kBadRecord,             // at `file` and `line`; `subject` is its status, and `detail` the cause
    kMoreBadRecords,        // `count` more with the status `subject`
    kClassicOnlyColumns,    // `count` of `total` rows leave the columns in `detail` empty
    kComparedAsTheyStand,   // `count` records, whose isomorphs are not known
    kWrongStoredSolutions,  // `count` of them were not carried along
    kNotShuffled,           // `count` records were written once, unchanged
    kRatingsTimedOut,       // `count` of them
    kRareRequest,           // up to `count` attempts will be made for each puzzle, then `subject`
    kSkippedMember,         // `file`, in a folder or an archive, for the reason in `detail`
    kMoreSkippedMembers,    // `count` more of those
    kWrittenAsCsv,          // `file`, though its name ends in `subject`
    kRulesLeftOut,          // `count` puzzles were written without their rules
    kCollapsedRange,        // of the range of clues asked for, only those in `detail` will come up
    kShadowedField,         // `subject` is a column of ours, and also a field of the input
    kNotNumbers,            // `count` values were compared with a number, and are none
    kUnappliedHeading,      // `file` has puzzles not found unique, under the heading in `detail`
  };
  static constexpr auto kKindNames = std::to_array<std::string_view>(
      {"bad-record", "more-bad-records", "classic-only-columns", "compared-as-they-stand",
       "wrong-stored-solutions", "not-shuffled", "ratings-timed-out", "rare-request",
       "skipped-member", "more-skipped-members", "written-as-csv", "rules-left-out",
       "collapsed-range", "shadowed-field", "not-numbers", "unapplied-heading"});

  // Of the bad records with one status, only this many are reported one by one.
  static constexpr std::uint64_t kMostLocated = 5;

  Kind kind = Kind::kBadRecord;
  std::string file;
  std::uint64_t line = 0;  // from 1; 0 if it is about no one place
  std::string subject;
  std::string detail;
  std::uint64_t count = 0;
  std::uint64_t total = 0;
};

}  // namespace bitdoku::ops
