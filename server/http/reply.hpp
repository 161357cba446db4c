#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "common/base/file.hpp"
#include "server/http/receipt.hpp"

namespace bundlehost::http {

using Clock = std::chrono::steady_clock;

// Bytes to send, in memory or in a file. Used by one I/O thread at a time.
struct Content {
  std::string bytes;
  std::optional<File> file;

  // The file's first `warm_bytes` were lately seen in the page cache, and are trusted until `warm_until`.
  std::uint64_t warm_bytes = 0;
  Clock::time_point warm_until;
};

struct Body {
  std::shared_ptr<Content> content;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

struct Reply {
  int status = 200;
  std::string headers;  // whole lines; the connection adds Date, Content-Length and Connection
  Body body;            // a reply to HEAD reports its length and sends none of it
  Receipt* receipt = nullptr;
};

// A reply that no cache may keep.
Reply text_reply(int status, std::string_view media_type, std::string text);

// An RFC 9457 problem document.
Reply problem(int status, std::string_view detail);
// The one place where errors become statuses. A fault of the server's is also logged.
Reply problem(const Error& error);
// A 503 with a Retry-After that scripts on other origins may read.
Reply try_again_later(std::string_view detail);

std::string_view reason_of(int status);

}  // namespace bundlehost::http
