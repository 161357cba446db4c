#include "common/admin/cdn_urls.hpp"

#include <map>
#include <set>

#include "common/model/urls.hpp"

namespace bundlehost::admin {

Listing unknown_before(const Version& deleted, const Listing& after) {
  Listing before{deleted};
  for (const ReleaseFile& file : after.files) {
    if (!find_hash(file_name(file.path.str()))) before.files.push_back({file.path});
  }
  return before;
}

CdnUrls cdn_urls(const ProjectName& project, const ChannelName& channel, const Listing* before,
                 const Listing& after) {
  std::set<std::string> cached_urls;
  std::map<FilePath, Digest> cached_files;
  CdnUrls urls;
  if (before != nullptr) {
    for (const Bundle& bundle : before->bundles) cached_urls.insert(hashed_url(project, bundle));
    for (const ReleaseFile& file : before->files) cached_files.emplace(file.path, file.sha256);
  }

  for (const Bundle& bundle : after.bundles) {
    if (std::string url = hashed_url(project, bundle); cached_urls.insert(url).second)
      urls.hashed.push_back(std::move(url));
  }
  for (const ReleaseFile& file : after.files) {
    const std::string& path = file.path.str();
    urls.versioned.push_back(version_url(project, after.version, path));
    const auto cached = cached_files.find(file.path);
    if (cached != cached_files.end() && cached->second == file.sha256) continue;
    urls.channel.push_back(channel_url(project, channel, path));
    if (cached == cached_files.end()) continue;
    urls.stale.push_back(urls.channel.back());
    if (file_name(path) == "index.html") {
      urls.stale.push_back(
          channel_url(project, channel, path.substr(0, path.size() - file_name(path).size())));
    }
  }
  if (before != nullptr && before->version != after.version) {
    urls.stale.push_back(release_api_path(project, "@" + channel.str()) + "/manifest");
  }
  return urls;
}

}  // namespace bundlehost::admin
