#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "common/base/sizes.hpp"
#include "common/doctor/url.hpp"
#include "common/model/release.hpp"

namespace bundlehost::doctor {

// The most that one run asks of a server.
struct Budget {
  std::uint64_t requests = 250;
  std::uint64_t bytes = 64 * mib;
  std::chrono::milliseconds timeout{20'000};  // of one request; the whole run has ten times as long
};

struct Options {
  Url url;                                      // of a folder or a file
  std::vector<FilePath> files;                  // to probe, in that folder
  std::optional<Release> build;                 // what the folder should hold
  std::string origin = "https://game.example";  // of the page that loads the files
  bool wechat = false;
  std::string ca_file;
  Budget budget;
};

}  // namespace bundlehost::doctor
