using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using static Townsfolk.Tests.Codec;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Fuzz
    {
        private const int Mebibyte = 1024 * 1024;

        /// <summary>For each line of `parser hex`, prints what was read as msgpack, or `refused`.</summary>
        public static void Read()
        {
            var output = new StringBuilder();
            foreach (string[] line in File.ReadLines(Given["cases"].AsString()).Select(line => line.Split(' ')))
            {
                byte[] bytes = Bytes(line[1]);
                string outcome = Outcome(() => line[0] switch
                {
                    "msgpack" => MsgPackReader.Decode(bytes),
                    "json" => Json.Parse(Encoding.UTF8.GetString(bytes)),
                    _ => Feed(bytes, Math.Max(1, bytes.Length)).ToArray(),
                });
                if (line[0] == "zmtp") Equal(outcome, Outcome(() => Feed(bytes, 1).ToArray()));
                output.AppendLine(outcome);
            }
            Console.Write(output);
        }

        /// <summary>Input past each limit is refused by name, within a second and a few times its own size.</summary>
        public static void Limits()
        {
            // Each of the nested lists claims nearly all the bytes that follow it.
            byte[] claims = Bytes(string.Concat(Enumerable.Repeat("dd000f0000", 60))).Concat(new byte[Mebibyte]).ToArray();
            Refuses("ends early", () => MsgPackReader.Decode(claims));
            byte[] deep = Enumerable.Repeat((byte)0x91, Mebibyte).ToArray();
            Refuses("64 levels", () => MsgPackReader.Decode(deep));
            Refuses("128 MiB", () => Feed(Zmtp.Opening().Concat(Bytes("020000000008000001")).ToArray(), 1));
            Refuses("no ZMTP 3 greeting", () => Feed(Encoding.ASCII.GetBytes("H"), 1));
            string brackets = new string('[', Mebibyte), digits = new string('9', Mebibyte);
            Refuses("64 levels", () => Json.Parse(brackets));
            Refuses("a number", () => Json.Parse(digits));

            var loop = new Map();
            loop["self"] = loop;
            Refuses("holds itself", () => MsgPackWriter.Encode(loop));
            Refuses("holds itself", () => ((Value)loop).ToString());
            Value doubling = "leaf", text = new string('x', 32 * Mebibyte);
            for (int level = 0; level < 40; level++) doubling = new[] { doubling, doubling };
            Refuses("1 MiB", () => MsgPackWriter.Encode(doubling));
            Refuses("1 MiB", () => MsgPackWriter.Encode(text));
        }

        private static void Refuses(string cause, Action read)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
            Contains(cause, Throws<Exception>(read).Message);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            double seconds = (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds;
            That(bytes < 16 * Mebibyte && seconds < 1, $"`{cause}` took {bytes} bytes and {seconds} s.");
        }

        private static string Outcome(Func<Value> read)
        {
            try
            {
                return Hex(MsgPackWriter.Encode(read()));
            }
            catch (Exception error) when (error is FormatException or TownsfolkException { Code: ErrorCode.Malformed })
            {
                return "refused";
            }
        }
    }
}
