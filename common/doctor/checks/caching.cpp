// Whether an update and a rollback reach players.

#include "common/base/text.hpp"
#include "common/builds/history_checks.hpp"
#include "common/builds/readers/reading.hpp"
#include "common/doctor/checks/checks.hpp"

namespace bundlehost::doctor {
namespace {

// A delay of this many seconds holds up no release.
constexpr std::uint64_t harmless_delay = 60;

// Whether the next release may put other bytes at the file's URL.
bool may_change(const Evidence& seen, const Visit& file) {
  return !seen.versioned && file.kind != Kind::index && !name_promises_content(file.path);
}

void expect_fresh(const Visit& file, Verdict& verdict) {
  const std::optional<std::uint64_t> lifetime = file.download.lifetime();
  const std::uint64_t age = parse_unsigned(file.download.header("Age")).value_or(0);
  if (!lifetime) {
    verdict.expect(false, file, "has no max-age or no-cache, so each cache decides how long to keep it");
  } else if (*lifetime > harmless_delay) {
    verdict.expect(false, file, fmt::format("may be cached for {} seconds", *lifetime));
  } else {
    verdict.expect(age <= harmless_delay, file,
                   fmt::format("had been in a cache for {} seconds, against its Cache-Control", age));
  }
}

}  // namespace

void check_cached_version(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (file.kind == Kind::version && may_change(seen, file)) expect_fresh(file, verdict);
  }
}

void check_cached_name(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (file.kind != Kind::version && may_change(seen, file)) expect_fresh(file, verdict);
  }
}

void check_stale_version(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    // A CDN may put a different script or token into each copy of a page.
    if (!file.uncached || file.uncached->status == 0 || is_page(file.path)) continue;
    const Reply& fresh = *file.uncached;
    if (fresh.status != 200) {
      verdict.expect(false, file, fmt::format("is answered {} when a query is added", fresh.status));
    } else if (fresh.is_whole() || fresh.body.size() > file.download.body.size()) {
      verdict.expect(fresh.body == file.download.body, file,
                     "has other content when a query is added, so a cache holds an old copy");
    }
  }
}

void check_version_text(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (extension_of(file.path) != "version" || !file.download.is_whole()) continue;
    const std::string_view text = file.download.body;
    if (text != builds::without_bom(text)) {
      verdict.expect(false, file, "starts with a byte order mark");
    } else {
      verdict.expect(
          !text.empty() && text == trim(text), file,
          text.empty() ? "is empty" : "has a space or line end around the version: " + quote(text));
    }
  }
}

void check_cached_404(const Evidence& seen, Verdict& verdict) {
  if (!seen.absent || seen.absent->status / 100 != 4) return;
  const std::uint64_t lifetime = seen.absent->lifetime().value_or(0);
  verdict.expect(
      lifetime <= harmless_delay,
      fmt::format("The {} for a missing file may be cached for {} seconds", seen.absent->status, lifetime));
}

void check_date_validator(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (!may_change(seen, file)) continue;
    verdict.expect(!file.download.has("Last-Modified"), file,
                   file.download.has("ETag") ? "has Last-Modified, which Unity prefers to its ETag"
                                             : "has Last-Modified and no ETag");
  }
}

void check_revalidation(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (!file.download.has("ETag")) {
      verdict.expect(false, file, "has no ETag");
    } else if (file.revalidation && file.revalidation->status != 0) {
      verdict.expect(file.revalidation->status == 304, file,
                     fmt::format("answers its own ETag with {}, not 304", file.revalidation->status));
    }
  }
}

}  // namespace bundlehost::doctor
