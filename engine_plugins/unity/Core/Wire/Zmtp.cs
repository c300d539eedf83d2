using System;
using System.Buffers.Binary;
using System.Text;

namespace Townsfolk
{
    /// <summary>A DEALER's side of ZMTP 3.1 with the NULL mechanism. It does no I/O.</summary>
    internal sealed class Zmtp
    {
        private const int GreetingBytes = 64;
        private const int ReadBytes = 64 * 1024;
        private const int MaxFrameBytes = 128 * 1024 * 1024;
        private const byte LongFlag = 0x02;
        private const byte CommandFlag = 0x04;

        private static readonly byte[] Ready = Encoding.ASCII.GetBytes("\u0005READY");
        private static readonly byte[] Mechanism = Encoding.ASCII.GetBytes("NULL\0");

        private byte[] buffer = new byte[2 * ReadBytes];
        private int start;
        private int end;
        private bool greeted;

        /// <summary>Whether the server's READY has been read. No message may be sent before it.</summary>
        public bool IsReady { get; private set; }

        /// <summary>The greeting and the READY command.</summary>
        public static byte[] Opening()
        {
            const string ready = "\u0004\u001c\u0005READY\u000bSocket-Type\0\0\0\u0006DEALER";
            byte[] bytes = Encoding.ASCII.GetBytes(
                "\0\0\0\0\0\0\0\0\0\u007f\u0003\u0001NULL".PadRight(GreetingBytes, '\0') + ready);
            bytes[0] = 0xff;
            return bytes;
        }

        public static byte[] Frame(byte[] body)
        {
            bool isLong = body.Length > byte.MaxValue;
            var frame = new byte[HeaderBytes(isLong) + body.Length];
            if (isLong)
            {
                frame[0] = LongFlag;
                BinaryPrimitives.WriteInt64BigEndian(frame.AsSpan(1), body.Length);
            }
            else frame[1] = (byte)body.Length;
            body.CopyTo(frame, HeaderBytes(isLong));
            return frame;
        }

        /// <summary>Room for received bytes. Call <see cref="Filled"/> with how many were put there.</summary>
        public ArraySegment<byte> Space()
        {
            if (buffer.Length - end < ReadBytes)
            {
                int kept = end - start;
                byte[] target = kept + ReadBytes > buffer.Length ? new byte[2 * buffer.Length] : buffer;
                Buffer.BlockCopy(buffer, start, target, 0, kept);
                (buffer, start, end) = (target, 0, kept);
            }
            return new ArraySegment<byte>(buffer, end, ReadBytes);
        }

        public void Filled(int count) => end += count;

        /// <summary>The next message, if the whole of it has arrived.</summary>
        public bool TryRead(out Value message)
        {
            message = default;
            if (!greeted && !TryReadGreeting()) return false;
            while (end - start >= 2)
            {
                byte flags = buffer[start];
                if ((flags & ~(LongFlag | CommandFlag)) != 0) throw Malformed($"a frame with the flags 0x{flags:x2}");
                bool isLong = (flags & LongFlag) != 0;
                int body = start + HeaderBytes(isLong);
                if (body > end) break;
                ulong size = isLong ? BinaryPrimitives.ReadUInt64BigEndian(buffer.AsSpan(start + 1)) : buffer[start + 1];
                if (size > MaxFrameBytes) throw Malformed($"a frame of {size} bytes, and the limit is 128 MiB");
                if (body + (int)size > end) break;
                start = body + (int)size;
                ReadOnlySpan<byte> content = buffer.AsSpan(body, (int)size);
                bool isCommand = (flags & CommandFlag) != 0;
                if (!IsReady && !(isCommand && content.StartsWith(Ready))) throw Malformed("something else in place of READY");
                IsReady = true;
                if (isCommand) continue;
                message = MsgPackReader.Decode(content);
                return message.Content is Map ? true : throw Malformed("a message that is not a map");
            }
            return false;
        }

        private static int HeaderBytes(bool isLong) => isLong ? 9 : 2;

        private static TownsfolkException Malformed(string what) =>
            new TownsfolkException(ErrorCode.Malformed, $"The sidecar sent {what}.");

        private bool TryReadGreeting()
        {
            // Another kind of server may never send 64 bytes, so the first is judged alone.
            if (end == 0 || (end < GreetingBytes && buffer[0] == 0xff)) return false;
            if (buffer[0] != 0xff || buffer[9] != 0x7f || buffer[10] < 3 || !buffer.AsSpan(12).StartsWith(Mechanism))
                throw Malformed("no ZMTP 3 greeting with the NULL mechanism");
            start = GreetingBytes;
            return greeted = true;
        }
    }
}
