#pragma once

namespace npulint {

// glibc keeps what a thread has freed for that thread alone, until it is told otherwise.
void release_free_memory();

}  // namespace npulint
