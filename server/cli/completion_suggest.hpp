#pragma once

#include <span>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

namespace bundlehost::cli {

// What may stand at the end of a command line. The shell lists paths, and picks what matches the last word.
struct Suggestions {
  enum class Kind { words, files, folders };
  struct Word {
    std::string text;
    std::string description;
  };

  Kind kind = Kind::words;
  std::vector<Word> words;
};

// Read from the definitions in `program`: commands at any depth, flags, the sets of CLI::IsMember, and paths
// for values named DIR or FILE and for flags that take any text.
// `typed` are the words after the program's name; the last is being completed.
Suggestions suggest(CLI::App& program, std::span<const std::string> typed);

}  // namespace bundlehost::cli
