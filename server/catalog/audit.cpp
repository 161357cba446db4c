#include "server/catalog/audit.hpp"

namespace bundlehost::catalog {

void audit(db::Connection& db, const Deed& deed) {
  db.run(
      "INSERT INTO audit (actor, action, project, version, channel, detail)"
      " VALUES (?, ?, nullif(?, ''), nullif(?, ''), nullif(?, ''), nullif(?, ''))",
      deed.actor, deed.action, deed.project, deed.version, deed.channel, deed.detail);
}

Result<db::Page<AuditEntry>> audit_trail(db::Connection& db, std::string_view project,
                                         const db::PageRequest& page) {
  const std::int64_t before = TRY(page.after_number(INT64_MAX));
  const std::string sql = fmt::format(
      "SELECT id, actor, action, project, version, channel, detail, time FROM audit"
      " WHERE {} AND id < ? ORDER BY id DESC",
      project.empty() ? "? = ''" : "project = ?");
  return db::read_page(db.query(sql, project, before), page.limit, [](const db::Rows& row) {
    const auto text = [&](int column) { return row.get<std::string>(column); };
    return AuditEntry{{text(1), text(2), text(3), text(4), text(5), text(6)}, text(7)};
  });
}

}  // namespace bundlehost::catalog
