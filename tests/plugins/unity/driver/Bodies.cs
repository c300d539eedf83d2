using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Bodies
    {
        public static void Embodied() => Talk.EachInANewGame(Noticing, Acting, Loading);

        /// <summary>What is reported and when, with no sidecar.</summary>
        public static void Reporting()
        {
            var sent = new List<Request>();
            var errors = new List<Exception>();
            var around = new Surroundings(sent.Add, errors.Add);
            Vector3 moving = default;
            string Answered()
            {
                string all = string.Join(" | ", sent.Select(request => string.Join(" ", ((Value)request.Fields)["things"]
                    .AsList(thing => "+" + thing["id"].AsString()).Concat(request.Fields["positions"].AsMap().Keys)
                    .Concat(request.Fields["gone"].AsList(id => "-" + id.AsString())))));
                sent.ForEach(request => request.OnResult(default));
                sent.Clear();
                return all;
            }
            foreach (Tier tier in new[] { Tier.Eco, Tier.Standard, Tier.Realtime }) around.Track($"{tier}", () => moving, tier);
            around.Put("well", new Thing(), () => Vector3.One, Tier.Realtime);
            around.Poll(0);
            Equal("+well Eco Standard Realtime", Answered());

            var reports = new List<string>();
            for (int frame = 1; frame <= 16 * 64; frame++)
            {
                moving.X += 0.1f;
                around.Poll(frame / 64.0);
                if (sent.Count > 0) reports.Add(Answered());
            }
            Equal(
                "48 Realtime, 12 Standard Realtime, 4 Eco Standard Realtime",
                string.Join(", ", reports.GroupBy(report => report).Select(same => $"{same.Count()} {same.Key}")));

            moving.X += 0.01f;
            around.Flush();
            Equal("", Answered());
            around.Remove("Eco");
            around.Put("well", new Thing { State = "dry" }, () => Vector3.One);
            around.Track("broken", () => throw new DivideByZeroException());
            around.Flush();
            Equal("+well -Eco", Answered());
            That(errors.Single().InnerException is DivideByZeroException && around.PositionOf("Eco") == null);
        }

        private static void Noticing(TownsfolkClient client)
        {
            List<Exception> errors = client.Errors();
            var chen = new Puppet(client, "chen", default, new BodyOptions { greets = false });
            _ = new Puppet(client, "lin", new Vector3(3, 0, 0), new BodyOptions { greets = false, tier = Tier.Eco });
            var anvil = new Thing { Name = "铁砧", State = "hot", Interactions = new[] { "strike" } };
            client.Surroundings.Put("anvil", anvil, () => new Vector3(0, 0, 2));
            client.Surroundings.Put("nowhere", new Thing(), () => new Vector3(float.NaN));
            client.Surroundings.Put("cart", new Thing(), () => new Vector3(0, 0, 20));
            // One bad thing keeps nothing else from the sidecar.
            client.Until(() => errors.Count > 0);
            Contains("`nowhere`", errors.Single().Message);
            Sighting[] Seen() => client.Wait(client.ObserveAsync("chen")).Things;
            client.Until(() => Seen().Length == 2);
            Sighting first = Seen()[0];
            Equal(("铁砧", "hot", "strike", new Vector3(0, 0, 2), 2.0), (first.Name, first.State, first.Interactions[0], first.Position, first.Distance));
            Equal("chen", client.Wait(client.WorldEventAsync("The anvil cracks.", "anvil")).Single());
            Equal(0, client.Wait(client.WorldEventAsync("A far bell rings.", new Vector3(90, 0, 0))).Length);
            Equal("The anvil cracks.", client.Wait(client.ObserveAsync("chen")).Events.Single());

            Equal("lin", client.Wait(client.SayAsync("chen", "The mill is on fire.")).HeardBy.Single());
            Equal(0, client.Wait(client.SayAsync("chen", "I lit it.", new TurnOptions { Private = true })).HeardBy.Length);
            // A request sees where things are now, and not where they were at the last tick.
            chen.Position = new Vector3(0, 0, 19);
            Equal(0, client.Wait(client.SayAsync("chen", "We are alone.")).HeardBy.Length);
            Equal("cart", Seen().Single().Id);
            client.Surroundings.Remove("cart");
            Equal(0, Seen().Length);
            Equal(1, errors.Count);
        }

        private static void Acting(TownsfolkClient client)
        {
            var tobin = new Puppet(client, "tobin", default);
            var player = new Vector3(-10, 0, 0);
            var endings = new List<TownEvent>();
            client.Subscribe("body.*", endings.Add);
            client.Surroundings.Track(Surroundings.Player, () => player);
            client.Surroundings.Put("well", new Thing { Kind = Thing.Place, Interactions = new[] { "draw" } }, () => new Vector3(10, 0, 0));
            client.Surroundings.Put("island", new Thing { Kind = Thing.Place }, () => new Vector3(0, 0, 99));
            bool Begin(string name, string arguments) => client.Wait(client.ActAsync("tobin", name, Json.Parse(arguments.Replace('\'', '"')).AsMap())).Began;
            string Ending()
            {
                client.Until(tobin.Playing(() => endings.Count > 0));
                string ending = $"{endings[0].Name} {endings[0].Data["reason"].AsString()}".Trim();
                endings.RemoveAt(0);
                return ending;
            }
            string Done(string name, string arguments) => Begin(name, arguments) ? Ending() : $"refused: {Ending()}";

            Equal("body.rotate.done", Done("rotate", "{'target': 'player'}"));
            That(Math.Abs(tobin.Heading + 90) < 0.01, tobin.Heading);
            Equal("body.rotate.done", Done("rotate", "{'degrees': 90}"));
            Equal("body.move.done", Done("move", "{'direction': 'right', 'distance': 3}"));
            That(Vector3.Distance(tobin.Position, new Vector3(3, 0, 0)) < 0.31, tobin.Position);
            Equal("body.jump.done", Done("jump", "{}"));
            That(tobin.Highest > 0.5 && Math.Abs(tobin.Position.Y) < 0.001, tobin.Position);
            Equal("refused: body.walk_to.failed There is no way there.", Done("walk_to", "{'target': 'island'}"));

            Vector3 start = tobin.Position;
            That(Begin("walk_to", "{'target': 'well'}") && tobin.Position == start);
            Activity doing = client.Wait(client.ListActivitiesAsync(new[] { "tobin" })).Single();
            Equal(("acting", "walk_to"), (doing.Doing, doing.Act.Name));
            Equal("body.walk_to.done", Ending());
            That(!tobin.IsWalking && client.Wait(client.ObserveAsync("tobin")).Things.First(seen => seen.Id == "well").Distance <= 1.5);

            That(Begin("follow", "{'target': 'player'}"));
            foreach (float z in new[] { 0, 20 })
            {
                player.Z = z;
                client.Until(tobin.Playing(() => Vector3.Distance(tobin.Position, player) <= 2 && !tobin.IsWalking));
            }
            Equal("body.follow.replaced", Done("move", "{'direction': 'forward', 'distance': 0}"));
            Equal("body.move.done", Ending());

            string used = null;
            tobin.Mover.Interacting += act => used = $"{act.Arguments["interaction"].AsString()} {tobin.Position.X > 8}";
            Equal("body.interact.done", Done("interact", "{'target': 'well', 'interaction': 'draw'}"));
            Equal("draw True", used);
            tobin.IsHeld = true;
            Equal("body.walk_to.failed The way is blocked.", Done("walk_to", "{'target': 'player'}"));
            That(Begin("walk_to", "{'target': 'player'}"));
            client.Surroundings.Remove(Surroundings.Player);
            Contains("body.walk_to.failed", Ending());
            client.Until(tobin.Playing(() => !tobin.IsWalking));

            // An act that ends inside its handler is still reported as begun, and then as ended.
            client.SetActHandler("tobin", act => act.Fail(new string('长', 500)));
            Contains("body.jump.failed 长", Done("jump", "{}"));
            client.Unsubscribe("body.*", endings.Add);
        }

        private static void Loading(TownsfolkClient client)
        {
            List<Exception> errors = client.Errors();
            var tobin = new Puppet(client, "tobin", default);
            var toTheWell = new Map { ["target"] = "well" };
            client.Wait(client.ActAsync("tobin", "walk_to", toTheWell));
            That(tobin.IsWalking);
            client.Detach(client.NewGameAsync());
            client.Until(tobin.Playing(() => !tobin.IsWalking));
            That(tobin.Position.X < 1, tobin.Position);

            // A call that is already on its way belongs to the play that is being left.
            client.Wait(client.GetFactsAsync());
            Task ordered = client.ActAsync("tobin", "walk_to", toTheWell);
            System.Threading.Thread.Sleep(100);
            client.Wait(client.NewGameAsync());
            That(ordered.IsCompleted && !tobin.Mover.IsBusy);
            Equal("", string.Join("\n", errors));
        }
    }
}
