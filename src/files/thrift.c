#include "files/thrift.h"

#define LONG_LIST 15

static void fail(struct thrift *thrift, enum thrift_fault fault)
{
    if (!thrift->fault)
        thrift->fault = fault;
    thrift->next = thrift->end;
}

/* Every element and byte that is counted takes at least one byte of what is left. */
static uint64_t checked(struct thrift *thrift, uint64_t count)
{
    if (count <= (uint64_t)(thrift->end - thrift->next))
        return count;
    fail(thrift, THRIFT_DAMAGED);
    return 0;
}

static void pass(struct thrift *thrift, uint64_t bytes)
{
    const uint64_t present = checked(thrift, bytes);
    thrift->next += present;
}

static unsigned take_byte(struct thrift *thrift)
{
    return checked(thrift, 1) ? *thrift->next++ : 0;
}

static uint64_t take_varint(struct thrift *thrift)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const unsigned byte = take_byte(thrift);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    fail(thrift, THRIFT_DAMAGED);
    return 0;
}

int64_t thrift_integer(struct thrift *thrift)
{
    const uint64_t zigzag = take_varint(thrift);
    return (int64_t)(zigzag >> 1 ^ -(zigzag & 1));
}

static bool take_field(struct thrift *thrift, struct thrift_field *field)
{
    const unsigned byte = take_byte(thrift);
    if (byte == 0)
        return false;
    field->type = byte & 15;
    field->id = byte >> 4 ? field->id + (byte >> 4) : thrift_integer(thrift) % (INT16_MAX + 1);
    return !thrift->fault;
}

uint64_t thrift_binary(struct thrift *thrift, const uint8_t **bytes)
{
    const uint64_t length = checked(thrift, take_varint(thrift));
    *bytes = thrift->next;
    thrift->next += length;
    return length;
}

static uint64_t take_list(struct thrift *thrift, unsigned *type)
{
    const unsigned byte = take_byte(thrift);
    *type = byte & 15;
    return checked(thrift, byte >> 4 == LONG_LIST ? take_varint(thrift) : byte >> 4);
}

uint64_t thrift_list(struct thrift *thrift, enum thrift_type type)
{
    unsigned found = 0;
    const uint64_t count = take_list(thrift, &found);
    if (found != type && count > 0)
        fail(thrift, THRIFT_DAMAGED);
    return thrift->fault ? 0 : count;
}

/* NOLINTNEXTLINE(misc-no-recursion): values nest, to a checked depth */
static void skip(struct thrift *thrift, unsigned type, bool in_list, int depth)
{
    unsigned types[2] = { 0, 0 };
    uint64_t count = 0;
    if (depth > THRIFT_MOST_DEPTH)
        fail(thrift, THRIFT_TOO_DEEP);
    switch (type) {
    case THRIFT_TRUE:
    case THRIFT_FALSE:
    case THRIFT_BYTE:
        pass(thrift, in_list || type == THRIFT_BYTE);
        break;
    case THRIFT_I16:
    case THRIFT_I32:
    case THRIFT_I64:
        take_varint(thrift);
        break;
    case THRIFT_DOUBLE:
    case THRIFT_UUID:
        pass(thrift, type == THRIFT_UUID ? 16 : 8);
        break;
    case THRIFT_BINARY:
        pass(thrift, take_varint(thrift));
        break;
    case THRIFT_LIST:
    case THRIFT_SET:
        count = take_list(thrift, &types[0]);
        types[1] = types[0];
        break;
    case THRIFT_MAP:
        count = 2 * checked(thrift, take_varint(thrift));
        types[0] = count ? take_byte(thrift) : 0;
        types[1] = types[0] & 15;
        types[0] >>= 4;
        break;
    case THRIFT_STRUCT:
        for (struct thrift_field field = { 0 }; take_field(thrift, &field);)
            skip(thrift, field.type, false, depth + 1);
        break;
    default:
        fail(thrift, THRIFT_DAMAGED);
    }
    for (uint64_t i = 0; i < count && !thrift->fault; i++)
        skip(thrift, types[i % 2], true, depth + 1);
}

bool thrift_next_field(struct thrift *thrift, struct thrift_field *field)
{
    if (field->value == thrift->next)
        skip(thrift, field->type, false, 1);
    const bool found = take_field(thrift, field);
    field->value = thrift->next;
    return found;
}
