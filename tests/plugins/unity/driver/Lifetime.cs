using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Lifetime
    {
        private const int SignalStop = 19;

        public static void Killed()
        {
            using var client = new TownsfolkClient(Options());
            var states = new List<SidecarState>();
            List<Exception> errors = client.Errors();
            client.StateChanged += states.Add;
            client.SetToolHandler("wave", call => "waved");
            client.Detach(client.RegisterToolsAsync(new Value[] { new Map { ["name"] = "wave" } }, "chen"));
            client.Detach(client.ConfigureAsync(language: "zh"));
            client.Detach(client.ConfigureAsync(maxTokensPerSecond: 20));
            client.Detach(client.SetFactsAsync(new Map { ["unsaved"] = true }));
            string shown = "";
            Task<Reply> cutShort = client.SayAsync("chen", LongLine, new TurnOptions { OnText = text => shown += text });
            client.Until(() => shown != "");

            Process.GetProcessById(client.ProcessId).Kill();
            Reply reply = client.Wait(cutShort);
            Equal((shown, true, "sidecar_down"), (reply.Text, reply.Interrupted, reply.Reason));
            Task waited = client.SetFactsAsync(new Map { ["meanwhile"] = true });
            Reply meanwhile = client.Wait(client.SayAsync("lin", "你好"));
            That(meanwhile.Source == "fallback" && client.FindNpc("lin").FallbackLines.Contains(meanwhile.Text), meanwhile);
            client.Refused("sidecar_down", client.BarkAsync("lin"));

            client.Wait(waited);
            Equal("meanwhile unsaved", string.Join(" ", client.Wait(client.GetFactsAsync()).Keys.OrderBy(key => key)));
            Equal("zh", client.Status.Fields["language"].AsString());
            Contains("waved", client.Wait(client.SayAsync("chen", "/wave {}")).Text);
            Equal("Running Restarting Running", string.Join(" ", states));
            Contains("exited", errors.Single().Message);
        }

        public static void Hung()
        {
            SidecarOptions options = Options();
            using var client = new TownsfolkClient(options);
            client.Detach(client.SetStateAsync("chen", 80));
            string snapshot = client.Wait(client.SaveAsync("first"));
            client.Wait(client.SetStateAsync("chen", 10));
            client.Wait(client.PauseAsync());
            client.Until(() => client.Status.State == "ready");
            List<Exception> errors = client.Errors();

            int hung = client.ProcessId;
            kill(hung, SignalStop);
            options.HangSeconds = 0.3;
            Task<Reply> turn = client.SayAsync("chen", "Never twice.");
            Task load = client.LoadAsync("first", snapshot);
            client.Refused("sidecar_down", client.SetFactsAsync(new Map { ["lost"] = true }));
            options.HangSeconds = 60;
            client.Refused("superseded", turn);
            client.Wait(load);
            Equal(80, client.Wait(client.GetStateAsync("chen")).Affinity.Score);
            That(client.Status.Fields["paused"].AsBool() && !IsAlive(hung));
            Contains("did not answer", errors.Single().Message);
        }

        public static void TwentyCycles()
        {
            (int Files, int Threads) afterFirst = default;
            for (int cycle = 0; cycle < 20; cycle++)
            {
                var client = new TownsfolkClient(Options());
                Contains("Hello", client.Wait(client.SayAsync("chen", "Hello.")).Text);
                int process = client.ProcessId;
                client.Dispose();
                That(!IsAlive(process) && client.State == SidecarState.Stopped);
                var held = (Directory.GetFileSystemEntries("/proc/self/fd").Length, Directory.GetDirectories("/proc/self/task").Length);
                if (cycle == 0) afterFirst = held;
                That(held.Item1 <= afterFirst.Files + 2 && held.Item2 <= afterFirst.Threads + 2, $"{afterFirst} grew to {held}");
            }
        }

        public static void Quitting()
        {
            var early = new TownsfolkClient(Options());
            early.Poll();
            Task unanswered = early.GetFactsAsync();
            early.Dispose();
            early.Refused("cancelled", unanswered);
            early.Refused("cancelled", early.GetFactsAsync());

            // A save asked for just before quitting is written, even if the sidecar has yet to start.
            var client = new TownsfolkClient(Options());
            Task<string> save = client.SaveAsync("last");
            client.Dispose();
            That(save.IsCompletedSuccessfully && Directory.GetFiles(Given["saves"].AsString(), "last.*").Any());

            var fromHandler = new TownsfolkClient(Options());
            fromHandler.TextSpoken += (npc, text) => fromHandler.Dispose();
            fromHandler.Refused("cancelled", fromHandler.SayAsync("chen", LongLine));
        }

        public static void CannotStart()
        {
            TownsfolkException Failure(Action<SidecarOptions> change)
            {
                SidecarOptions options = Options();
                change(options);
                using var client = new TownsfolkClient(options);
                List<Exception> errors = client.Errors();
                client.SetSpareLines("chen", new[] { "Hm." });
                Equal("Hm.", client.Wait(client.SayAsync("chen", "Hello.")).Text);
                client.Refused("sidecar_down", client.SaveAsync("first"));
                Equal(SidecarState.Failed, client.State);
                return (TownsfolkException)errors.Single();
            }
            string game = Given["game"].AsString();
            Contains("missing", Failure(options => options.Command = new[] { Path.Combine(game, "townsfolk") }).Message);
            Contains("executable", Failure(options => options.Command = new[] { Path.Combine(game, "game.yaml") }).Message);
            Contains("bundle.json", Failure(options => options.Bundle = game).Message);
            Contains("did not start", Failure(options => (options.Command, options.StartSeconds) = (new[] { "sh", "-c", "sleep 60" }, 0.05)).Message);
            File.WriteAllText(Path.Combine(game, "game.yaml"), "title: [");
            TownsfolkException refusal = Failure(options => { });
            Equal("bad_content", refusal.Code);
            Contains("game.yaml", refusal.Message);
        }

        public static void GivingUp()
        {
            SidecarOptions options = Options();
            IReadOnlyList<string> working = options.Command;
            using var client = new TownsfolkClient(options);
            List<Exception> errors = client.Errors();
            client.Wait(client.SetFactsAsync(new Map { ["unsaved"] = true }));
            options.Command = new[] { "false" };
            Process.GetProcessById(client.ProcessId).Kill();
            client.Until(() => client.State == SidecarState.Failed);
            Equal(1 + options.MaxRestarts, errors.Count);
            bool heard = false;
            client.Subscribe("town.*", happened => heard = true);
            client.Poll();
            options.Command = working;
            client.Retry();
            That(client.Wait(client.GetFactsAsync()).ContainsKey("unsaved"));
            client.Detach(client.PublishAsync("town.bell.rang"));
            client.Until(() => heard);
        }

        /// <summary>A whole play in which nothing throws, since Wine 8 hangs on a second .NET exception.</summary>
        public static void WithoutExceptions()
        {
            var client = new TownsfolkClient(Options());
            client.SetToolHandler("repair_weapon", call => "mended");
            Contains("来一碗", client.Wait(client.SayAsync("lin", "来一碗")).Text);
            Contains("mended", client.Wait(client.SayAsync("chen", Repair)).Text);
            string snapshot = client.Wait(client.SaveAsync("first"));
            client.Wait(client.SetFactsAsync(new Map { ["unsaved"] = true }));

            Process.GetProcessById(client.ProcessId).Kill();
            client.Until(() => client.State == SidecarState.Restarting);
            Equal("fallback", client.Wait(client.SayAsync("chen", "Hello.")).Source);
            Equal(1, client.Wait(client.GetFactsAsync()).Count);
            client.Wait(client.LoadAsync("first", snapshot));
            Equal(0, client.Wait(client.GetFactsAsync()).Count);

            Process sidecar = Process.GetProcessById(client.ProcessId);
            _ = sidecar.Handle; // Keeps its exit code.
            client.Dispose();
            Equal(0, sidecar.ExitCode);
        }

        /// <summary>Talks, and ends the process with no goodbye to the sidecar, whose id it prints.</summary>
        public static void Crash()
        {
            var client = new TownsfolkClient(Options());
            Contains("来一碗", client.Wait(client.SayAsync("lin", "来一碗")).Text);
            Console.WriteLine(client.ProcessId);
            Environment.Exit(0);
        }

        /// <summary>Prints what a program printed when started with the given arguments.</summary>
        public static void Arguments()
        {
            using var inheritable = new FileStream(Path.GetTempFileName(), FileMode.Open, FileAccess.ReadWrite, FileShare.Inheritable, 1, FileOptions.DeleteOnClose);
            using ChildProcess child = ChildProcess.Start(Given["command"].AsStrings());
            That(child.WaitForExit(60));
            Equal(7, child.ExitCode);
            Console.WriteLine(child.Output);
        }

        public static void WindowsQuoting() =>
            Equal(@"""a b"" """" ""C:\saves\\"" ""say \""hi\\\""""", WindowsProcess.CommandLine(new[] { "a b", "", @"C:\saves\", @"say ""hi\""" }));

        private static bool IsAlive(int process) => kill(process, 0) == 0;

        [DllImport("libc")]
        private static extern int kill(int id, int signal);
    }
}
