using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    public enum SidecarState
    {
        /// <summary>The first launch is under way. Requests wait for it.</summary>
        Starting,

        /// <summary>Connected. The model may still be loading.</summary>
        Running,

        /// <summary>It crashed or hung. NPCs speak fallback lines, and other requests wait.</summary>
        Restarting,

        /// <summary>It cannot be started. NPCs speak fallback lines, and other requests fail.</summary>
        Failed,

        /// <summary>The client has been disposed.</summary>
        Stopped,
    }

    /// <summary>Keeps one sidecar running: launches it, and after a crash reaps it and resumes its run.</summary>
    internal sealed class Supervisor
    {
        private const double StableSeconds = 60;

        private readonly SidecarOptions options;
        private readonly Action connected;
        private readonly Action<Exception> failed;
        private readonly CancellationTokenSource stopping = new CancellationTokenSource();
        private readonly Stopwatch uptime = new Stopwatch();
        private Task<Session> opening;
        private Task<TownsfolkException> reaping;
        private string run;
        private int restarts;

        public Supervisor(SidecarOptions options, Action connected, Action<Exception> failed) =>
            (this.options, this.connected, this.failed) = (options, connected, failed);

        public SidecarState State { get; private set; }

        /// <summary>Null unless <see cref="State"/> is Running.</summary>
        public Session Session { get; private set; }

        public Exception LastFailure { get; private set; }

        public void Poll()
        {
            if (State is not (SidecarState.Starting or SidecarState.Restarting)) return;
            if (reaping != null)
            {
                if (reaping.IsCompleted) Fail(reaping.Exception?.InnerException ?? reaping.Result);
            }
            else if (opening == null) opening = InBackground(Open);
            else if (opening.IsFaulted) Fail(opening.Exception.InnerException);
            else if (opening.IsCompleted)
            {
                (Session, opening, State) = (opening.Result, null, SidecarState.Running);
                run = Session.Hello["run"].AsString();
                uptime.Restart();
                connected();
            }
        }

        /// <summary>Gives up on the running sidecar, which is killed if it still lives.</summary>
        public void Lose(string noticed)
        {
            Session lost = Session;
            (Session, State) = (null, SidecarState.Restarting);
            if (uptime.Elapsed.TotalSeconds > StableSeconds) restarts = 0;
            reaping = InBackground(() =>
            {
                using (lost) return lost.Explain(noticed);
            });
        }

        public void Retry()
        {
            if (State != SidecarState.Failed) return;
            (State, restarts) = (run == null ? SidecarState.Starting : SidecarState.Restarting, 0);
        }

        /// <summary>Blocks until no process is left.</summary>
        public void Stop()
        {
            stopping.Cancel();
            if ((reaping ?? (Task)opening) is Task working) Task.WaitAny(working);
            if (opening is { IsCompletedSuccessfully: true }) Session = opening.Result;
            Session?.Shutdown();
            (Session, State) = (null, SidecarState.Stopped);
        }

        // A thread of its own, so that a game that has filled the pool cannot hold up a launch or a stop.
        private static Task<T> InBackground<T>(Func<T> work) =>
            Task.Factory.StartNew(work, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);

        private Session Open()
        {
            double wait = restarts == 0 ? 0 : Math.Min(30, options.RestartSeconds * Math.Pow(2, restarts - 1));
            stopping.Token.WaitHandle.WaitOne(TimeSpan.FromSeconds(wait));
            stopping.Token.ThrowIfCancellationRequested();
            return Session.Open(options, run, stopping.Token);
        }

        private void Fail(Exception error)
        {
            (opening, reaping, LastFailure) = (null, null, error);
            // A first launch would only fail the same way again, unless the last game's sidecar has yet to exit.
            bool locked = error is TownsfolkException { Code: ErrorCode.SavesLocked };
            if ((run == null && !locked) || restarts++ >= options.MaxRestarts) State = SidecarState.Failed;
            if (!locked || State == SidecarState.Failed) failed(error);
        }
    }
}
