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
    Result<> removed = publisher.remove(verdict.project.str(), verdict.version, actor, "by gc");
    if (removed || removed.error().code == Code::not_found) continue;
    if (removed.error().code != Code::conflict) return removed;
    verdict.kept_because = "a channel took it meanwhile";
  }
  return {};
}

Result<Unneeded> foresee_sweep(const Holdings& holdings, Backups& backups,
                               const std::vector<Verdict>& verdicts) {
  std::vector<catalog::ReleaseId> unkept;
  for (const Verdict& verdict : verdicts) {
    if (verdict.kept_because.empty()) unkept.push_back(verdict.release);
  }
  const auto needed = TRY(holdings.catalog.read(
      [&](db::Connection& db) -> Result<std::vector<Blob>> { return catalog::needed_content(db, unkept); }));
  return find_unneeded(holdings, backups, needed);
}

std::string detail_of(const CollectOptions& options) {
  return fmt::format("keeping {} releases and {} days{}", options.retention.releases, options.retention.days,
                     options.adopt_store ? "; adopting the store" : "");
}

// The commit comes first, so that a crash leaves files that no row names, and never the reverse.
Result<Unneeded> sweep(const Holdings& holdings, Backups& backups, const CollectOptions& options) {
  const Store::Sweeping sweeping = holdings.store.sweep();
  const auto needed = TRY(holdings.catalog.write([&](db::Connection& db) -> Result<std::vector<Blob>> {
    catalog::forget_unneeded_variants(db);
    catalog::audit(db, {.actor = options.actor,
                        .action = "gc",
                        .project = options.project ? options.project->str() : "",
                        .detail = detail_of(options)});
    return catalog::needed_content(db);
  }));
  Unneeded unneeded = TRY(find_unneeded(holdings, backups, needed));
  for (const Blob& orphan : unneeded.orphans) TRY(holdings.store.remove(orphan.sha256, sweeping));
  return unneeded;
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
  const Unneeded unneeded = TRY(options.dry_run ? foresee_sweep(holdings, backups, collected.releases)
                                                : sweep(holdings, backups, options));
  collected.files = unneeded.orphans.size();
  collected.held_bytes = unneeded.held_bytes;
  for (const Blob& blob : unneeded.orphans) collected.bytes += blob.size;
  spdlog::info("event=collected files={} bytes={} dry_run={} by={}", collected.files, collected.bytes,
               options.dry_run, options.actor);
  return collected;
}

Result<Unneeded> find_unneeded(const Holdings& holdings, Backups& backups, const std::vector<Blob>& needed) {
  std::unordered_set<Digest> pinned = holdings.publisher.awaited();
  backups.add_pins(pinned);
  std::unordered_set<Digest> wanted;
  for (const Blob& blob : needed) wanted.insert(blob.sha256);
  const std::vector<Blob> stored = TRY(holdings.store.list());
  Unneeded unneeded;
  for (const Blob& blob : stored) {
    if (wanted.contains(blob.sha256)) continue;
    if (pinned.contains(blob.sha256)) {
      unneeded.held_bytes += blob.size;
    } else {
      unneeded.orphans.push_back(blob);
    }
  }
  return unneeded;
}

}  // namespace bundlehost::upkeep
