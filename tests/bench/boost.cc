// The work of --measure, by Boost.Bloom's classic filter and its bulk calls: inserts 64-bit keys
// into a filter for 1%, and probes absent ones.  Usage: boost ITEMS PROBES
#include <boost/bloom.hpp>
#include <boost/iterator/counting_iterator.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

int main(int argc, char *argv[])
{
    if (argc != 3)
        return EXIT_FAILURE;
    using key = boost::counting_iterator<std::uint64_t>;
    static_assert(boost::bloom::detail::is_forward_iterator<key>::value, "or it is not in bulk");
    const std::uint64_t items = std::strtoull(argv[1], nullptr, 10);
    const std::uint64_t probes = std::strtoull(argv[2], nullptr, 10);
    boost::bloom::filter<std::uint64_t, 7> filter(items, 0.01);
    filter.insert(key(0), key(items));
    unsigned long maybes = 0;
    filter.may_contain(key(items), key(items + probes),
                       [&](std::uint64_t, bool maybe) { maybes += maybe; });
    std::printf("%lu\n", maybes);
    return EXIT_SUCCESS;
}
