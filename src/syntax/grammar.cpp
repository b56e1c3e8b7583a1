#include "syntax/grammar.h"

#include <tree_sitter/api.h>

#include <string>

#include "base/text.h"
#include "syntax/parser_memory.h"

extern "C" const TSLanguage* tree_sitter_python();

namespace npulint {
namespace {

const TSLanguage* grammar() { return tree_sitter_python(); }

TSSymbol symbol_named(std::string_view type) {
  return ts_language_symbol_for_name(grammar(), type.data(), type.size(), true);
}

Vocabulary read_vocabulary() {
  Vocabulary all{.fields = {""}};
  for (std::uint32_t id = 0; id < ts_language_symbol_count(grammar()); ++id) {
    const bool is_named = ts_language_symbol_type(grammar(), id) == TSSymbolTypeRegular;
    all.symbols.push_back({ts_language_symbol_name(grammar(), id),
                           is_named ? plain<Syntax::Opaque> : leaf<Syntax::Token>});
  }
  for (const auto shapers :
       {expression_shapers(), statement_shapers(), definition_shapers(), string_shapers()}) {
    for (const Shaper& shaper : shapers) all.symbols[symbol_named(shaper.type)] = shaper;
  }
  for (std::uint32_t id = 1; id <= ts_language_field_count(grammar()); ++id)
    all.fields.emplace_back(ts_language_field_name_for_id(grammar(), id));
  return all;
}

// What makes the smallest program in which the line could stand.
std::pair<std::string_view, std::string_view> surroundings(std::string_view line, bool is_case) {
  const std::string_view word = first_word(line);
  const bool is_header = line.ends_with(':');
  const std::string_view block = is_header ? " 1\n" : "\n";
  if (is_case) return {"match a:\n ", block};
  if (line.starts_with('@')) return {"", "\nclass a:1\n"};
  if (word == "elif" || word == "else") return {"if a:1\n", block};
  if (word == "except" || word == "finally") return {"try:1\n", block};
  if (word == "try") return {"", is_header ? " 1\nfinally:1\n" : "\nfinally:1\n"};
  if (word == "match" && is_header) return {"", "\n case _:1\n"};
  return {"", block};
}

const char* read_text(void* payload, std::uint32_t offset, TSPoint /*point*/, std::uint32_t* size) {
  const std::string_view text = *static_cast<std::string*>(payload);
  const std::string_view rest = text.substr(std::min<std::size_t>(offset, text.size()));
  *size = rest.size();
  return rest.empty() ? "" : &rest.front();
}

// Recovering from a long run of garbage takes quadratic time. This is asked every hundred
// operations: a count, unlike a clock, gives the same answer each time.
bool is_hopeless(TSParseState* state) {
  constexpr int kPatience = 10;
  return state->has_error && ++*static_cast<int*>(state->payload) > kPatience;
}

std::uint32_t first_error_in(TSNode node) {
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  for (bool has_more = ts_tree_cursor_goto_first_child(&cursor); has_more;) {
    const TSNode child = ts_tree_cursor_current_node(&cursor);
    if (ts_node_has_error(child)) node = child;
    has_more = ts_node_has_error(child) ? ts_tree_cursor_goto_first_child(&cursor)
                                        : ts_tree_cursor_goto_next_sibling(&cursor);
  }
  ts_tree_cursor_delete(&cursor);
  return ts_node_start_byte(node);
}

// Copies the nodes that lie in the line, and leaves those of its surroundings.
class Copier {
 public:
  Copier(TSNode root, Span line, bool is_header)
      : cursor_(ts_tree_cursor_new(root)), line_(line), is_header_(is_header) {}
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;
  ~Copier() { ts_tree_cursor_delete(&cursor_); }

  std::vector<FormNode> run() && {
    visit_children(0, false);
    nodes_.shrink_to_fit();
    return std::move(nodes_);
  }

 private:
  void visit_children(int depth, bool needs_tokens) {
    if (!ts_tree_cursor_goto_first_child(&cursor_)) return;
    do {
      const TSNode node = ts_tree_cursor_current_node(&cursor_);
      if (ts_node_is_named(node) ? !ts_node_is_extra(node) : needs_tokens) visit(node, depth);
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    ts_tree_cursor_goto_parent(&cursor_);
  }

  void visit(TSNode node, int depth) {
    const Span span{ts_node_start_byte(node), ts_node_end_byte(node)};
    const TSSymbol symbol = ts_node_symbol(node);
    const Shaper& shaper = symbols_[symbol];
    const bool is_block = shaper.type == "block";
    if (span.end <= line_.begin) return;
    if (depth == 0 &&
        (span.begin < line_.begin || is_block || shaper.type == "decorated_definition"))
      return visit_children(0, false);

    const bool is_body = is_block && is_header_ && depth == 1;
    if (span.begin >= line_.end && !is_body) return;
    const std::size_t index = nodes_.size();
    nodes_.push_back(
        {.span = {span.begin - line_.begin, std::min(span.end, line_.end) - line_.begin},
         .symbol = symbol,
         .field = static_cast<std::uint8_t>(ts_tree_cursor_current_field_id(&cursor_))});
    if (is_body || depth > kDeepestTree) {
      nodes_.back().role = is_body ? FormNode::Role::Body : FormNode::Role::TooDeep;
      return;
    }
    visit_children(depth + 1, shaper.needs_tokens);
    nodes_[index].descendants = nodes_.size() - index - 1;
  }

  const std::vector<Shaper>& symbols_ = vocabulary().symbols;
  TSTreeCursor cursor_;
  Span line_;
  bool is_header_;
  std::vector<FormNode> nodes_;
};

}  // namespace

const Shaper& Vocabulary::operator[](std::string_view type) const {
  return symbols[symbol_named(type)];
}

const Vocabulary& vocabulary() {
  static const Vocabulary shared = read_vocabulary();
  return shared;
}

struct LineParser::State {
  ParserMemory memory;  // which the parser goes with
  TSParser* parser = ts_parser_new();
  std::string program;
};

LineParser::LineParser() : state_(std::make_unique<State>()) {
  ts_parser_set_language(state_->parser, grammar());
}

LineParser::~LineParser() = default;

Form LineParser::parse(std::string_view skeleton, bool is_case) {
  const auto [before, after] = surroundings(skeleton, is_case);
  const Span line{static_cast<std::uint32_t>(before.size()),
                  static_cast<std::uint32_t>(before.size() + skeleton.size())};
  state_->program.assign(before).append(skeleton).append(after);
  int times_asked = 0;
  TSTree* tree = ts_parser_parse_with_options(
      state_->parser, nullptr, {&state_->program, read_text, TSInputEncodingUTF8, nullptr},
      {&times_asked, is_hopeless});
  if (!tree) {
    ts_parser_reset(state_->parser);
    return {.failure = 0};
  }
  const TSNode root = ts_tree_root_node(tree);
  Form form;
  if (ts_node_has_error(root)) {
    form.failure = std::clamp(first_error_in(root), line.begin, line.end - 1) - line.begin;
  } else {
    form.nodes = Copier(root, line, skeleton.ends_with(':')).run();
  }
  ts_tree_delete(tree);
  return form;
}

}  // namespace npulint
