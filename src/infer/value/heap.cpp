#include "infer/value/heap.h"

#include <algorithm>

#include "base/scoped.h"

namespace npulint {

Snapshot::Snapshot(Heap& heap) : heap_(heap), time_(++heap.clock_) {
  heap.snapshots_.push_back(this);
}

Snapshot::~Snapshot() {
  heap_.saved_ -= saved_.size();
  std::vector<Snapshot*>& all = heap_.snapshots_;
  all.erase(std::find(all.rbegin(), all.rend(), this).base() - 1);
}

Object& Heap::make(Sort sort, const Site& site) {
  const bool is_lasting = is_outside_time() || below_level_ == 0;
  Object& object =
      *objects_.emplace_back(new ((is_lasting ? lasting_ : arena_).room_for<Object>(1)) Object);
  object.sort = sort;
  object.is_lasting = is_lasting;
  object.site = site;
  object.born = clock_;
  object.serial = objects_.size();
  if (sort == Sort::Instance || sort == Sort::Library) object.identity = symbols_.fresh();
  return object;
}

// A snapshot has room for up to four times what it holds.
std::size_t Heap::bytes() const {
  return arena_.bytes() + lasting_.bytes() + (4 * saved_ * sizeof(Snapshot::Saved));
}

void Heap::write(Object& object, Name name, const Value& value) {
  const Cell* cell = object.cells.find(name);
  const std::size_t index = cell ? cell - object.cells.cells_ : object.cells.size_;
  if (!cell) {
    object.cells.add({name, object.born, Value::unbound()}, arena_of(object));
    if (object.is(Sort::Class))
      object.info->member_names = mix(object.info->member_names, name.hash());
  }
  set(object, index, value);
}

void Heap::set(Object& object, std::size_t index, const Value& value) {
  Cell& cell = object.cells.cells_[index];
  for (auto newest = snapshots_.rbegin(); newest != snapshots_.rend(); ++newest) {
    if ((*newest)->time_ <= cell.written) break;
    (*newest)->saved_.push_back({&object, index, cell.value});
    ++saved_;
  }
  ++writes_;
  cell.value = value;
  cell.written = clock_;
  if (is_outside_time())
    timeless_writes_->emplace_back(&object, index);
  else if (object.is_lasting)
    expose(value);
}

void Heap::expose(const Value& value) {
  const bool may_be_freed = value.object() ? !value.object()->is_lasting : value.lies_in_arena();
  if (may_be_freed && below_level_ > 0 && !is_outside_time()) is_exposed_ = true;
}

void Heap::restore(const Snapshot& snapshot) {
  for (std::size_t count = snapshot.saved_.size(); count > 0; --count) {
    const Snapshot::Saved saved = snapshot.saved_[count - 1];
    set(*saved.object, saved.index, saved.value);
  }
}

void Heap::merge(const Snapshot& snapshot, Combine combine) {
  for (std::size_t count = snapshot.saved_.size(); count > 0; --count) {
    const Snapshot::Saved saved = snapshot.saved_[count - 1];
    set(*saved.object, saved.index, combine(saved.object->cells[saved.index].value, saved.value));
  }
}

Heap::Level Heap::level() {
  below_level_ = objects_.size();
  return {arena_.level(), objects_.size(), timeless_loads_, exposed_loads_, is_exposed_};
}

void Heap::rewind(const Level& level) {
  std::size_t kept = level.objects;
  for (Object* object : std::span(objects_).subspan(level.objects)) {
    if (!object->is_lasting) continue;
    objects_[kept] = object;
    object->serial = ++kept;
  }
  objects_.resize(kept);
  arena_.rewind(level.arena);
  is_exposed_ = level.is_exposed;
  below_level_ = level.objects;
}

void Heap::outside_time(FunctionRef<void()> load) {
  ++timeless_loads_;
  if (is_exposed_) ++exposed_loads_;
  std::vector<std::pair<Object*, std::size_t>> writes;
  const std::size_t first_new = objects_.size();
  {
    const Scoped unwatched(snapshots_, {});
    const Scoped logged(timeless_writes_, &writes);
    load();
  }
  for (std::size_t index = first_new; index < objects_.size(); ++index) objects_[index]->born = 0;
  for (const auto& [object, index] : writes) object->cells.cells_[index].written = 0;
}

}  // namespace npulint
