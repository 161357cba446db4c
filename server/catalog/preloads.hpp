#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/sizes.hpp"
#include "server/catalog/channels.hpp"

namespace bundlehost::catalog {

// What a channel's preload list is made from.
struct Preload {
  std::vector<std::string> bundles;  // stems, most wanted first
  std::uint64_t max_size = 5 * mib;
  bool hashed_urls = true;  // /h/, as our clients load; or else /c/, as stock loaders do
};

std::optional<Preload> find_preload(db::Connection& db, ChannelId channel);
// Nothing clears it.
void set_preload(db::Connection& db, ChannelId channel, const std::optional<Preload>& preload);

}  // namespace bundlehost::catalog
