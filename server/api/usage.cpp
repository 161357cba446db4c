#include <set>

#include "server/accounting/not_found.hpp"
#include "server/api/resources.hpp"
#include "server/api/usage_json.hpp"
#include "server/api/usage_query.hpp"
#include "server/catalog/files.hpp"

namespace bundlehost::api {
namespace {

using accounting::Source;
using accounting::UsageRow;

Result<catalog::Project> project_of(const Call& call) {
  return call.services.catalog.read([&](db::Connection& db) { return call.project(db); });
}

Result<std::vector<UsageRow>> read_usage(const Call& call, const accounting::UsageQuery& query) {
  return call.services.usage.read(
      [&](db::Connection& db) -> Result<std::vector<UsageRow>> { return report_usage(db, query); });
}

Result<json::value> not_found_in(const Call& call, std::string_view project) {
  const Source source = TRY(source_in(call.query));
  const accounting::Period period = TRY(period_in(call.query));
  const db::PageRequest page = TRY(call.page());
  const auto rows = TRY(call.services.usage.read([&](db::Connection& db) {
    return sort_and_page(report_not_found(db, project, source, period), "requests", page);
  }));
  return page_json("rows", rows, [](const UsageRow& row) {
    return json::object{{"key", row.key}, {"requests", row.counts.requests}};
  });
}

// At the origin or at an edge.
Result<std::set<std::string>> downloaded_paths(const Call& call, const ProjectName& project) {
  const accounting::Period period = TRY(period_in(call.query));
  std::set<std::string> paths;
  for (const Source source : {Source::origin, Source::edge}) {
    const auto rows = TRY(read_usage(call, {project.str(), accounting::Grouping::file, source, period}));
    for (const UsageRow& row : rows) {
      if (row.counts.downloads > 0) paths.insert(row.key);
    }
  }
  return paths;
}

}  // namespace

Result<json::value> get_usage(const Call& call) {
  const catalog::Project project = TRY(project_of(call));
  const db::PageRequest page = TRY(call.page());
  const auto price = TRY(price_in(call.query));
  const accounting::UsageQuery query = TRY(usage_query_in(call.query, project.name.str()));
  std::vector<UsageRow> rows = TRY(read_usage(call, query));
  UsageRow total;
  for (const UsageRow& row : rows) total.counts += row.counts;

  const auto sorted = TRY(sort_and_page(std::move(rows), call.query.get("sort").value_or("key"), page));
  json::value report =
      page_json("rows", sorted, [&](const UsageRow& row) { return usage_row_json(row, price); });
  report.as_object()["total"] = usage_row_json(total, price);
  return report;
}

Result<json::value> get_not_found(const Call& call) {
  return not_found_in(call, TRY(project_of(call)).name.str());
}

Result<json::value> get_stray_not_found(const Call& call) {
  return not_found_in(call, "");
}

Result<json::value> get_unused(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const auto release =
      TRY(catalog::require_release(db, project, call.query.get("version").value_or("@live")));
  const std::set<std::string> downloaded = TRY(downloaded_paths(call, project.name));
  const db::PageRequest page = TRY(call.page());

  auto files = catalog::list_files(db, release.id, {page.after});
  std::erase_if(files.items, [&](const catalog::StoredFile& file) {
    return !file.bundle_name || downloaded.contains(file.path.str());
  });
  if (files.items.size() > page.limit) {
    files.items.erase(files.items.begin() + static_cast<std::ptrdiff_t>(page.limit), files.items.end());
    files.next = files.items.back().path.str();
  }
  return page_json("rows", files, [](const catalog::StoredFile& file) {
    return json::object{{"key", file.path.str()}, {"size", file.size}};
  });
}

Result<json::value> get_last_requests(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const db::PageRequest page = TRY(call.page());
  const accounting::Seconds offset = TRY(period_in(call.query)).offset;
  const auto releases = TRY(catalog::list_releases(db, project.id, page));
  return call.services.usage.read([&](db::Connection& usage) -> Result<json::value> {
    return page_json("rows", releases, [&](const catalog::ReleaseInfo& release) {
      json::object row{{"key", release.version.str()}};
      for (const Source source : {Source::origin, Source::edge}) {
        const auto time = last_request(usage, project.name.str(), source, release.version.str());
        row[name_of(source)] = time ? to_json(accounting::format_time(*time, offset)) : json::value();
      }
      return row;
    });
  });
}

}  // namespace bundlehost::api
