// Distinct keys of 16 characters, in no order.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

static std::string key(uint64_t number)
{
    number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
    number = (number ^ number >> 27) * 0x94d049bb133111eb;
    char text[17];
    snprintf(text, sizeof text, "%016llx", (unsigned long long)(number ^ number >> 31));
    return text;
}
