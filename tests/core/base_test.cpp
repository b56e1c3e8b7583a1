#include <gtest/gtest.h>

#include <string>

#include "base/algorithm.h"
#include "base/name.h"
#include "base/parallel.h"
#include "base/small_vector.h"

namespace npulint::testing {
namespace {

using Numbers = SmallVector<int, 2>;

std::vector<int> plain(const Numbers& numbers) { return {numbers.begin(), numbers.end()}; }

TEST(SmallVector, KeepsItsItemsInPlaceAndBeyond) {
  Numbers numbers{1};
  const Numbers small = numbers;
  numbers.push_back(numbers[0]);
  numbers.push_back(numbers[0]);
  numbers.insert(numbers.begin() + 1, 7);
  append(numbers, small);
  EXPECT_EQ(plain(numbers), (std::vector{1, 7, 1, 1, 1}));

  const Numbers large = std::exchange(numbers, small);
  EXPECT_EQ(plain(numbers), std::vector{1});
  numbers = large;
  EXPECT_EQ(numbers.erase_if([](int number) { return number == 1; }), 4U);
  EXPECT_EQ(plain(numbers), std::vector{7});
  EXPECT_EQ(large.size(), 5U);
}

TEST(FlatMap, FindsEachKeyAndKeepsTheirOrderAsItGrows) {
  FlatMap<std::uint64_t, std::uint64_t> squares;
  for (std::uint64_t key = 1000; key > 0; --key) squares.insert(key, key * key);
  squares.insert(3, 0);

  for (std::uint64_t key = 1000; const auto& [own, square] : squares) {
    EXPECT_EQ(own, key--);
    EXPECT_EQ(squares.at(own), own * own);
  }
  EXPECT_EQ(squares.size(), 1000U);
  EXPECT_EQ(squares.find(0), nullptr);
}

TEST(Name, IsTheSameOnEveryThread) {
  constexpr std::size_t kThreads = 4;
  std::array<std::vector<Name>, kThreads> made;
  const auto intern = [&](std::size_t thread) {
    for (int number = 0; number < 20'000; ++number)
      made[thread].emplace_back("n" + std::to_string(number));
  };
  in_parallel(kThreads, kThreads, intern, [](std::size_t, std::size_t) {});

  for (const std::vector<Name>& names : made) EXPECT_TRUE(names == made[0]);
  EXPECT_EQ(made[0][12], "n12"_name);
  EXPECT_EQ(dotted(made[0][1], made[0][2]), "n1.n2");
}

TEST(Name, MayBeAsLongAsAFile) {
  const std::string text(std::size_t{4} << 20U, 'x');
  const Name before("before the long one");
  const Name whole(text);
  const Name after("after the long one");

  EXPECT_EQ(whole.text(), text);
  EXPECT_EQ(Name(text), whole);
  EXPECT_EQ(before, "before the long one");
  EXPECT_EQ(after, "after the long one");
  EXPECT_TRUE(Name("").empty());
}

}  // namespace
}  // namespace npulint::testing
