#include "server/delivery/headers.hpp"

#include <algorithm>
#include <array>

#include "common/codec/dcz.hpp"
#include "common/model/urls.hpp"
#include "server/delivery/etag.hpp"

namespace bundlehost::delivery {
namespace {

bool is_plain_in_pattern(char c) {
  static constexpr std::string_view special = "\"#()*+:<>?\\`{}";
  static constexpr auto plain = [] {
    std::array<bool, 256> table{};
    for (int code = '!'; code <= '~'; ++code)
      table[code] = special.find(static_cast<char>(code)) == special.npos;
    return table;
  }();
  return plain[static_cast<unsigned char>(c)];
}

// Appends text that a URL pattern, inside a quoted header value, matches literally.
void append_literal(std::string& out, std::string_view text) {
  for (std::size_t plain = 0; !text.empty(); text.remove_prefix(std::min(plain + 1, text.size()))) {
    plain = std::find_if_not(text.begin(), text.end(), is_plain_in_pattern) - text.begin();
    out += text.substr(0, plain);
    if (plain == text.size()) continue;
    if (std::string_view("()*+:").find(text[plain]) != std::string_view::npos) {
      out.append("\\\\").push_back(text[plain]);
    } else {
      out += encode_path(text.substr(plain, 1));  // as a browser would have sent it
    }
  }
}

// The request's path with a wildcard for each hash in the file name: the URLs of the file's successors.
void append_dictionary_header(std::string& out, std::string_view raw_path) {
  std::string_view name = file_name(raw_path);
  out += "Use-As-Dictionary: match=\"";
  append_literal(out, raw_path.substr(0, raw_path.size() - name.size()));
  while (const auto hash = find_hash(name)) {
    append_literal(out, name.substr(0, *hash));
    out += '*';
    name.remove_prefix(*hash + 32);
  }
  append_literal(out, name);
  out += "\"\r\n";
}

// A name that is only a hash cannot be told from any other bundle's by a pattern.
bool has_stable_stem(const ServedFile& file) {
  const std::string_view name = file_name(file.path);
  return find_hash(name) != 0 || (name.size() > 32 && name[32] != '.');
}

// An edge that keeps `no-cache` replies for a moment would hand a personal one to all, and would also take
// a personal 304 as word that its copy is fresh. X-Accel-Expires tells nginx not to, whatever it ignores.
std::string_view caching_lines(UrlPolicy policy, const Plan& plan) {
  if (policy.immutable) return "Cache-Control: public, max-age=31536000, immutable\r\n";
  if (!policy.personal) return "Cache-Control: no-cache\r\n";
  return plan.has_body() ? "Cache-Control: private, no-cache\r\nX-Accel-Expires: 0\r\n"
                         : "Cache-Control: private, no-cache\r\nX-Accel-Expires: @1\r\n";
}

}  // namespace

UrlPolicy policy_for(Address::Form form, const ServedFile& file) {
  const bool may_be_base = !file.hashed_path.empty() && file.own().blob.size <= max_dcz_base_size;
  if (form == Address::Form::hashed) return {true, may_be_base};
  if (form == Address::Form::version) return {true, false};
  return {file.hash_named, may_be_base && file.hash_named && has_stable_stem(file)};
}

std::string download_headers(const Plan& plan, const ServedFile& file, UrlPolicy policy,
                             std::string_view raw_path) {
  const Representation& sent = *plan.representation;
  std::string out;
  out.reserve(400);
  out.append("ETag: ")
      .append(ETag(sent.blob.sha256).text())
      .append("\r\n")
      .append(caching_lines(policy, plan));
  out += policy.deltas ? std::string_view("Vary: Accept-Encoding, Available-Dictionary\r\n")
                       : std::string_view("Vary: Accept-Encoding\r\n");
  if (!plan.has_body()) return out;

  out.append("Accept-Ranges: bytes\r\nContent-Type: ").append(file.media_type).append("\r\n");
  if (sent.coding != Coding::identity)
    out.append("Content-Encoding: ").append(name_of(sent.coding)).append("\r\n");
  if (plan.outcome == Plan::Outcome::range) {
    out += fmt::format("Content-Range: bytes {}-{}/{}\r\n", plan.bytes.offset,
                       plan.bytes.offset + plan.bytes.length - 1, sent.blob.size);
  } else if (policy.deltas) {
    append_dictionary_header(out, raw_path);
  }
  return out;
}

}  // namespace bundlehost::delivery
