#include "common/doctor/session.hpp"

#include <algorithm>
#include <array>

#include <curl/curl.h>

#include "common/base/text.hpp"

namespace bundlehost::doctor {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int most_redirects = 3;
constexpr std::size_t most_unanswered = 3;
constexpr std::size_t most_header_bytes = 64 * kib;

// Takes in a reply, and ends the transfer at a limit.
struct Receiver {
  static std::size_t on_header(char* data, std::size_t /*one*/, std::size_t size, Receiver* self) {
    std::string_view line(data, size);
    if (line.starts_with("HTTP/")) {
      self->reply.headers.clear();  // those of an interim reply
    } else if (line.find(':') != std::string_view::npos) {
      std::string& value = self->reply.headers[lower_ascii(take_until(line, ':'))];
      value.append(value.empty() ? "" : ", ").append(trim(line));
    }
    return (self->header_bytes += size) > most_header_bytes ? CURL_WRITEFUNC_ERROR : size;
  }

  static std::size_t on_body(char* data, std::size_t /*one*/, std::size_t size, Receiver* self) {
    Reply& reply = self->reply;
    const std::size_t room = self->limit - reply.body.size();
    reply.body.append(data, std::min(size, room));
    reply.cut = size > room || Clock::now() > self->enough_at;
    return reply.cut ? CURL_WRITEFUNC_ERROR : size;
  }

  // An encoded body can go on without ever decoding to a byte.
  static int on_progress(Receiver* self, curl_off_t, curl_off_t received, curl_off_t, curl_off_t) {
    self->reply.cut |= static_cast<std::uint64_t>(received) > self->limit;
    return self->reply.cut ? 1 : 0;
  }

  std::uint64_t limit;
  Clock::time_point enough_at;  // a body that is still arriving then is slow, not broken
  std::size_t header_bytes = 0;
  Reply reply;
};

CURL* new_handle() {
  [[maybe_unused]] static const CURLcode once = curl_global_init(CURL_GLOBAL_DEFAULT);
  return curl_easy_init();
}

void set_request(CURL* curl, const Ask& ask, const Options& options) {
  curl_easy_setopt(curl, CURLOPT_URL, ask.url.text().c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, ask.method.c_str());
  curl_easy_setopt(curl, CURLOPT_NOBODY, ask.method == "HEAD" ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "bundlehost-doctor");
  curl_easy_setopt(curl, CURLOPT_REFERER, (options.origin + "/").c_str());
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING,
                   ask.url.is_secure() ? "gzip, deflate, br" : "gzip, deflate");
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(options.budget.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  if (ask.url.is_loopback()) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  if (!options.ca_file.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, options.ca_file.c_str());
}

void set_receiver(CURL* curl, Receiver& receiver) {
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, &Receiver::on_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &receiver);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &Receiver::on_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, &Receiver::on_progress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &receiver);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

}  // namespace

Session::Session(const Options& options)
    : options_(options),
      curl_(new_handle(), curl_easy_cleanup),
      deadline_(Clock::now() + 10 * options.budget.timeout) {}

std::optional<Reply> Session::send(Ask ask) {
  std::string redirect;
  for (int hops = 0; may_send(); ++hops) {
    Reply reply = exchange(ask);
    reply.redirect = redirect;
    if (reply.status / 100 != 3 || !reply.has("Location")) return reply;

    const Result<Url> next = ask.url.resolve(reply.header("Location"));
    reply.redirect = redirect = next ? next->text() : reply.header("Location");
    const bool is_preflight = ask.method == "OPTIONS";  // which no browser follows
    if (!next || next->origin() != options_.url.origin() || hops == most_redirects || is_preflight)
      return reply;
    ask.url = *next;
  }
  return std::nullopt;
}

bool Session::may_send() {
  const std::size_t unanswered = traffic_.unanswered.size();
  if (unanswered >= most_unanswered || (unanswered > 0 && unanswered == traffic_.requests)) return false;
  traffic_.spent = traffic_.requests >= options_.budget.requests || traffic_.bytes >= options_.budget.bytes ||
                   Clock::now() > deadline_;
  return !traffic_.spent;
}

Reply Session::exchange(const Ask& ask) {
  CURL* curl = curl_.get();
  curl_slist* headers = curl_slist_append(nullptr, ("Origin: " + options_.origin).c_str());
  for (const std::string& header : ask.headers) headers = curl_slist_append(headers, header.c_str());
  std::array<char, CURL_ERROR_SIZE> message{};
  Receiver receiver{std::min(ask.limit, options_.budget.bytes - traffic_.bytes),
                    Clock::now() + options_.budget.timeout / 2};
  set_request(curl, ask, options_);
  set_receiver(curl, receiver);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, message.data());

  const CURLcode code = curl_easy_perform(curl);
  Reply& reply = receiver.reply;
  curl_off_t received = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  curl_easy_getinfo(curl, CURLINFO_SIZE_DOWNLOAD_T, &received);
  curl_easy_reset(curl);  // keeps the connection
  curl_slist_free_all(headers);

  if (code != CURLE_OK && !reply.cut)
    reply.failure = message[0] != 0 ? message.data() : curl_easy_strerror(code);
  ++traffic_.requests;
  traffic_.bytes += received;
  // libcurl does not count the piece at which we stopped.
  if (reply.cut) traffic_.bytes += std::min<std::size_t>(reply.body.size(), CURL_MAX_WRITE_SIZE);
  if (reply.status == 0) {
    traffic_.unanswered.push_back(fmt::format("{} {}: {}", ask.method, quote(ask.url.text()), reply.failure));
  }
  return std::move(reply);
}

}  // namespace bundlehost::doctor
