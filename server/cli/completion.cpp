#include <iostream>
#include <map>

#include "server/cli/command.hpp"
#include "server/cli/completion_suggest.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

// The scripts know no command: at each Tab they call `completion SHELL --suggest`, so they never go stale.
class Completion final : public Command {
 public:
  explicit Completion(CLI::App& app) : Command(app), program_(*app.get_parent()) {
    app.add_option("SHELL", shell_, "Whose script to print")
        ->required()
        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
    app.add_flag("--suggest", suggest_)->group("");
  }

  Result<> run() override {
    suggest_ ? print_suggestions() : print_script();
    return {};
  }

 private:
  void print_script() const {
    const std::map<std::string_view, std::string_view> scripts{
#include "completion_scripts.inc"
    };
    const std::string_view script = scripts.at("bundlehost." + shell_);
    as_json ? print_json({{"shell", shell_}, {"script", script}}) : fmt::print("{}", script);
  }

  // Reads the typed words, one a line. Prints `words`, `files` or `folders`, then a line for each word, with
  // its description after a tab. Users keep copies of the scripts, so this must not change.
  void print_suggestions() const {
    std::vector<std::string> typed;
    for (std::string word; std::getline(std::cin, word);) typed.push_back(word);
    const Suggestions suggestions = suggest(program_, typed);
    constexpr const char* kinds[] = {"words", "files", "folders"};
    fmt::print("{}\n", kinds[static_cast<int>(suggestions.kind)]);
    for (const auto& word : suggestions.words) fmt::print("{}\t{}\n", word.text, word.description);
  }

  CLI::App& program_;
  std::string shell_;
  bool suggest_ = false;
};

}  // namespace

std::unique_ptr<Command> define_completion(CLI::App& app) {
  return std::make_unique<Completion>(app);
}

}  // namespace bundlehost::cli
