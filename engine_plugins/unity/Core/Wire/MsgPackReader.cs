using System;
using System.Text;

namespace Townsfolk
{
    /// <summary>Reads the part of msgpack that the wire allows: no bin, no ext, and string keys only.</summary>
    internal ref struct MsgPackReader
    {
        /// <summary>Well past the sidecar's own limit. It keeps a map that holds itself off the stack.</summary>
        public const int MaxDepth = 64;

        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);

        private ReadOnlySpan<byte> rest;

        public static Value Decode(ReadOnlySpan<byte> bytes)
        {
            var reader = new MsgPackReader { rest = bytes };
            Value value = reader.Read(1);
            return reader.rest.IsEmpty ? value : throw Malformed("bytes follow the value");
        }

        private static TownsfolkException Malformed(string cause) =>
            new TownsfolkException(ErrorCode.Malformed, $"A message cannot be read: {cause}.");

        private Value Read(int depth)
        {
            if (depth > MaxDepth) throw Malformed($"it nests deeper than {MaxDepth} levels");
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
            for (int left = Fitting(count); left > 0; left--)
            {
                string name = Read(depth + 1).Content as string ?? throw Malformed("a key is not a string");
                map[name] = Read(depth + 1);
            }
            return map;
        }

        private Value ReadList(ulong count, int depth)
        {
            var items = new Value[Fitting(count)];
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
            ReadOnlySpan<byte> taken = rest.Slice(0, Fitting(length));
            rest = rest.Slice(taken.Length);
            return taken;
        }

        // Every item takes a byte at least, so a false count is caught before anything is allocated for it.
        private int Fitting(ulong count) => count <= (ulong)rest.Length ? (int)count : throw Malformed("it ends early");
    }
}
