#include "common/client/saved_manifest.hpp"

#include "common/base/digest.hpp"
#include "common/client/remote.hpp"
#include "common/client/staged_file.hpp"
#include "common/model/limits.hpp"
#include "common/model/release_json.hpp"

namespace bundlehost::client {
namespace {

// A channel may give each game version its own release, which another's code may be unable to load. The
// client id is no part of the name: whichever side of a rollout was saved suits the same code.
fs::path saved_path(const Options& options) {
  std::string name = options.version.empty() ? "channel-" + options.channel : "version-" + options.version;
  if (options.version.empty() && !options.game_version.empty()) {
    name += "@" + Digest::of(options.game_version).hash32();
  }
  return project_cache(options) / (name + ".json");
}

Result<> write_manifest(const fs::path& path, Store& store, const Manifest& manifest) {
  const auto staged = TRY(StagedFile::create(store, limits::description_size));
  TRY(staged->append(json::serialize(to_json(manifest))));
  return move_file(staged->file().path(), path);
}

}  // namespace

fs::path project_cache(const Options& options) {
  return options.cache_folder.empty() ? fs::path() : options.cache_folder / options.project;
}

Result<std::shared_ptr<const Catalog>> starting_catalog(const Options& options, Store& store) {
  std::error_code ignored;
  const bool has_saved = !options.cache_folder.empty() && fs::exists(saved_path(options), ignored);
  // With something to fall back on, the player is not kept waiting through the back-off.
  auto catalog = fetch_catalog(options, has_saved ? 1 : options.attempts);
  if (catalog) save_catalog(options, store, **catalog);
  if (catalog || catalog.error().code != Code::unavailable || !has_saved) return catalog;
  auto saved = read_file(saved_path(options), limits::description_size).and_then(&parse_catalog);
  return saved ? saved : catalog;
}

void save_catalog(const Options& options, Store& store, const Catalog& catalog) {
  if (!options.cache_folder.empty()) (void)write_manifest(saved_path(options), store, catalog.manifest());
}

}  // namespace bundlehost::client
