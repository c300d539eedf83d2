using System;
using System.Text;

namespace Townsfolk
{
    /// <summary>Reads the part of msgpack that the wire allows: no bin, no ext, and string keys only.</summary>
    internal ref struct MsgPackReader
    {
        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);

        private ReadOnlySpan<byte> rest;
        private ulong unclaimed;

        public static Value Decode(ReadOnlySpan<byte> bytes)
        {
            var reader = new MsgPackReader { rest = bytes, unclaimed = (ulong)bytes.Length };
            Value value = reader.Read(1);
            return reader.rest.IsEmpty ? value : throw Malformed("bytes follow the value");
        }

        private static TownsfolkException Malformed(string cause) =>
            new TownsfolkException(ErrorCode.Malformed, $"A message cannot be read: {cause}.");

        private Value Read(int depth)
        {
            if (depth > Value.MaxDepth) throw Malformed($"it nests deeper than {Value.MaxDepth} levels");
            byte tag = Take(1)[0];
            return tag switch
            {
                <= 0x7f or >= 0xe0 => (long)(sbyte)tag,
                <= 0x8f => ReadMap(tag & 0x0fu, depth),
                <= 0x9f => ReadList(tag & 0x0fu, depth),
                <= 0xbf => ReadString(tag & 0x1fu),
                0xc0 => default(Value),
                0xc2 or 0xc3 => tag == 0xc3,
                0xca => (double)BitConverter.Int32BitsToSingle((int)Unsigned(4)),
                0xcb => BitConverter.Int64BitsToDouble((long)Unsigned(8)),
                >= 0xcc and <= 0xcf => Whole(Unsigned(1 << (tag - 0xcc))),
                >= 0xd0 and <= 0xd3 => Signed(1 << (tag - 0xd0)),
                >= 0xd9 and <= 0xdb => ReadString(Unsigned(1 << (tag - 0xd9))),
                0xdc or 0xdd => ReadList(Unsigned(2 << (tag - 0xdc)), depth),
                0xde or 0xdf => ReadMap(Unsigned(2 << (tag - 0xde)), depth),
                _ => throw Malformed($"the wire has no values of type 0x{tag:x2}"),
            };
        }

        private static Value Whole(ulong number) => number > long.MaxValue ? new Value(number) : (long)number;

        private Value ReadMap(ulong count, int depth)
        {
            var map = new Map();
            for (int left = Claim(count); left > 0; left--)
            {
                string name = Read(depth + 1).Content as string ?? throw Malformed("a key is not a string");
                map[name] = Read(depth + 1);
            }
            return map;
        }

        private Value ReadList(ulong count, int depth)
        {
            var items = new Value[Claim(count)];
            for (int index = 0; index < items.Length; index++) items[index] = Read(depth + 1);
            return items;
        }

        private Value ReadString(ulong length)
        {
            try
            {
                return StrictUtf8.GetString(Take(length));
            }
            catch (DecoderFallbackException)
            {
                throw Malformed("a string is not UTF-8");
            }
        }

        private long Signed(int size) => (long)Unsigned(size) << (64 - 8 * size) >> (64 - 8 * size);

        private ulong Unsigned(int size)
        {
            ulong number = 0;
            foreach (byte part in Take((ulong)size)) number = number << 8 | part;
            return number;
        }

        private ReadOnlySpan<byte> Take(ulong length)
        {
            if (length > (ulong)rest.Length) throw Malformed("it ends early");
            ReadOnlySpan<byte> taken = rest.Slice(0, (int)length);
            rest = rest.Slice(taken.Length);
            return taken;
        }

        // Every item at any depth takes a byte at least, so false counts are caught before anything is allocated for them.
        private int Claim(ulong count)
        {
            if (count > unclaimed) throw Malformed("it ends early");
            unclaimed -= count;
            return (int)count;
        }
    }
}
