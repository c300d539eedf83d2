using System;
using System.Collections.Generic;
using System.Text;

namespace Townsfolk
{
    /// <summary>Writes each value in its shortest msgpack form, and every float in 64 bits.</summary>
    internal sealed class MsgPackWriter
    {
        private const int MaxMessageBytes = 1024 * 1024;

        private byte[] bytes = new byte[256];
        private int length;

        public static byte[] Encode(Value value)
        {
            var writer = new MsgPackWriter();
            writer.Write(value, 1);
            Array.Resize(ref writer.bytes, writer.length);
            return writer.bytes;
        }

        private void Write(Value value, int depth)
        {
            Value.RequireShallow(depth);
            switch (value.Content)
            {
                case null:
                    Put(0xc0);
                    break;
                case bool flag:
                    Put(flag ? 0xc3 : 0xc2);
                    break;
                case long whole:
                    WriteWhole(whole);
                    break;
                case ulong large:
                    Put(0xcf, (long)large, 8);
                    break;
                case double number:
                    Put(0xcb, BitConverter.DoubleToInt64Bits(number), 8);
                    break;
                case string text:
                    WriteString(text);
                    break;
                case Value[] items:
                    WriteCount(items.Length, 0x90, 16, 0xdc);
                    foreach (Value item in items) Write(item, depth + 1);
                    break;
                case Map map:
                    WriteCount(map.Count, 0x80, 16, 0xde);
                    foreach (KeyValuePair<string, Value> field in map)
                    {
                        WriteString(field.Key);
                        Write(field.Value, depth + 1);
                    }
                    break;
            }
        }

        private void WriteWhole(long number)
        {
            if (number >= -32 && number < 128)
            {
                Put((int)number);
                return;
            }
            int power = number >= 0
                ? number switch { <= byte.MaxValue => 0, <= ushort.MaxValue => 1, <= uint.MaxValue => 2, _ => 3 }
                : number switch { >= sbyte.MinValue => 0, >= short.MinValue => 1, >= int.MinValue => 2, _ => 3 };
            Put((number >= 0 ? 0xcc : 0xd0) + power, number, 1 << power);
        }

        private void WriteString(string text)
        {
            int size = Encoding.UTF8.GetByteCount(text);
            if (size is >= 32 and < 256) Put(0xd9, size, 1);
            else WriteCount(size, 0xa0, 32, 0xda);
            MakeRoom(size);
            length += Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, length);
        }

        private void WriteCount(int count, int shortTag, int shortLimit, int tagOf16Bits)
        {
            if (count < shortLimit) Put(shortTag | count);
            else if (count <= ushort.MaxValue) Put(tagOf16Bits, count, 2);
            else Put(tagOf16Bits + 1, count, 4);
        }

        private void MakeRoom(int more)
        {
            if (more <= bytes.Length - length) return;
            if (more > MaxMessageBytes - length)
                throw new TownsfolkException(ErrorCode.TooLarge, "The request is past the limit of 1 MiB. Send it in parts.");
            Array.Resize(ref bytes, Math.Min(MaxMessageBytes, Math.Max(4 * bytes.Length, length + more)));
        }

        private void Put(int tag, long number = 0, int size = 0)
        {
            MakeRoom(1 + size);
            bytes[length++] = (byte)tag;
            for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) bytes[length++] = (byte)(number >> shift);
        }
    }
}
