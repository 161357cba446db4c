#include "server/cli/completion_suggest.hpp"

#include "common/base/text.hpp"

namespace bundlehost::cli {
namespace {

// CLI11 keeps a group of options as a subcommand without a name, and gives it a --help of its own.
std::vector<CLI::Option*> options_of(CLI::App& command) {
  std::vector<CLI::Option*> options = command.get_options();
  for (CLI::App* group : command.get_subcommands({})) {
    if (!group->get_name().empty()) continue;
    for (CLI::Option* option : options_of(*group)) {
      if (option != group->get_help_ptr()) options.push_back(option);
    }
  }
  return options;
}

// Where in the definitions the finished words of a command line lead.
class LinePosition {
 public:
  explicit LinePosition(CLI::App& program) : command_(&program) {}

  CLI::App& command() const { return *command_; }
  CLI::Option* awaiting_value() const { return awaiting_value_; }
  bool is_flag(const std::string& word) const { return !flags_ended_ && word.starts_with('-'); }

  void pass(const std::string& word) {
    if (awaiting_value_ != nullptr) {
      awaiting_value_ = nullptr;
    } else if (word == "--") {
      flags_ended_ = true;
    } else if (is_flag(word)) {
      awaiting_value_ = flag_with_value(word);
    } else if (CLI::App* named = subcommand(word)) {
      *this = LinePosition(*named);
    } else {
      ++arguments_;
    }
  }

  CLI::Option* flag_with_value(const std::string& name) const {
    for (CLI::Option* option : options_of(*command_)) {
      if (option->check_name(name) && option->get_items_expected_min() > 0) return option;
    }
    return nullptr;
  }

  CLI::Option* next_argument() const {
    int taken = 0;
    for (CLI::Option* option : options_of(*command_)) {
      if (!option->get_positional()) continue;
      taken += option->get_items_expected_max();
      if (arguments_ < taken) return option;
    }
    return nullptr;
  }

 private:
  CLI::App* subcommand(const std::string& name) const {
    for (CLI::App* child : command_->get_subcommands({})) {
      if (!name.empty() && child->check_name(name)) return child;
    }
    return nullptr;
  }

  CLI::App* command_;
  CLI::Option* awaiting_value_ = nullptr;
  int arguments_ = 0;
  bool flags_ended_ = false;
};

// What has no group is hidden from the help, and so from completion.
Suggestions suggest_flags(CLI::App& command) {
  Suggestions flags;
  for (CLI::Option* option : options_of(command)) {
    if (option->get_group().empty()) continue;
    for (const std::string& name : option->get_lnames()) {
      flags.words.push_back({"--" + name, option->get_description()});
    }
  }
  return flags;
}

Suggestions suggest_subcommands(CLI::App& command) {
  Suggestions commands;
  for (CLI::App* child : command.get_subcommands({})) {
    if (child->get_name().empty() || child->get_group().empty()) continue;
    commands.words.push_back({child->get_name(), child->get_description()});
  }
  return commands;
}

// CLI11 has no other way to ask.
bool has_validator(CLI::Option& option) {
  try {
    return option.get_validator(0) != nullptr;
  } catch (const CLI::OptionNotFound&) {
    return false;
  }
}

// A validator tells its set only through the type that the help shows, as in `TEXT:{fast,best}`.
Suggestions suggest_values(CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (const auto brace = type.find('{'); brace != std::string::npos) {
    Suggestions members;
    std::string_view set = std::string_view(type).substr(brace + 1, type.find('}') - brace - 1);
    while (!set.empty()) members.words.push_back({std::string(take_until(set, ',')), ""});
    return members;
  }
  const std::string name = option.get_positional() ? option.get_name() : type;
  if (name.ends_with("DIR")) return {Suggestions::Kind::folders};
  if (name.ends_with("FILE") || (name == "TEXT" && !has_validator(option))) return {Suggestions::Kind::files};
  return {};
}

}  // namespace

Suggestions suggest(CLI::App& program, std::span<const std::string> typed) {
  if (typed.empty()) return suggest_subcommands(program);
  LinePosition position(program);
  for (const std::string& word : typed.first(typed.size() - 1)) position.pass(word);

  if (CLI::Option* flag = position.awaiting_value()) return suggest_values(*flag);
  if (const std::string& word = typed.back(); position.is_flag(word)) {
    const auto equals = word.find('=');
    if (equals == std::string::npos) return suggest_flags(position.command());
    CLI::Option* flag = position.flag_with_value(word.substr(0, equals));
    return flag != nullptr ? suggest_values(*flag) : Suggestions();
  }
  if (CLI::Option* argument = position.next_argument()) return suggest_values(*argument);
  Suggestions commands = suggest_subcommands(position.command());
  return commands.words.empty() ? suggest_flags(position.command()) : commands;
}

}  // namespace bundlehost::cli
