// Whether a page on another origin may read the replies.

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/doctor/checks/checks.hpp"

namespace bundlehost::doctor {
namespace {

constexpr std::string_view allow_origin = "Access-Control-Allow-Origin";

bool is_cross_origin(const Evidence& seen) {
  return seen.origin != seen.base.origin();
}

// A page is visited, not fetched.
bool needs_cors(const Evidence& seen, const Visit& file) {
  return is_cross_origin(seen) && !is_page(file.path);
}

bool admits(const Evidence& seen, const Reply& reply) {
  const std::string allowed = reply.header(allow_origin);
  return allowed == "*" || allowed == seen.origin;
}

std::string describe_refusal(const Evidence& seen, const Reply& reply) {
  const std::string allowed = reply.header(allow_origin);
  if (allowed.empty()) return fmt::format("has no {}", allow_origin);
  if (allowed.find(',') != std::string::npos) {
    return fmt::format("has {} {}, but browsers take only one value", allow_origin, quote(allowed));
  }
  return fmt::format("allows the origin {}, not {}", quote(allowed), quote(seen.origin));
}

bool covers(const Reply& reply, std::string_view list, std::string_view name) {
  return reply.lists(list, name) || reply.lists(list, "*");
}

}  // namespace

void check_cors(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (!needs_cors(seen, file)) continue;
    verdict.expect(admits(seen, file.download), file, describe_refusal(seen, file.download));
    if (admits(seen, file.download) && file.head && file.head->status == 200) {
      verdict.expect(admits(seen, *file.head), file,
                     describe_refusal(seen, *file.head) + " in answer to HEAD");
    }
  }
}

void check_cors_on_errors(const Evidence& seen, Verdict& verdict) {
  if (!is_cross_origin(seen) || !seen.absent || seen.absent->status < 400) return;
  verdict.expect(admits(seen, *seen.absent), fmt::format("The {} for a missing file {}", seen.absent->status,
                                                         describe_refusal(seen, *seen.absent)));
}

void check_cors_preflight(const Evidence& seen, Verdict& verdict) {
  if (!is_cross_origin(seen) || !seen.preflight || seen.preflight->status == 0) return;
  const Reply& reply = *seen.preflight;
  if (reply.status / 100 != 2)
    return verdict.expect(false, fmt::format("OPTIONS is answered {}", reply.status));
  verdict.expect(admits(seen, reply), "The answer to OPTIONS " + describe_refusal(seen, reply));
  for (const std::string_view name : {"If-None-Match", "Range"}) {
    verdict.expect(covers(reply, "Access-Control-Allow-Headers", name),
                   fmt::format("The answer to OPTIONS does not allow the header {}", name));
  }
}

void check_cors_vary(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (!needs_cors(seen, file) || !admits(seen, file.download)) continue;
    verdict.expect(file.download.header(allow_origin) == "*" || covers(file.download, "Vary", "Origin"), file,
                   "allows the asking origin by name, without Vary: Origin");
  }
}

void check_exposed_headers(const Evidence& seen, Verdict& verdict) {
  for (const Visit& file : seen.files) {
    if (!needs_cors(seen, file)) continue;
    std::vector<std::string_view> hidden;
    const auto look_for = [&](const Reply& reply, std::string_view name) {
      if (reply.has(name) && !covers(reply, "Access-Control-Expose-Headers", name)) hidden.push_back(name);
    };
    for (const std::string_view name : {"Content-Length", "Content-Encoding", "ETag"})
      look_for(file.download, name);
    if (file.resumed) look_for(*file.resumed, "Content-Range");
    verdict.expect(hidden.empty(), file, fmt::format("does not expose {}", fmt::join(hidden, ", ")));
  }
}

}  // namespace bundlehost::doctor
