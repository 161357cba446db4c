#include "server/upkeep/collect.hpp"

#include <ctime>

#include <spdlog/spdlog.h>

#include "server/upkeep/ownership.hpp"

namespace bundlehost::upkeep {
namespace {

Result<std::vector<Verdict>> judge_all(db::Connection& db, db::Connection& usage,
                                       const CollectOptions& options) {
  std::vector<catalog::Project> projects = catalog::list_projects(db, {}).items;
  if (options.project) projects = {TRY(catalog::require_project(db, options.project->str()))};
  std::vector<Verdict> all;
  for (const catalog::Project& project : projects) {
    const auto verdicts = TRY(judge_releases(db, usage, project, options.retention, std::time(nullptr)));
    all.insert(all.end(), verdicts.begin(), verdicts.end());
  }
  return all;
}

// One transaction each, so that neither the log nor the wait of other writers grows with their number.
Result<> delete_unkept(publishing::Publisher& publisher, std::vector<Verdict>& verdicts,
                       std::string_view actor) {
  for (Verdict& verdict : verdicts) {
    if (!verdict.kept_because.empty()) continue;
    const Result<> removed = publisher.remove(verdict.project.str(), verdict.version, actor, "by gc");
    if (removed || removed.error().code == Code::not_found) continue;
    if (removed.error().code != Code::conflict) return removed;
    verdict.kept_because = "a channel took it meanwhile";
  }
  return {};
}

Result<std::vector<Blob>> foresee_sweep(const Holdings& holdings, Backups& backups,
                                        const std::vector<Verdict>& verdicts) {
  std::vector<catalog::ReleaseId> unkept;
  for (const Verdict& verdict : verdicts) {
    if (verdict.kept_because.empty()) unkept.push_back(verdict.release);
  }
  const auto needed = TRY(holdings.catalog.read(
      [&](db::Connection& db) -> Result<std::vector<Blob>> { return catalog::needed_content(db, unkept); }));
  return find_orphans(holdings, backups, needed);
}

// The commit comes first, so that a crash leaves files that no row names, and never the reverse.
Result<std::vector<Blob>> sweep(const Holdings& holdings, Backups& backups, const CollectOptions& options) {
  const Store::Sweeping sweeping = holdings.store.sweep();
  const auto needed = TRY(holdings.catalog.write([&](db::Connection& db) -> Result<std::vector<Blob>> {
    catalog::forget_unneeded_variants(db);
    catalog::audit(
        db,
        {.actor = options.actor, .action = "gc", .project = options.project ? options.project->str() : ""});
    return catalog::needed_content(db);
  }));
  std::vector<Blob> orphans = TRY(find_orphans(holdings, backups, needed));
  for (const Blob& orphan : orphans) TRY(holdings.store.remove(orphan.sha256, sweeping));
  return orphans;
}

}  // namespace

Result<Collected> collect(const Holdings& holdings, Backups& backups, const CollectOptions& options) {
  TRY(holdings.catalog.check());
  if (!options.adopt_store) TRY(check_ownership(holdings.catalog, holdings.store));
  Collected collected{TRY(holdings.catalog.read([&](db::Connection& db) {
    return holdings.usage.read([&](db::Connection& usage) { return judge_all(db, usage, options); });
  }))};
  if (!options.dry_run) {
    if (options.adopt_store) TRY(take_ownership(holdings.catalog, holdings.store));
    TRY(delete_unkept(holdings.publisher, collected.releases, options.actor));
  }
  const auto removed = TRY(options.dry_run ? foresee_sweep(holdings, backups, collected.releases)
                                           : sweep(holdings, backups, options));
  collected.files = removed.size();
  for (const Blob& blob : removed) collected.bytes += blob.size;
  spdlog::info("event=collected files={} bytes={} dry_run={} by={}", collected.files, collected.bytes,
               options.dry_run, options.actor);
  return collected;
}

Result<std::vector<Blob>> find_orphans(const Holdings& holdings, Backups& backups,
                                       const std::vector<Blob>& needed) {
  std::unordered_set<Digest> wanted = holdings.publisher.awaited();
  backups.add_pins(wanted);
  for (const Blob& blob : needed) wanted.insert(blob.sha256);
  std::vector<Blob> blobs = TRY(holdings.store.list());
  std::erase_if(blobs, [&](const Blob& blob) { return wanted.contains(blob.sha256); });
  return blobs;
}

}  // namespace bundlehost::upkeep
