using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Cost
    {
        private const int IdlePolls = 100_000;

        /// <summary>Prints the bytes that idle polls allocate, and the milliseconds that one takes.</summary>
        public static void Idle()
        {
            using var client = new TownsfolkClient(Options());
            client.Wait(client.SayAsync("chen", "Hello."));
            client.Until(() => client.Status.State == "ready");
            client.Wait(client.GetFactsAsync());
            var clock = Stopwatch.StartNew();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int poll = 0; poll < IdlePolls; poll++) client.Poll();
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            double milliseconds = clock.Elapsed.TotalMilliseconds / IdlePolls;
            GC.KeepAlive(new object());
            That(GC.GetAllocatedBytesForCurrentThread() - before > bytes, "The counter must see even one object.");
            Console.WriteLine((Value)new Map { ["polls"] = IdlePolls, ["bytes"] = bytes, ["ms"] = milliseconds });
        }

        /// <summary>Prints the turn and the milliseconds of each Poll that delivered text, at 60 frames a second.</summary>
        public static void Streaming()
        {
            using var client = new TownsfolkClient(Options());
            var conversation = new Conversation(client);
            var typewriter = new Typewriter();
            var times = new List<Value>();
            bool delivered = false;
            conversation.TextSpoken += typewriter.Append;
            conversation.TextSpoken += text => delivered = true;
            client.Wait(client.ConfigureAsync(maxTokensPerSecond: Given["tokens_per_second"].AsDouble()));
            for (int turn = 0; turn <= Given["turns"].AsInt(); turn++)
            {
                client.Wait(client.NewGameAsync());
                conversation.Begin(Given["npc"].AsString(), greet: false);
                typewriter.Restart(0);
                That(conversation.Say($"{Given["line"].AsString()} {turn}"));
                while (conversation.IsWaiting)
                {
                    Thread.Sleep(16);
                    delivered = false;
                    long start = Stopwatch.GetTimestamp();
                    client.Poll();
                    double milliseconds = 1000.0 * (Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
                    if (delivered) times.Add(new Value[] { turn, milliseconds });
                }
            }
            Console.WriteLine((Value)times.ToArray());
        }
    }
}
