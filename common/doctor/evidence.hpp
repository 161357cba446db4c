#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/digest.hpp"
#include "common/doctor/kinds.hpp"
#include "common/doctor/reply.hpp"
#include "common/doctor/url.hpp"

// What probing saw, and all that judging may look at. A reply is absent if its request was not made.
namespace bundlehost::doctor {

// A file that the server may have.
struct Lead {
  std::string path;  // under the base URL, not encoded
  Kind kind = Kind::other;
  std::string source;     // what names it, such as "the local build"
  bool promised = false;  // its absence is a fault, not a wrong guess
  std::optional<std::uint64_t> size;
  std::optional<Digest> sha256;
};

// One file, and the replies to what loaders ask about it.
struct Visit : Lead {
  Reply download;
  std::optional<Reply> head;
  std::optional<Reply> revalidation;  // with the download's ETag
  std::optional<Reply> uncached;      // with a query that no cache has seen
  std::optional<Reply> resumed;       // from `resumed_at` on
  std::uint64_t resumed_at = 0;
};

struct Traffic {
  std::uint64_t requests = 0;
  std::uint64_t bytes = 0;
  std::vector<std::string> unanswered;  // each a request, and why
  bool spent = false;                   // the budget kept a request from being sent
};

struct Evidence {
  Url base;
  std::string origin;      // of the game's page
  bool wechat = false;     // the game is a mini-game
  bool versioned = false;  // the base names one release for good

  std::optional<Reply> entry;   // for the URL as it was given
  std::vector<Visit> files;     // that the server has
  std::vector<Visit> lacking;   // that were promised, and did not come
  std::optional<Reply> absent;  // for a name that no server has
  std::optional<Reply> preflight;
  std::optional<Reply> from_wechat;  // for one of `files`
  Traffic traffic;
};

}  // namespace bundlehost::doctor
