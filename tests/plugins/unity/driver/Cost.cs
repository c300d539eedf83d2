using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Numerics;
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
            Action poll = client.Poll;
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
                    double milliseconds = Milliseconds(poll);
                    if (delivered) times.Add(new Value[] { turn, milliseconds });
                }
            }
            Console.WriteLine((Value)times.ToArray());
        }

        /// <summary>Prints the milliseconds of each Poll for some seconds, while every body of a town walks.</summary>
        public static void Walking()
        {
            using var client = new TownsfolkClient(Options());
            float walked = 0;
            for (int index = 0; index < Given["bodies"].AsInt(); index++)
            {
                (string npc, float lane) = ($"villager_{index}", 3 * index);
                client.Detach(client.SpawnAsync(npc, "chen"));
                client.Detach(client.SetBodyAsync(npc, new BodyOptions()));
                client.Surroundings.Track(npc, () => new Vector3(lane, 0, walked));
            }
            client.Wait(client.ObserveAsync("villager_0"));
            var times = new List<Value>();
            Action poll = client.Poll;
            for (int frame = -120; frame < Given["frames"].AsInt(); frame++, walked += 0.03f)
            {
                Thread.Sleep(16);
                double milliseconds = Milliseconds(poll);
                if (frame >= 0) times.Add(milliseconds);
            }
            Console.WriteLine((Value)times.ToArray());
        }

        internal static double Milliseconds(Action work)
        {
            long start = Stopwatch.GetTimestamp();
            work();
            return 1000.0 * (Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
        }
    }
}
