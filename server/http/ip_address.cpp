#include "server/http/ip_address.hpp"

#include <algorithm>
#include <cstring>

#include <arpa/inet.h>
#include <sys/socket.h>

#include "common/base/text.hpp"

namespace bundlehost::http {
namespace {

constexpr std::size_t v4_offset = 12;
constexpr IpAddress v4_zero{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}};

bool is_written_as_v4(std::string_view address) {
  return address.find(':') == std::string_view::npos;
}

IpAddress masked(IpAddress address, unsigned prefix_bits) {
  for (std::uint8_t& byte : address.bytes) {
    const unsigned kept = std::min(prefix_bits, 8U);
    byte &= static_cast<std::uint8_t>(0xff00U >> kept);
    prefix_bits -= kept;
  }
  return address;
}

}  // namespace

Result<IpAddress> IpAddress::parse(std::string_view text) {
  const bool v4 = is_written_as_v4(text);
  IpAddress address = v4_zero;
  if (text.find('\0') != std::string_view::npos ||
      ::inet_pton(v4 ? AF_INET : AF_INET6, std::string(text).c_str(), &address.bytes[v4 ? v4_offset : 0]) !=
          1) {
    return fail(Code::invalid, "{} is not an IP address, such as 192.0.2.1 or 2001:db8::1", quote(text));
  }
  return address;
}

IpAddress IpAddress::of(const sockaddr_storage& address) {
  IpAddress found = v4_zero;
  if (address.ss_family == AF_INET) {
    std::memcpy(&found.bytes[v4_offset], &reinterpret_cast<const sockaddr_in&>(address).sin_addr, 4);
  } else {
    std::memcpy(found.bytes.data(), &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, 16);
  }
  return found;
}

bool IpAddress::is_v4() const {
  return std::equal(bytes.begin(), bytes.begin() + v4_offset, v4_zero.bytes.begin());
}

std::string IpAddress::str() const {
  const bool v4 = is_v4();
  char text[INET6_ADDRSTRLEN];
  return ::inet_ntop(v4 ? AF_INET : AF_INET6, &bytes[v4 ? v4_offset : 0], text, sizeof text);
}

Network::Network(const IpAddress& address, unsigned prefix_bits)
    : first_(masked(address, prefix_bits)), prefix_bits_(prefix_bits) {}

Result<Network> Network::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string_view written = text.substr(0, slash);
  const Result<IpAddress> address = IpAddress::parse(written);
  const unsigned width = is_written_as_v4(written) ? 32 : 128;
  const auto bits = slash == std::string_view::npos ? width : parse_unsigned(text.substr(slash + 1));
  if (!address || !bits || *bits > width) {
    return fail(Code::invalid, "{} is not an IP address or a range, such as 10.0.0.0/8 or 2001:db8::/32",
                quote(text));
  }
  return Network(*address, 128 - width + static_cast<unsigned>(*bits));
}

bool Network::contains(const IpAddress& address) const {
  return masked(address, prefix_bits_) == first_;
}

}  // namespace bundlehost::http
