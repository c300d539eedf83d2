using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    /// <summary>What each call costs the game's thread, and how long its answer takes. `scale` multiplies every input.</summary>
    internal static class Calls
    {
        private const int Rounds = 20;

        public static void Timed()
        {
            using var client = new TownsfolkClient(Options());
            int scale = Given["scale"].AsInt(), round = 0;
            string[] npcs = Enumerable.Range(0, 10 * scale).Select(index => $"villager_{index}").ToArray();
            string Line() => $"{round} " + string.Concat(Enumerable.Repeat("Has the ferry come in from the salt marsh yet? ", scale));
            var facts = new Map();
            foreach (string npc in npcs)
            {
                client.Detach(client.SpawnAsync(npc, "chen"));
                _ = new Puppet(client, npc, new Vector3(facts.Count % 10, 0, facts.Count / 10));
                facts[$"{npc}_awake"] = true;
            }
            Value[] tools = npcs.Take(3 * scale).Select(npc => (Value)new Map { ["name"] = $"pay_{npc}", ["description"] = Line() }).ToArray();
            string one = npcs[0];
            string[] group = npcs.Take(Math.Min(16, 2 * scale)).ToArray();
            client.SetActHandler(one, act => act.Finish());
            client.Until(() => client.Status?.State == "ready");

            var calls = new (string Name, Func<Task> Start)[]
            {
                ("Prepare", () => client.PrepareAsync(one, Line())),
                ("Say", () => client.SayAsync(one, Line())),
                ("Greet", () => client.GreetAsync(one)),
                ("Bark", () => client.BarkAsync(one, Line())),
                ("Suggest", () => client.SuggestAsync(one)),
                ("Address", () => client.AddressAsync(group, Line())),
                ("Converse", () => client.ConverseAsync(group)),
                ("End", () => client.EndAsync(one)),
                ("ListNpcs", client.ListNpcsAsync),
                ("Spawn", () => client.SpawnAsync($"extra_{round}", "chen")),
                ("Despawn", () => client.DespawnAsync($"extra_{round}")),
                ("SetPlayer", () => client.SetPlayerAsync("Ada", Line())),
                ("SetFacts", () => client.SetFactsAsync(facts)),
                ("GetFacts", client.GetFactsAsync),
                ("SetState", () => client.SetStateAsync(one, round)),
                ("GetState", () => client.GetStateAsync(one)),
                ("Remember", () => client.RememberAsync(one, Line())),
                ("Witness", () => client.WitnessAsync(npcs, Line())),
                ("Recall", () => client.RecallAsync(one, Line(), 5 * scale)),
                ("RegisterTools", () => client.RegisterToolsAsync(tools, npcs[1])),
                ("StartFlow", () => client.StartFlowAsync("mabel", "dessert_order")),
                ("GetFlow", () => client.GetFlowAsync("mabel")),
                ("StopFlow", () => client.StopFlowAsync("mabel")),
                ("Publish", () => client.PublishAsync("town.bell.rang", facts)),
                ("SetBody", () => client.SetBodyAsync(npcs[1], new BodyOptions())),
                ("WorldEvent", () => client.WorldEventAsync(Line(), one)),
                ("Observe", () => client.ObserveAsync(one)),
                ("Act", () => client.ActAsync(one, "jump")),
                ("ListActivities", () => client.ListActivitiesAsync(npcs)),
                ("Configure", () => client.ConfigureAsync(maxTokensPerSecond: 0)),
                ("Save", () => client.SaveAsync("timed")),
                ("ListSlots", client.ListSlotsAsync),
                ("Load", () => client.LoadAsync("timed")),
                ("NewGame", client.NewGameAsync),
            };
            var medians = new Map();
            foreach ((string name, Func<Task> start) in calls)
            {
                var times = new List<(double Own, double Whole)>();
                for (round = 0; round < Rounds; round++) times.Add(Time(client, start));
                medians[name] = new Value[] { Median(times.Select(time => time.Own)), Median(times.Select(time => time.Whole)) };
            }
            Console.WriteLine((Value)medians);
        }

        // Its own time is the call's, and that of the costliest Poll before the answer.
        private static (double Own, double Whole) Time(TownsfolkClient client, Func<Task> start)
        {
            Task task = null;
            var whole = Stopwatch.StartNew();
            double calling = Cost.Milliseconds(() => task = start()), polling = 0;
            for (; !task.IsCompleted; Thread.Yield()) polling = Math.Max(polling, Cost.Milliseconds(client.Poll));
            task.GetAwaiter().GetResult();
            return (calling + polling, whole.Elapsed.TotalMilliseconds);
        }

        private static double Median(IEnumerable<double> times) => times.OrderBy(time => time).ElementAt(Rounds / 2);
    }
}
