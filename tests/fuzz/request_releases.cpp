#include <algorithm>
#include <map>
#include <set>

#include "common/model/limits.hpp"
#include "common/model/release_json.hpp"
#include "server/publishing/validation.hpp"
#include "tests/fuzz/requests.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/must.hpp"

namespace bundlehost::fuzz {
namespace {

using FilesByPath = std::map<std::string, ReleaseFile>;

FilesByPath checked_files(const Release& release) {
  FilesByPath files;
  std::map<Digest, std::uint64_t> sizes;
  for (const ReleaseFile& file : release.files) {
    require(files.emplace(file.path.str(), file).second, "a path names one file");
    require(file.size <= limits::file_size, "a file is within the limit");
    require(sizes.emplace(file.sha256, file.size).first->second == file.size, "a digest has one size");
    require(("/root" / fs::path(file.path.str())).lexically_normal().native() == "/root/" + file.path.str(),
            "a path stays in its folder");
  }
  for (const ReleaseFile& file : release.files) {
    const std::string folder = file.path.str() + '/';
    const auto next = files.lower_bound(folder);
    require(next == files.end() || !next->first.starts_with(folder), "no file is also a folder");
  }
  return files;
}

// What the catalog's keys and the manifest's readers rely on.
void check_references(const Release& release, const FilesByPath& files) {
  std::set<FilePath> bundles;
  for (const Bundle& bundle : release.bundles) {
    require(bundles.insert(bundle.path).second, "a path names one bundle");
    const auto file = files.find(bundle.path.str());
    require(file != files.end() && file->second.sha256 == bundle.sha256 && file->second.size == bundle.size,
            "a bundle is a file of the release");
    require(bundle.url.empty() && !bundle.wire_size, "a client cannot set what the server sets");
  }
  const auto are_bundles = [&](const std::vector<FilePath>& paths) {
    return std::ranges::all_of(paths, [&](const FilePath& path) { return bundles.contains(path); });
  };
  for (const Bundle& bundle : release.bundles)
    require(are_bundles(bundle.dependencies), "edges name bundles");
  for (const Asset& asset : release.assets) {
    require(are_bundles({asset.bundle}) && (!asset.required_bundles || are_bundles(*asset.required_bundles)),
            "assets name bundles");
  }
}

Result<Release> accepted(std::string_view description) {
  return publishing::validated(TRY(decode_json<Release>(description)));
}

}  // namespace

void run_release(std::string_view input) {
  const Result<Release> release = accepted(input);
  if (!release) {
    const Error& error = release.error();
    require(error.code == Code::invalid || error.code == Code::too_large,
            "a bad description is the client's fault");
    require(is_utf8(error.message), "an error is UTF-8");
    return;
  }
  check_references(*release, checked_files(*release));
  const std::string written = json::serialize(to_json(*release));
  const Result<Release> again = accepted(written);
  require(again && json::serialize(to_json(*again)) == written, "an accepted release survives being written");

  Release reversed = *release;
  std::ranges::reverse(reversed.files);
  require(publishing::fingerprint_of(test::must(publishing::validated(reversed))) ==
              publishing::fingerprint_of(*release),
          "the order of files does not change a release");
}

}  // namespace bundlehost::fuzz
