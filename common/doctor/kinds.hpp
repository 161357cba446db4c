#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What a file's name says about its part in a game.
namespace bundlehost::doctor {

enum class Kind : std::uint8_t {
  version,  // keeps its name and says what is current: a .version, a catalog, a root bundle, a page
  index,    // of one version, which is in its name
  player,   // the code or data of a WebGL player
  bundle,
  other,
};

std::string_view name_of(Kind kind);
Kind kind_of(std::string_view path);

// What follows the name's last dot, in lower case.
std::string extension_of(std::string_view path);
std::string_view without_extension(std::string_view path);
bool is_page(std::string_view path);

// A player's file by its extensions: "game.wasm.br" is {"wasm", "br"}, and "game.wasm" is {"wasm", ""}.
struct PlayerName {
  explicit PlayerName(std::string_view path);
  // The content coding that the name promises, if any.
  std::string_view coding() const;

  std::string content;
  std::string packing;  // br, gz or unityweb
};

}  // namespace bundlehost::doctor
