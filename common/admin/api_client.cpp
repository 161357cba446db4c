#include "common/admin/api_client.hpp"

#include <algorithm>

#include <curl/curl.h>

#include "common/base/text.hpp"
#include "common/model/limits.hpp"
#include "common/model/urls.hpp"

namespace bundlehost::admin {
namespace {

// The body of a success goes to the sink, if there is one. Any other is kept.
struct Receiver {
  static std::size_t write(char* bytes, std::size_t, std::size_t count, void* self) {
    auto& receiver = *static_cast<Receiver*>(self);
    if (!receiver.streams())
      return receiver.text.append(bytes, count).size() <= limits::description_size ? count : 0;
    receiver.sunk = receiver.sink({bytes, count});
    return receiver.sunk ? count : 0;
  }

  long status() const {
    long code = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &code);
    return code;
  }
  bool streams() const { return sink && status() == 200; }

  CURL* handle;
  const ByteSink& sink;
  Result<> sunk;
  std::string text;
};

struct FileSource {
  static std::size_t read(char* buffer, std::size_t, std::size_t capacity, void* self) {
    auto& source = *static_cast<FileSource*>(self);
    const std::size_t wanted = std::min(capacity, source.size - source.offset);
    const Result<std::size_t> count = source.file.read_at(source.offset, {buffer, wanted});
    if (count != wanted) {
      source.failure = count ? Error{Code::io, "the file shrank during the upload"} : count.error();
      return CURL_READFUNC_ABORT;
    }
    source.offset += wanted;
    source.sent(wanted);
    return wanted;
  }

  // libcurl starts again when a kept-alive connection turns out to be closed.
  static int seek(void* self, curl_off_t offset, int) {
    static_cast<FileSource*>(self)->offset = offset;
    return CURL_SEEKFUNC_OK;
  }

  const File& file;
  std::uint64_t size;
  const SentBytes& sent;
  std::uint64_t offset = 0;
  std::optional<Error> failure;
};

Result<json::value> interpret(const std::string& server, long status, const std::string& reply) {
  if (status == 204) return json::value();
  Result<json::value> document = parse_json(reply);
  if (document && status / 100 == 2) return document;
  if (status == 401) {
    return fail(
        Code::unauthorized,
        "{} refused the token; set BUNDLEHOST_TOKEN to one that is in force, or give its --data folder",
        server);
  }
  const Result<std::string> detail =
      document ? field<std::string>(*document, "detail") : Failure(document.error());
  if (!detail)
    return fail(Code::unavailable, "{} answered {} with no bundlehost reply; is --server right?", server,
                status);
  if (status == 405)
    return fail(Code::invalid, "{} accepts no changes; --server must name the admin listener", server);
  return fail(status == 404   ? Code::not_found
              : status >= 500 ? Code::unavailable
                              : Code::invalid,
              "{}", *detail);
}

}  // namespace

ApiClient::ApiClient(std::string server, std::string token)
    : server_(std::move(server)), token_(std::move(token)) {
  while (server_.ends_with('/')) server_.pop_back();
  curl_global_init(CURL_GLOBAL_DEFAULT);
}

Result<json::value> ApiClient::get(const std::string& target) {
  return perform(target, "", [](CURL* handle) { curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, ""); });
}

Result<json::value> ApiClient::send(const std::string& method, const std::string& target,
                                    const json::value& body) {
  const std::string text = json::serialize(body);
  return perform(target, "application/json", [&](CURL* handle) {
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method.c_str());
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, text.c_str());
    curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(text.size()));
  });
}

Result<json::value> ApiClient::put_file(const std::string& target, const File& file, std::uint64_t size,
                                        const SentBytes& sent) {
  FileSource source{file, size, sent};
  Result<json::value> reply = perform(target, "application/octet-stream", [&](CURL* handle) {
    curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(handle, CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(size));
    curl_easy_setopt(handle, CURLOPT_READFUNCTION, &FileSource::read);
    curl_easy_setopt(handle, CURLOPT_READDATA, &source);
    curl_easy_setopt(handle, CURLOPT_SEEKFUNCTION, &FileSource::seek);
    curl_easy_setopt(handle, CURLOPT_SEEKDATA, &source);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, 300L);
  });
  if (!reply) return Failure(source.failure.value_or(reply.error()));
  return reply;
}

Result<> ApiClient::download(const std::string& target, const ByteSink& sink) {
  TRY(perform(
      target, "", [](CURL*) {}, sink));
  return {};
}

Result<std::string> ApiClient::get_text(const std::string& target) {
  std::string text;
  TRY(download(target, [&](std::string_view piece) -> Result<> {
    text += piece;
    return {};
  }));
  return text;
}

Result<json::value> ApiClient::get_joined(const std::string& target, std::string_view key) {
  const std::string first_page = target + (target.find('?') == std::string::npos ? "?" : "&") + "limit=10000";
  json::value whole = TRY(get(first_page));
  while (const auto next = TRY(field<std::optional<std::string>>(whole, "next"))) {
    json::value page = TRY(get(first_page + "&after=" + encode_path(*next)));
    for (json::value& item : page.at(key).as_array()) whole.at(key).as_array().push_back(std::move(item));
    whole.at("next") = page.at("next");
  }
  return whole;
}

Result<json::array> ApiClient::get_all(const std::string& target, std::string_view key) {
  json::value whole = TRY(get_joined(target, key));
  return std::move(whole.at(key).as_array());
}

Result<json::value> ApiClient::perform(const std::string& target, const std::string& content_type,
                                       const Configure& configure, const ByteSink& sink) {
  if (std::ranges::any_of(token_, is_control))
    return fail(Code::invalid, "the token holds a control character");
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, &curl_slist_free_all);
  const auto add_header = [&](const std::string& line) {
    headers.reset(curl_slist_append(headers.release(), line.c_str()));
  };
  add_header("Expect:");  // saves a round trip for each file
  if (!token_.empty()) add_header("Authorization: Bearer " + token_);
  if (!content_type.empty()) add_header("Content-Type: " + content_type);

  Handle handle = take_handle();
  Receiver receiver{handle.get(), sink};
  curl_easy_setopt(handle.get(), CURLOPT_URL, (server_ + "/api/v1" + target).c_str());
  curl_easy_setopt(handle.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(handle.get(), CURLOPT_WRITEDATA, &receiver);
  configure(handle.get());
  if (const CURLcode code = curl_easy_perform(handle.get()); code != CURLE_OK) {
    TRY(receiver.sunk);
    return fail(Code::unavailable, "cannot reach {}: {}; is `bundlehost serve` running there?", server_,
                curl_easy_strerror(code));
  }
  Result<json::value> reply =
      receiver.streams() ? json::value() : interpret(server_, receiver.status(), receiver.text);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(handle));
  return reply;
}

ApiClient::Handle ApiClient::take_handle() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) idle_.emplace_back(curl_easy_init(), &curl_easy_cleanup);
  Handle handle = std::move(idle_.back());
  idle_.pop_back();
  curl_easy_reset(handle.get());  // keeps its connection
  curl_easy_setopt(handle.get(), CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(handle.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle.get(), CURLOPT_CONNECTTIMEOUT, 15L);
  curl_easy_setopt(handle.get(), CURLOPT_TCP_KEEPALIVE, 1L);  // a commit may compress for a long time
  curl_easy_setopt(handle.get(), CURLOPT_WRITEFUNCTION, &Receiver::write);
  // A proxy named in the environment could not reach our loopback, and must not see its token.
  if (server_.starts_with("http://127.0.0.1:")) curl_easy_setopt(handle.get(), CURLOPT_PROXY, "");
  return handle;
}

}  // namespace bundlehost::admin
