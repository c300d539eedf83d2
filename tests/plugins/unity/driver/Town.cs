using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    /// <summary>The game has the Town sample's flow.</summary>
    internal static class Town
    {
        public static void Living() => Talk.EachInANewGame(Events, Groups, Flows, AGuideLeadsTheWay);

        /// <summary>The sidecar is killed while the guide is walking.</summary>
        public static void Restarted()
        {
            using var client = new TownsfolkClient(Options());
            List<Exception> errors = client.Errors();
            string heard = "";
            Action<TownEvent> unwanted = happened => heard += "!";
            client.Subscribe("town.*", happened => heard += happened.Name);
            client.Subscribe("*", unwanted);
            client.Unsubscribe("*", unwanted);
            client.Detach(client.SpawnAsync("guide", "tobin"));
            Puppet guide = Guide(client, "guide");
            _ = new Puppet(client, "lin", Vector3.One);
            client.Detach(client.RemoveBodyAsync("lin"));
            client.Wait(client.SayAsync("guide", client.Wait(client.StartFlowAsync("guide", "fetch_water")).Flow.Options[0]));
            That(guide.IsWalking);

            Process.GetProcessById(client.ProcessId).Kill();
            client.Until(() => client.State == SidecarState.Restarting);
            That(client.Wait(client.ObserveAsync("guide")).Things.Any(seen => seen.Id == "well" && seen.Distance == 10));
            client.Refused("bad_request", client.ObserveAsync("lin"));
            client.Until(guide.Playing(() => heard != ""));
            Equal("town.well.shown", heard);
            Contains("exited", errors.Single().Message);
        }

        /// <summary>A skill, a flow and a save in the sample game as it is, with no exception, for Wine's sake.</summary>
        public static void WithoutExceptions()
        {
            using var client = new TownsfolkClient(Options());
            void SkillEndsTheBargain()
            {
                client.Wait(client.SetFactsAsync(new Map { ["repair_price"] = 7 }));
                client.Wait(client.PublishAsync("game.clock.new_day"));
                client.Until(() => !client.Wait(client.GetFactsAsync()).ContainsKey("repair_price"));
            }
            SkillEndsTheBargain();

            var tobin = new Puppet(client, "tobin", default);
            client.Surroundings.Put("forge", new Thing { Kind = Thing.Place }, () => new Vector3(6, 0, 0));
            client.Wait(client.StartFlowAsync("tobin", "tour"));
            string snapshot = client.Wait(client.SaveAsync("choosing"));
            client.Wait(client.NewGameAsync());
            client.Wait(client.LoadAsync("choosing", snapshot));
            string state = null;
            client.Replied += (npc, reply) => state = reply.Flow?.State;
            client.Wait(client.SayAsync("tobin", "铁匠铺"));
            client.Until(tobin.Playing(() => state == "more"));

            Process.GetProcessById(client.ProcessId).Kill();
            client.Until(() => client.State == SidecarState.Restarting);
            Equal("more", client.Wait(client.GetFlowAsync("tobin")).State);
            SkillEndsTheBargain();
        }

        private static Puppet Guide(TownsfolkClient client, string npc)
        {
            client.Surroundings.Put("well", new Thing { Kind = Thing.Place, Interactions = new[] { "draw" } }, () => new Vector3(10, 0, 0));
            return new Puppet(client, npc, default);
        }

        private static void Events(TownsfolkClient client)
        {
            List<Exception> errors = client.Errors();
            var heard = new List<string>();
            void Shop(TownEvent happened) => heard.Add($"shop {happened.Npc} {happened.Data["gold"]}");
            void Doors(TownEvent happened) => heard.Add($"door {happened.Name}");
            client.Subscribe("shop.*", Shop);
            client.Subscribe("*.door.opened", Doors);
            client.Detach(client.PublishAsync("shop.till.rang", new Map { ["gold"] = 3 }, "chen"));
            client.Until(() => heard.Count == 1);
            client.Unsubscribe("shop.*", Shop);
            client.Detach(client.PublishAsync("shop.door.opened"));
            client.Until(() => heard.Count == 2);
            Equal("shop chen 3|door shop.door.opened", string.Join("|", heard));
            client.Subscribe("not a pattern", Shop);
            client.Until(() => errors.Count > 0);
            Equal("bad_request", ((TownsfolkException)errors.Single()).Code);
        }

        private static void Groups(TownsfolkClient client)
        {
            var lines = new List<string>();
            client.Replied += (npc, reply) => lines.Add(npc);
            client.Wait(client.RememberAsync("chen", "Wolves were seen by the north bridge.", importance: 0.9));
            client.Wait(client.RememberAsync("chen", "The mayor keeps a stolen ring.", importance: 1, secret: true));
            GroupTalk chat = client.Wait(client.ConverseAsync(new[] { "chen", "tobin" }, turns: 3));
            Equal("chen tobin chen", string.Join(" ", lines));
            That(lines.SequenceEqual(chat.Lines.Select(line => line.Npc)) && chat.Lines[0].HeardBy.Contains("tobin"), chat);
            Rumour rumour = chat.Passed.Single();
            Equal(("chen", "tobin", true), (rumour.Teller, rumour.To.Single(), rumour.Text.Contains("Wolves")));

            var conversation = new Conversation(client);
            string log = "";
            conversation.LineStarted += npc => log += $"<{npc}>";
            conversation.TextSpoken += text => log += text;
            conversation.Begin("chen", greet: false);
            conversation.Company = new[] { "tobin" };
            That(conversation.Say("Tobin, good morning to you both."));
            client.Until(() => conversation.CanSay);
            That(log.StartsWith("<tobin>") && log.IndexOf("<chen>") > 10 && !log.EndsWith(">"), log);
            conversation.End();

            var last = client.ConverseAsync(new[] { "chen", "tobin" });
            client.Detach(client.EndAsync("tobin"));
            client.Refused("cancelled", last);
        }

        private static void Flows(TownsfolkClient client)
        {
            Equal(null, client.Wait(client.GetFlowAsync("chen")));
            client.Refused("unknown_flow", client.StartFlowAsync("chen", "fetch_wine"));
            FlowStatus order = client.Wait(client.StartFlowAsync("mabel", "dessert_order", new Map { ["dessert"] = "lemon_tart" })).Flow;
            Equal(("dessert_order", "lemon_tart", false), (order.Id, order.Slots["dessert"].AsString(), order.Ended));
            Equal(order.State, client.Wait(client.ListActivitiesAsync()).Single(each => each.Npc == "mabel").Flow.State);

            // A flow that is running already offers its options to a player who comes back.
            var conversation = new Conversation(client);
            Suggestion[] offered = null;
            conversation.Suggested += options => offered = options;
            conversation.Begin("mabel", greet: false);
            client.Until(() => offered != null);
            Equal(order.Options[0].Choice, offered[0].Choice);
            That(client.Wait(client.StopFlowAsync("mabel")) && !client.Wait(client.StopFlowAsync("mabel")));
        }

        private static void AGuideLeadsTheWay(TownsfolkClient client)
        {
            List<Exception> errors = client.Errors();
            Puppet guide = Guide(client, "chen");
            var conversation = new Conversation(client);
            string panel = "", bubble = "", cause = null;
            Suggestion[] offered = null;
            bool drew = false;
            conversation.TurnStarted += line => panel += $"|{line}>";
            conversation.TextSpoken += text => panel += text;
            conversation.Suggested += options => offered = options;
            client.TextSpoken += (npc, text) => bubble += text;
            client.Replied += (npc, reply) => cause = reply.Cause;
            guide.Mover.Interacting += act => drew = true;

            conversation.BeginFlow("chen", "fetch_water");
            That(!conversation.CanSay);
            client.Until(() => offered != null);
            Equal("Lead the way.|Not now.", string.Join("|", offered.Select(option => option.Text)));
            That(conversation.Say(offered[0]));
            client.Until(() => conversation.CanSay);
            Equal("walking", conversation.Flow.State);
            client.Until(guide.Playing(() => drew && conversation.Flow == null));
            Equal("|>Thirsty? I can take you to the well.|Lead the way.>Follow me!|>Here it is. Have a drink.", panel);
            That(bubble.EndsWith("Have a drink.") && cause == "flow" && guide.Position.X > 8, bubble);
            Equal("", string.Join("\n", errors));
        }
    }
}
