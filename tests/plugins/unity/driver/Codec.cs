using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Codec
    {
        public static void Vectors()
        {
            Value vectors = GivenFile("vectors");
            Value[] messages = vectors["messages"].AsList();
            Equal(vectors["greeting"].AsString() + vectors["dealer_ready"].AsString(), Hex(Zmtp.Opening()));
            foreach (Value message in messages)
            {
                byte[] body = MsgPackWriter.Encode(message["value"]);
                Equal(message["msgpack"].AsString(), Hex(body));
                Equal(message["frame"].AsString(), Hex(Zmtp.Frame(body)));
            }

            // The last message outgrows the buffer, and needs the 32-bit lengths.
            Value large = new Map { ["text"] = new string('茶', 200_000), ["list"] = new Value[70_000] };
            byte[] stream = new[] { vectors["greeting"], vectors["router_ready"] }
                .Concat(messages.Select(message => message["frame"])).SelectMany(hex => Bytes(hex.AsString()))
                .Concat(Zmtp.Frame(MsgPackWriter.Encode(large))).ToArray();
            string expected = string.Join("\n", messages.Select(message => message["value"]).Append(large));
            foreach (int step in new[] { 1, 7, 65536 }) That(expected == string.Join("\n", Feed(stream, step)), step);
        }

        public static void PublicSuite()
        {
            int read = 0, refused = 0;
            foreach (Value test in GivenFile("suite").AsMap().Values.SelectMany(group => group.AsList()))
            {
                string[] forms = test["msgpack"].AsList(form => form.AsString().Replace("-", ""));
                (string kind, Value expected) = test.AsMap().Last(field => field.Key != "msgpack");
                if (kind is "binary" or "timestamp" or "ext")
                {
                    refused += forms.Length;
                    Array.ForEach(forms, IsMalformed);
                    continue;
                }
                foreach (string form in forms)
                {
                    Value found = MsgPackReader.Decode(Bytes(form));
                    Equal(kind == "bignum" ? expected.AsString() : expected.ToString(), found.ToString());
                    string written = Hex(MsgPackWriter.Encode(found));
                    That(forms.Contains(written), form);
                    That(found.Content is double || written.Length <= form.Length, form);
                    for (int cut = 0; cut < form.Length; cut += 2) IsMalformed(form.Substring(0, cut));
                    read++;
                }
            }
            Console.WriteLine($"{read} read, {refused} refused");
        }

        public static void BadInput()
        {
            foreach (string hex in new[] { "c1", "c0c0", "a1ff", "810101", "ddffffffff", "dfffffffff", "dbffffffff" })
                IsMalformed(hex);
            string greeting = Hex(Zmtp.Opening());
            foreach (string hex in new[] { new string('4', 128), greeting + "02ffffffffffffffff", greeting + "000101" })
                Equal("malformed", Throws<TownsfolkException>(() => Feed(Bytes(hex), 1)).Code);

            foreach (string json in new[] { "", "{", "[1,]", "{\"a\" 1}", "\"open", "\"C:\\games\"", "1 2" })
                Throws<FormatException>(() => Json.Parse(json));
            Contains("line 2", Throws<FormatException>(() => Json.Parse("{\n'a': 1}")).Message);
        }

        public static void Values()
        {
            CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            Value value = new Map { ["luck"] = 0.1f, ["gold"] = 12, ["gone"] = (int?)null, ["bag"] = new[] { "茶\n" } };
            Equal("{\"luck\": 0.1, \"gold\": 12, \"gone\": null, \"bag\": [\"茶\\u000a\"]}", value.ToString());
            Equal(value.ToString(), Json.Parse(value.ToString()).ToString());
            Equal("🍵/\t", Json.Parse("\"\\ud83c\\udf75\\/\\t\"").AsString());
            Equal(12, value["gold"].AsInt());
            That(value["missing"]["deeper"].IsNil);
            Equal("12 is not a string.", Throws<InvalidCastException>(() => value["gold"].AsString()).Message);
        }

        public static void Queueing()
        {
            var inbox = new Inbox();
            void Add(int id, string type, string text) => inbox.Add(new Map { ["id"] = id, ["type"] = type, ["text"] = text });
            Add(1, "text", "a");
            That(inbox.TryTake(out Value message));
            foreach (string piece in new[] { "b", "c", "d" }) Add(1, "text", piece);
            Add(2, "text", "e");
            Add(2, "sentence", "f");
            Add(2, "text", "g");
            string taken = message["text"].AsString();
            while (inbox.TryTake(out message)) taken += $" {message["text"].AsString()}";
            Equal("a bcd e f g", taken);
            for (int count = 0; count < 4096; count++) Add(count, "result", null);
            That(inbox.IsFull);
        }

        private static void IsMalformed(string hex) =>
            Equal("malformed", Throws<TownsfolkException>(() => MsgPackReader.Decode(Bytes(hex))).Code);

        internal static List<Value> Feed(byte[] stream, int step)
        {
            var zmtp = new Zmtp();
            var messages = new List<Value>();
            for (int at = 0; at < stream.Length; at += step)
            {
                int count = Math.Min(step, stream.Length - at);
                stream.AsSpan(at, count).CopyTo(zmtp.Space());
                zmtp.Filled(count);
                while (zmtp.TryRead(out Value message)) messages.Add(message);
            }
            That(zmtp.IsReady || messages.Count == 0);
            return messages;
        }

        internal static string Hex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

        internal static byte[] Bytes(string hex) =>
            Enumerable.Range(0, hex.Length / 2).Select(index => Convert.ToByte(hex.Substring(2 * index, 2), 16)).ToArray();
    }
}
