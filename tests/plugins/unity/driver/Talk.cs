using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Talk
    {
        public static void SharedConversations()
        {
            using var client = new TownsfolkClient(Options());
            foreach (Value conversation in GivenFile("conversations")["conversations"].AsList())
            {
                var latest = new Map();
                foreach (Value step in conversation["steps"].AsList()) Play(client, step, latest);
                Console.WriteLine(conversation["name"].AsString());
            }
        }

        public static void TypedCalls() => EachInANewGame(Streaming, Play, Saves, Handlers, Reloading);

        public static void Tools() => EachInANewGame(ToolOutcomes, EndedTurnsRunNoTool, Cancelling);

        public static void OneConversation() => EachInANewGame(Turns, SwitchingAndLoading);

        internal static void EachInANewGame(params Action<TownsfolkClient>[] checks)
        {
            using var client = new TownsfolkClient(Options());
            foreach (Action<TownsfolkClient> check in checks)
            {
                client.Wait(client.NewGameAsync());
                check(client);
            }
        }

        private static void Play(TownsfolkClient client, Value step, Map latest)
        {
            var events = new List<Value>();
            var reactions = new List<Task>();
            Map on = step["on"].AsMap();
            void Note(Value message)
            {
                foreach ((string name, Value value) in message.AsMap()) latest[name] = value;
            }
            Task<Value> Send(Value request, Action<Value> onEvent = null)
            {
                var fields = new Map();
                foreach ((string name, Value value) in request.AsMap())
                    fields[name] = value.Content is string text && text.StartsWith("$") ? latest[text.Substring(1)] : value;
                return client.RequestAsync(request["op"].AsString(), fields, onEvent);
            }

            Value ending;
            try
            {
                Note(ending = client.Wait(Send(step["request"], message =>
                {
                    events.Add(message);
                    Note(message);
                    if (on.Remove(message["type"].AsString(), out Value reaction)) reactions.Add(Send(reaction));
                })));
            }
            catch (TownsfolkException error)
            {
                ending = new Map { ["type"] = "error", ["code"] = error.Code, ["message"] = error.Message };
            }
            reactions.ForEach(client.Wait);

            That(Matches(ending, step["ending"]), $"{step} ended in {ending}");
            int next = 0;
            foreach (Value pattern in step["events"].AsList())
            {
                That((next = events.FindIndex(next, message => Matches(message, pattern))) >= 0, pattern);
                // Pieces of text that arrive in one frame are delivered as one.
                if (pattern["type"].AsString() != "text") next++;
            }
            if (step["says"].IsNil) return;
            string said = string.Concat(events.Where(e => e["type"].AsString() == "text").Select(e => e["text"].AsString()));
            Contains(step["says"].AsString(), said);
            if (ending["type"].AsString() == "result") Equal(ending["text"].AsString(), said);
        }

        private static void Streaming(TownsfolkClient client)
        {
            string own = "", all = "", phases = "", sentences = "";
            int resumedOn = 0;
            client.TextSpoken += (npc, text) => all += text;
            client.SentenceSpoken += (npc, sentence) => sentences += $"{npc}: {sentence}";
            client.Cued += (npc, cue) => phases += cue.Phase + " ";
            async Task<Reply> Say()
            {
                Reply awaited = await client.SayAsync("lin", "来一碗姜茶。", new TurnOptions { OnText = text => own += text, Trace = true });
                resumedOn = Environment.CurrentManagedThreadId;
                return awaited;
            }
            Task<Reply> saying = Say();
            Thread.Sleep(50);
            Equal("", all + phases);
            Reply reply = client.Wait(saying);
            Equal(Environment.CurrentManagedThreadId, resumedOn);
            Equal((reply.Text, reply.Text, $"lin: {reply.Text}"), (own, all, sentences));
            That(phases.StartsWith("thinking speaking") && phases.EndsWith("closing "), phases);
            Contains("来一碗姜茶", reply.Trace["prompt"].AsString());
            That(reply.Seconds > 0 && reply.Affinity.Score > 0 && reply.Source == "script", reply);
            Equal("script", client.Wait(client.BarkAsync("tobin", "the rain", 3)).Source);
            client.Refused("unknown_npc", client.SayAsync("chan", "Hello."));
            client.Refused("too_large", client.SayAsync("chen", new string('x', 2_000_000)));
            // Too large for one write, and so sent over several polls.
            client.Wait(Task.WhenAll(Enumerable.Range(0, 8).Select(
                _ => client.RequestAsync("status", new Map { ["padding"] = new string('x', 1_000_000) }))));
            Throws<InvalidOperationException>(() => Task.Run(client.Poll).GetAwaiter().GetResult());
        }

        private static void Play(TownsfolkClient client)
        {
            Equal("Wick", client.Wait(client.SpawnAsync("wick", "chen", "Wick")).Name);
            Equal("chen", client.FindNpc("wick").Persona);
            client.Wait(client.SetPlayerAsync("Ada"));
            client.Wait(client.SetFactsAsync(new Map { ["weather"] = "rain" }, 60));
            Equal("rain", client.Wait(client.GetFactsAsync())["weather"].AsString());
            Feelings feelings = client.Wait(client.SetStateAsync("wick", affinity: 70, trust: 0.5, goal: "Sweep."));
            Equal((70, 0.5, "Sweep."), (feelings.Affinity.Score, feelings.Trust, feelings.Goal));
            client.Wait(client.WitnessAsync(new[] { "wick" }, "Ada put out the fire.", affinity: 5));
            That(client.Wait(client.GetStateAsync("wick")).Affinity.Score > 70);
            long memory = client.Wait(client.RememberAsync("wick", "The key is under the anvil."));
            Equal(memory, client.Wait(client.RecallAsync("wick", "Where is the key?"))[0].Id);
            client.Wait(client.ForgetAsync("wick", memory));
            That(client.Wait(client.RecallAsync("wick", "Where is the key?")).All(found => found.Id != memory));
            client.Wait(client.DespawnAsync("wick"));
            client.Refused("unknown_npc", client.GetStateAsync("wick"));
            client.Wait(client.ReleaseAsync());
            client.Until(() => client.Status.State == "released");
            client.Wait(client.ResumeAsync());
            client.Until(() => client.Status.State == "ready");
        }

        private static void Saves(TownsfolkClient client)
        {
            string file = Path.Combine(Given["game"].AsString(), "..", "my 存档.sqlite");
            int Affinity() => client.Wait(client.GetStateAsync("chen")).Affinity.Score;
            client.Detach(client.SetStateAsync("chen", 80));
            string snapshot = client.Wait(client.SaveAsync("first"));
            client.Detach(client.SetStateAsync("chen", 20));
            client.Wait(client.SaveToFileAsync(file));
            client.Wait(client.CopySlotAsync("first", "second"));
            client.Wait(client.DeleteSlotAsync("first"));
            SaveSlot slot = client.Wait(client.ListSlotsAsync()).Single();
            Equal(("second", snapshot), (slot.Name, slot.Snapshot));
            That(Math.Abs((DateTimeOffset.UtcNow - slot.SavedAt).TotalMinutes) < 5, slot);
            client.Wait(client.LoadAsync("second", snapshot));
            Equal(80, Affinity());
            client.Wait(client.LoadFromFileAsync(file));
            client.Refused("unknown_slot", client.LoadAsync("first"));
            client.Wait(client.KeepStateAsync());
            Equal(20, Affinity());
        }

        private static void Handlers(TownsfolkClient client)
        {
            List<Exception> errors = client.Errors();
            bool reachedTheNext = false;
            void Faulty(string npc, Reply reply) => throw new DivideByZeroException();
            client.Replied += Faulty;
            client.Replied += (npc, reply) => reachedTheNext = true;
            client.Wait(client.SayAsync("chen", "Hello."));
            client.Replied -= Faulty;
            That(reachedTheNext && errors.Single() is DivideByZeroException);

            client.Detach(client.SetStateAsync("chen", 900));
            client.Until(() => errors.Count == 2);
            Contains("affinity", errors[1].Message);
        }

        private static void Reloading(TownsfolkClient client)
        {
            string file = Path.Combine(Given["game"].AsString(), "personas", "chen.yaml");
            string[] changed = null;
            ContentProblem problem = null;
            client.Reloaded += personas => changed = personas;
            client.ContentProblemFound += found => problem = found;
            File.WriteAllText(file, "name: Old Chen\n");
            client.Until(() => client.FindNpc("chen")?.Name == "Old Chen");
            Equal("chen", changed.Single());
            File.WriteAllText(file, "name: Old Chen\ntraits: [\n");
            client.Until(() => problem != null);
            That(problem.IsError && problem.File.EndsWith("chen.yaml") && problem.Line > 1, problem);
        }

        private static void ToolOutcomes(TownsfolkClient client)
        {
            List<Exception> errors = client.Errors();
            string Outcome(string line = Repair) => client.Wait(client.SayAsync("chen", line)).Text;
            Contains("failed", Outcome());
            Contains("SetToolHandler", errors.Single().Message);

            client.SetToolHandler("repair_weapon", call => $"{call.Npc} mended the {call.Arguments["item"].AsString()}");
            Contains("chen mended the sword", Outcome());
            client.SetToolHandler("repair_weapon", call => throw new ToolRefusedException("no gold"), npc: "chen");
            That(Outcome() is string refusal && refusal.Contains("failed") && refusal.Contains("no gold") && errors.Count == 1);
            client.SetToolHandler("repair_weapon", call => throw new IOException("private path"), npc: "chen");
            That(Outcome() is string fault && fault.Contains("failed") && !fault.Contains("private") && errors[1] is IOException);
            client.RemoveToolHandler("repair_weapon", npc: "chen");
            Contains("mended", Outcome());

            client.Wait(client.RegisterToolsAsync(Json.Parse(
                @"[{""name"": ""sell"", ""parameters"": {""type"": ""object"", ""properties"": {""item"": {""type"": ""string""}}}}]").AsList()));
            client.Wait(client.SetEnumAsync("sell", "item", new[] { "axe" }));
            client.SetAsyncToolHandler("sell", async call =>
            {
                await Task.Delay(20);
                return "sold on another thread";
            });
            Contains("sold on another thread", Outcome("/sell {\"item\": \"axe\"}"));
            client.Refused("bad_request", client.SayAsync("chen", "/sell {\"item\": \"bow\"}"));
        }

        private static void EndedTurnsRunNoTool(TownsfolkClient client)
        {
            int runs = 0;
            client.SetToolHandler("repair_weapon", call => ++runs);
            Task<Reply> WithItsCallUnread(CancellationToken token = default)
            {
                client.Wait(client.GetFactsAsync());
                Task<Reply> turn = client.SayAsync("chen", Repair, null, token);
                Thread.Sleep(200);
                return turn;
            }

            var source = new CancellationTokenSource();
            Task<Reply> cancelled = WithItsCallUnread(source.Token);
            source.Cancel();
            Throws<OperationCanceledException>(() => client.Wait(cancelled));
            Task<Reply> ended = WithItsCallUnread();
            client.Detach(client.EndAsync("chen"));
            client.Refused("cancelled", ended);
            client.Wait(client.SaveAsync("before"));
            Task<Reply> superseded = WithItsCallUnread();
            client.Detach(client.LoadAsync("before"));
            client.Refused("superseded", superseded);
            Equal(0, runs);
            client.Wait(WithItsCallUnread());
            Equal(1, runs);
        }

        private static void Cancelling(TownsfolkClient client)
        {
            client.Wait(client.ConfigureAsync(maxTokensPerSecond: 20));
            var source = new CancellationTokenSource();
            int pieces = 0;
            void CancelFromAnotherThread(string text)
            {
                pieces++;
                Task.Run(source.Cancel).Wait();
            }
            Task turn = client.SayAsync("chen", LongLine, new TurnOptions { OnText = CancelFromAnotherThread }, source.Token);
            client.Until(() => turn.IsCompleted);
            That(turn.IsCanceled && pieces == 1, pieces);
            Throws<OperationCanceledException>(() => client.Wait(client.SayAsync("chen", "Never sent.", null, source.Token)));
            string remembered = client.Wait(client.RequestAsync("memories", new Map { ["npc"] = "chen" })).ToString();
            That(!remembered.Contains("Never sent") && remembered.IndexOf("smith.") == remembered.LastIndexOf("smith."), remembered);
        }

        private static void Turns(TownsfolkClient client)
        {
            var conversation = new Conversation(client) { SuggestionCount = 3 };
            var lines = new List<string>();
            Suggestion[] suggestions = null;
            Reply last = null;
            conversation.TurnStarted += line => lines.Add($"{line}>");
            conversation.TextSpoken += text => lines[lines.Count - 1] += text;
            conversation.TurnEnded += reply => last = reply;
            conversation.Suggested += offered => suggestions = offered;
            That(!conversation.Say("To nobody."));
            conversation.Begin("chen");
            conversation.Draft("Good mor");
            That(!conversation.Say(" ") && conversation.Say("Good morning.") && !conversation.Say("Good morning."));
            client.Until(() => suggestions != null);
            Equal($">|Good morning.>{last.Text}", string.Join("|", lines));
            Equal("Chen", conversation.NpcName);

            That(conversation.Say(suggestions.Last()));
            client.Until(() => !conversation.IsWaiting);
            That(last.EndsConversation && !conversation.CanSay, last);
            conversation.Advance(last.Seconds / 2);
            Equal("chen", conversation.Npc);
            conversation.Advance(last.Seconds);
            Equal(null, conversation.Npc);
        }

        private static void SwitchingAndLoading(TownsfolkClient client)
        {
            var conversation = new Conversation(client);
            string log = "";
            conversation.Started += npc => log += $"+{npc}";
            conversation.Ended += npc => log += $"-{npc}";
            conversation.TextSpoken += text => log += text;
            client.Wait(client.SetStateAsync("lin", mood: "worried"));
            client.Wait(client.SaveAsync("worried"));
            conversation.Begin("chen");
            conversation.Begin("lin");
            Task load = client.LoadAsync("worried");
            That(!conversation.CanSay);
            client.Wait(load);
            Equal("+chen-chen+lin-lin", log);
            Equal("worried", client.Wait(client.GetStateAsync("lin")).Mood);
        }
    }
}
