using System;
using System.Diagnostics;
using System.IO;
using System.Text.RegularExpressions;
using System.Threading;

namespace Townsfolk
{
    /// <summary>One sidecar process and the link to it. Opening and ending block, so they run off the game's thread.</summary>
    internal sealed class Session : IDisposable
    {
        private const int Protocol = 1;
        private const double StopSeconds = 5;

        private readonly string connectionFile = ChildProcess.TemporaryFile("json");
        private ChildProcess process;

        public Link Link { get; } = new Link();

        /// <summary>The result of <c>hello</c>.</summary>
        public Value Hello { get; private set; }

        public int ProcessId => process.Id;

        public static Session Open(SidecarOptions options, string resume, CancellationToken stopping)
        {
            var session = new Session();
            try
            {
                if (options.Mods != null) Directory.CreateDirectory(options.Mods);
                session.process = ChildProcess.Start(options.CommandLine(session.connectionFile, resume));
                session.Greet(options.StartSeconds, stopping);
                return session;
            }
            catch
            {
                session.Dispose();
                throw;
            }
        }

        /// <summary>Why it was lost: its own last words if it exits in a moment, or else what was noticed.</summary>
        public TownsfolkException Explain(string noticed)
        {
            if (!process.WaitForExit(0.5)) return new TownsfolkException(ErrorCode.SidecarDown, noticed);
            string output = process.Output;
            Match code = Regex.Match(output, @"\[([a-z_]+)\]$");
            return new TownsfolkException(
                code.Success ? code.Groups[1].Value : ErrorCode.SidecarDown,
                $"The sidecar exited with status {process.ExitCode}. {output}".Trim());
        }

        /// <summary>Asks it to exit, and kills it if it does not.</summary>
        public void Shutdown()
        {
            Link.Send(OwnRequest("shutdown"));
            var clock = Stopwatch.StartNew();
            while (!process.WaitForExit(0.002) && clock.Elapsed.TotalSeconds < StopSeconds) Link.Flush();
            Dispose();
        }

        public void Dispose()
        {
            process?.Dispose();
            Link.Dispose();
            ChildProcess.DeleteIfPossible(connectionFile);
        }

        // The client numbers its requests from 1.
        private static byte[] OwnRequest(string op, string token = null) =>
            MsgPackWriter.Encode(new Map { ["id"] = 0, ["op"] = op, ["token"] = token, ["protocol"] = Protocol });

        private void Greet(double seconds, CancellationToken stopping)
        {
            var clock = Stopwatch.StartNew();
            void Await(Func<bool> done)
            {
                while (!done())
                {
                    stopping.ThrowIfCancellationRequested();
                    if (process.ExitCode != null || Link.Fault != null) throw Explain(Link.Fault);
                    if (clock.Elapsed.TotalSeconds > seconds)
                        throw Explain($"The sidecar did not start within {seconds} s. An antivirus program may hold it.");
                    Thread.Sleep(2);
                }
            }

            Value connection = default, message = default;
            Await(() => TryReadConnection(out connection));
            Link.Connect(new Uri(connection["endpoint"].AsString()).Port);
            Await(() => Link.IsReady);
            Link.Send(OwnRequest("hello", connection["token"].AsString()));
            Await(() => Link.TryRead(out message) && !message["id"].IsNil);
            Hello = message["type"].AsString() == "result" ? message : throw TownsfolkException.From(message);
        }

        private bool TryReadConnection(out Value connection)
        {
            connection = default;
            try
            {
                if (File.Exists(connectionFile)) connection = Json.Parse(File.ReadAllText(connectionFile));
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                // On Windows a file that has just been renamed into place can be locked for a moment.
            }
            return !connection.IsNil;
        }
    }
}
