#include "syntax/forms.h"

#include <array>
#include <mutex>

#include "base/text.h"
#include "syntax/respelling.h"

namespace npulint {
namespace {

constexpr int kMostBrokenLines = 1000;

// The forms that the process has met, for all of its threads.
class KnownForms {
 public:
  std::shared_ptr<const Form> get(std::string_view skeleton, FunctionRef<Form()> parse) {
    Shelf& shelf = shelves_[(hash_of(skeleton) >> 16U) % shelves_.size()];
    {
      const std::scoped_lock lock(shelf.mutex);
      if (const auto* known = shelf.forms.find(skeleton)) return *known;
    }
    auto form = std::make_shared<const Form>(parse());
    if (skeleton.size() > kLongestKept) return form;
    const std::scoped_lock lock(shelf.mutex);
    shelf.size += skeleton.size();
    // An editor's server runs for days.
    if (shelf.size > kBytesOnShelf) shelf.clear();
    shelf.forms.insert({shelf.keys.keep_all(skeleton).data(), skeleton.size()}, form);
    return form;
  }

  void clear() {
    for (Shelf& shelf : shelves_) {
      const std::scoped_lock lock(shelf.mutex);
      shelf.clear();
    }
  }

 private:
  static constexpr std::size_t kLongestKept = 1000;
  static constexpr std::size_t kBytesOnShelf = 40'000;

  struct Shelf {
    std::mutex mutex;
    FlatMap<std::string_view, std::shared_ptr<const Form>> forms;
    Arena keys;
    std::size_t size = 0;

    void clear() {
      forms = {};
      keys = {};
      size = 0;
    }
  };

  std::array<Shelf, 64> shelves_;
};

KnownForms& known_forms() {
  // Never destroyed: that would only make the process slower to end.
  static KnownForms& known = *new KnownForms;
  return known;
}

Form parse_or_respell(LineParser& parser, std::string_view skeleton, bool is_case) {
  Form form = parser.parse(skeleton, is_case);
  if (!form.failure) return form;
  const auto parses = [&](std::string_view text) { return !parser.parse(text, false).failure; };
  Form other = parser.parse(respelled(skeleton, parses), is_case);
  if (other.failure) return form;
  return other;
}

}  // namespace

void forget_forms() { known_forms().clear(); }

std::optional<Forms> find_forms(Layout& layout) {
  KnownForms& known = known_forms();
  std::optional<LineParser> parser;
  std::vector<const LogicalLine*> headers;
  Forms forms;
  forms.reserve(layout.lines.size());
  int broken = 0;
  for (LogicalLine& line : layout.lines) {
    while (!headers.empty() && headers.back()->indent >= line.indent) headers.pop_back();
    const bool is_case =
        !headers.empty() && first_word(layout.skeleton_of(*headers.back())) == "match";
    if (line.opens_block) headers.push_back(&line);
    std::shared_ptr<const Form>& form = forms.emplace_back();
    if (line.has_error()) continue;

    const std::string_view skeleton = layout.skeleton_of(line);
    const auto parse = [&] {
      return parse_or_respell(parser ? *parser : parser.emplace(), skeleton, is_case);
    };
    form = is_case ? known.get(' ' + std::string(skeleton), parse) : known.get(skeleton, parse);
    if (const auto failure = form->failure) {
      line.error = {{layout.origins_of(line)[*failure].begin, line.span.end}, "syntax.invalid"};
      if (++broken > kMostBrokenLines) return std::nullopt;
    }
  }
  return forms;
}

}  // namespace npulint
