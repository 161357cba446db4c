#pragma once

#include <string>
#include <vector>

#include "common/admin/api_client.hpp"
#include "common/model/release.hpp"

namespace bundlehost::admin {

// A published release, as the server lists it.
struct Listing {
  Version version;
  std::vector<ReleaseFile> files;  // by path
  std::vector<Bundle> bundles;
  std::string manifest;  // the very text that clients get
};

// `release` is a version, or `@` and a channel.
Result<Listing> list_release(ApiClient& api, const ProjectName& project, const std::string& release);

struct PastHead {
  Version version;
  bool deleted = false;
};

// The releases that the channel has pointed at, latest first, each once.
Result<std::vector<PastHead>> past_heads(ApiClient& api, const ProjectName& project,
                                         const ChannelName& channel);

// The URL path under which the API describes a release.
std::string release_api_path(const ProjectName& project, std::string_view release);

}  // namespace bundlehost::admin
