// The builtins that make or consume sequences.

#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/models.h"
#include "infer/value/join.h"

namespace npulint {
namespace {

constexpr std::int64_t kLongestRange = 128;
constexpr std::int64_t kLongestDefaultRange = 5;

Items argument_items(Machine& m, const Call& made) {
  return made[0].is(Kind::Unbound) ? Items() : items_of(m, made[0]);
}

// The result is as sure of its length as the arguments are of theirs.
Value tuple_like(Machine& m, const Items& items, const Call& made) {
  Value tuple = m.make.tuple(items);
  for (const Value& source : made.arguments.positional)
    tuple.set_likely(tuple.likely() || has_likely_length(source));
  return tuple;
}

Value list_like(Machine& m, const Items& items, const Call& made) {
  const Value list = make_list(m, {}, made.site);
  m.store(*list.object(), kItems, tuple_like(m, items, made));
  return list;
}

Value range(Machine& m, const Call& made) {
  const bool has_start = made.arguments.positional.size() > 1;
  const auto start = has_start ? made[0].integer() : 0;
  const auto stop = made[has_start ? 1 : 0].integer();
  const auto step = made[2].is(Kind::Unbound) ? 1 : made[2].integer();
  Items items;
  // A class that is checked on its own shows all that it has to without its default depth.
  const bool is_only_default = made.arguments.any_likely() && !m.started(Start::AtTopLevel);
  const std::int64_t longest = is_only_default ? kLongestDefaultRange : kLongestRange;
  if (!start || !stop || !step || *step == 0 || (*stop - *start) / *step > longest) {
    items.add_possible(Value::integer(Size()));
    Value some = m.make.tuple(items);
    some.lacking_cuda = made[has_start ? 1 : 0].lacking_cuda;
    return some;
  }
  for (std::int64_t at = *start; *step > 0 ? at < *stop : at > *stop; at += *step) {
    items.add(Value::integer(at));
  }
  return m.make.tuple(items);
}

Value enumerate(Machine& m, const Call& made) {
  const Items items = items_of(m, made[0]);
  const Value start = made.arguments.get(1, "start");
  Size index = start.is(Kind::Unbound) ? Size(0) : start.size();
  Items pairs{.open = items.open};
  for (const Value& item : items.certain) {
    pairs.certain.push_back(m.make.tuple({Value::integer(index).given(start), item}));
    index = index + 1;
  }
  for (const Value& item : items.possible)
    pairs.add_possible(m.make.tuple({Value::integer(Size()), item}));
  return tuple_like(m, pairs, made);
}

Value zip(Machine& m, const Call& made) {
  if (made.arguments.more_positional) return {};
  std::vector<Items> sources;
  std::size_t shared = made.arguments.positional.empty() ? 0 : SIZE_MAX;
  for (const Value& argument : made.arguments.positional) {
    shared = std::min(shared, sources.emplace_back(items_of(m, argument)).certain.size());
  }
  Items rows;
  for (std::size_t index = 0; index < shared; ++index) {
    Values row;
    for (const Items& source : sources) row.push_back(source.certain[index]);
    rows.add(m.make.tuple(row));
  }
  Values rest;
  for (const Items& source : sources) {
    const Values all = source.all();
    if (all.size() == shared) return tuple_like(m, rows, made);
    rest.push_back(join_all(m.make, std::span(all).subspan(shared)));
  }
  if (!sources.empty()) rows.add_possible(m.make.tuple(rest));
  return tuple_like(m, rows, made);
}

Value reversed(Machine& m, const Call& made) {
  Items items = items_of(m, made[0]);
  if (items.open) items.loosen();
  std::reverse(items.certain.begin(), items.certain.end());
  return tuple_like(m, items, made);
}

Value unordered(Machine& m, const Call& made) {
  Items items = items_of(m, made[made.api == "builtins.filter" ? 1 : 0]);
  items.loosen();
  return make_list(m, items, made.site);
}

Value map(Machine& m, const Call& made) {
  if (made.arguments.positional.size() != 2) return call_unknown(m, made);
  const Value results = make_list(m, {}, made.site);
  for_each_item(m, items_of(m, made[1]), [&](const Value& item) {
    const Value result = call(m, made[0], {.arguments = {{item}}, .site = made.site});
    Items items = contents(m, *results.object());
    items.add(result);
    set_contents(m, *results.object(), items);
  });
  return results;
}

// How far an iterator has got is not followed, so its next item is any of them.
Value next(Machine& m, const Call& made) {
  const Value any = join_all(m.make, items_of(m, made[0]).all());
  const Value item = any.is_constant() ? Value() : any;
  return made[1].is(Kind::Unbound) ? item : join(m.make, item, made[1]);
}

Value chain(Machine& m, const Call& made) {
  Items items;
  for (const Value& source : made.arguments.positional) items.extend(items_of(m, source));
  if (made.arguments.more_positional) items.add_possible({});
  return tuple_like(m, items, made);
}

Value repeat(Machine& m, const Call& made) {
  const auto count = made[1].integer();
  if (!count || *count < 0 || *count > kLongestRange) return m.make.tuple({{}, {made[0]}, true});
  return m.make.tuple(Values(*count, made[0]));
}

Value fold(Machine& m, const Call& made) {
  const bool adds = made.api == "builtins.sum";
  const Items items = items_of(m, made[0]);
  if (items.open) return derived_from(m, items.all(), true);
  Value total = made[1].is(Kind::Unbound) ? Value::integer(adds ? 0 : 1) : made[1];
  const Node node{.kind = Syntax::Call, .span = made.site.place.span};
  for (const Value& item : items.certain)
    total = apply_operator(m, Name(adds ? "+" : "*"), total, item, node);
  return total.given(tuple_like(m, {}, made));
}

Value quantify(Machine& m, const Call& made) {
  const bool settles = made.api == "builtins.any";
  const Items items = items_of(m, made[0]);
  Truth result{items.open ? Tri::Unknown : tri(!settles), has_likely_length(made[0])};
  for (const Value& item : items.certain) {
    const Truth truth = truth_of(m, item);
    if (truth.value == tri(settles)) return truth.to_value();
    result = {
        join(result.value, truth.value), result.likely || truth.likely, truth.lacking_cuda, {}, {},
        result.topics | truth.topics};
  }
  // One item that only CUDA would pass is enough to fail them all.
  for (const Value& item : settles ? Values() : items.possible) {
    if (item.lacking_cuda && truth_of(m, item).value == Tri::No) return item;
  }
  return result.to_value();
}

const Models kModels{
    {"builtins.range tqdm.trange", range},
    {"builtins.enumerate", enumerate},
    {"builtins.zip", zip},
    {"builtins.reversed", reversed},
    {"builtins.sorted builtins.filter", unordered},
    {"builtins.map", map},
    {"builtins.next", next},
    {"builtins.sum math.prod", fold},
    {"builtins.any builtins.all", quantify},
    {"builtins.len", [](Machine& m, const Call& made) { return length_of(m, made[0]); }},
    {"builtins.list",
     [](Machine& m, const Call& made) { return list_like(m, argument_items(m, made), made); }},
    {"builtins.tuple builtins.iter torch.Size",
     [](Machine& m, const Call& made) { return tuple_like(m, argument_items(m, made), made); }},
    {"tqdm.tqdm tqdm.auto.tqdm", returns_argument},
    {"itertools.chain", chain},
    {"itertools.repeat", repeat},
};

}  // namespace
}  // namespace npulint
