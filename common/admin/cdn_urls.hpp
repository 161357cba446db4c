#pragma once

#include <string>
#include <vector>

#include "common/admin/listing.hpp"

namespace bundlehost::admin {

// Encoded URL paths, for a channel that moves from one release to another.
struct CdnUrls {
  std::vector<std::string> hashed;     // the /h/ URLs that are new
  std::vector<std::string> versioned;  // every /v/ URL, since all are new
  std::vector<std::string> channel;    // the /c/ URLs that are new or changed
  std::vector<std::string> stale;      // those under which a cache may hold other content
};

// Stands in for a deleted release, whose files are unknown: any file of `after` may have had other content.
Listing unknown_before(const Version& deleted, const Listing& after);

// Without `before`, everything is new.
CdnUrls cdn_urls(const ProjectName& project, const ChannelName& channel, const Listing* before,
                 const Listing& after);

}  // namespace bundlehost::admin
