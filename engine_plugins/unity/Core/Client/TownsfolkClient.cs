using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>
    /// A game's sidecar. Call <see cref="Poll"/> every frame: the first call launches it, and every event is raised and
    /// every task is completed from there. Use it on the thread that made it, and never block on one of its tasks.
    /// </summary>
    public sealed partial class TownsfolkClient : IDisposable
    {
        private const double LastSaveSeconds = 30;
        private const int MaxMessagesInAPoll = 256;

        private readonly int thread = Environment.CurrentManagedThreadId;
        private readonly SidecarOptions options;
        private readonly Supervisor supervisor;
        private readonly Requests requests;
        private readonly Watchdog watchdog;
        private readonly List<(Task Task, Action Then)> watched = new List<(Task, Action)>();
        private SidecarState announced;
        private int openLoads;
        private bool disposing;

        public TownsfolkClient(SidecarOptions options)
        {
            if (string.IsNullOrEmpty(options.Saves))
                throw new ArgumentException("Set Saves to the folder for save slots.", nameof(options));
            this.options = options;
            supervisor = new Supervisor(options, OnConnected, Report);
            requests = new Requests(supervisor);
            Surroundings = new Surroundings(requests.Add, error => Detach(Task.FromException(error)));
            watchdog = new Watchdog(() => requests.SendFirst(new Request("status", null)));
        }

        public event Action<SidecarState> StateChanged;

        /// <summary>The model began or finished loading, failed, was released or changed device.</summary>
        public event Action<Status> StatusChanged;

        /// <summary>Content changed on disk. It carries the ids of the personas that did.</summary>
        public event Action<string[]> Reloaded;

        /// <summary>A file of the game or of a mod has a fault.</summary>
        public event Action<ContentProblem> ContentProblemFound;

        /// <summary>A load or a new game has ended, in success or not.</summary>
        public event Action PlayReplaced;

        /// <summary>A failure that no caller awaits: of the sidecar, of a detached task, or in one of your handlers.</summary>
        public event Action<Exception> Error;

        public SidecarState State => supervisor.State;

        /// <summary>The model's latest status, or null until the first arrives.</summary>
        public Status Status { get; private set; }

        /// <summary>The running sidecar's process id, or 0.</summary>
        public int ProcessId => supervisor.Session?.ProcessId ?? 0;

        /// <summary>Counts the loads and new games that have been asked for.</summary>
        internal int Timeline { get; private set; }

        /// <summary>What arrives now was sent in the play that the game is leaving, and must change nothing in the next.</summary>
        private bool IsLeavingPlay => openLoads > 0 || disposing;

        /// <summary>Does all the work that is due, and never blocks. With none due, it allocates nothing.</summary>
        public void Poll()
        {
            RequireOwnThread();
            double now = (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;
            supervisor.Poll();
            Receive(now);
            if (announced != State) Raise(StateChanged, announced = State);
            requests.Poll();
            if (State == SidecarState.Running) Surroundings.Poll(now);
            for (int index = 0; index < watched.Count; index++)
            {
                (Task task, Action then) = watched[index];
                if (!task.IsCompleted) continue;
                watched.RemoveAt(index--);
                Raise(then);
            }
        }

        /// <summary>Launches again after <see cref="SidecarState.Failed"/>, with any unsaved play.</summary>
        public void Retry() => supervisor.Retry();

        /// <summary>Any op of the protocol, with its events and its result as they come. No tool handler is run for it.</summary>
        public Task<Value> RequestAsync(
            string op, Map fields = null, Action<Value> onEvent = null, CancellationToken cancellation = default)
        {
            var request = new Request(op, fields) { Token = cancellation };
            request.OnEvent = message => Raise(request.Abandoned == null ? onEvent : null, message);
            return Call(request, result => result);
        }

        /// <summary>For a call that you do not await: if the sidecar refuses it, <see cref="Error"/> says so.</summary>
        public void Detach(Task task) => When(task, () => ReportRefusal(task.Exception?.InnerException));

        /// <summary>Blocks until any save has finished and the sidecar has exited. Other open requests are cancelled.</summary>
        public void Dispose()
        {
            RequireOwnThread();
            if (disposing) return;
            disposing = true;
            requests.AbandonTalk(null, Disposed());
            var clock = Stopwatch.StartNew();
            while (requests.Open.Any(request => request.WritesSlot) && clock.Elapsed.TotalSeconds < LastSaveSeconds)
            {
                Poll();
                Thread.Sleep(1);
            }
            supervisor.Stop();
            requests.Interrupt(Disposed());
            Poll();
        }

        internal static TownsfolkException Disposed() =>
            new TownsfolkException(ErrorCode.Cancelled, "The Townsfolk client has been disposed.");

        /// <summary>Runs <paramref name="then"/> from Poll, whichever thread completes the task.</summary>
        internal void When(Task task, Action then)
        {
            RequireOwnThread();
            watched.Add((task, then));
        }

        /// <summary>Leaves out the endings that are part of ordinary play, and a crash, which is reported once.</summary>
        internal void ReportRefusal(Exception error)
        {
            if (error is TownsfolkException { Code: ErrorCode.Cancelled or ErrorCode.Superseded }) return;
            if (error is TownsfolkException { Code: ErrorCode.Busy or ErrorCode.Expired or ErrorCode.SidecarDown }) return;
            if (error != null) Report(error);
        }

        internal void Raise<T>(Action<T> handlers, T value) => Each(handlers, value, (handler, given) => ((Action<T>)handler)(given));

        internal void Raise<T>(Action<string, T> handlers, string npc, T value) =>
            Each(handlers, (npc, value), (handler, given) => ((Action<string, T>)handler)(given.npc, given.value));

        internal void Raise(Action handlers) => Each(handlers, 0, (handler, _) => ((Action)handler)());

        // One handler that throws keeps nothing from the others, and no request from its ending. The arguments are
        // handed through, since a closure over them would be allocated for every event.
        private void Each<T>(Delegate handlers, T arguments, Action<Delegate, T> invoke)
        {
            if (handlers == null) return;
            foreach (Delegate handler in handlers.GetInvocationList())
            {
                try
                {
                    invoke(handler, arguments);
                }
                catch (Exception error)
                {
                    Report(error);
                }
            }
        }

        private void Report(Exception error) => Error?.Invoke(error);

        private Task<T> Call<T>(string op, Map fields, Func<Value, T> read, CancellationToken cancellation = default) =>
            Call(new Request(op, fields) { Token = cancellation }, read);

        private Task Call(string op, Map fields = null) => Call(op, fields, result => result);

        // Callbacks and not `await`, whose continuations a synchronization context could move out of Poll.
        private Task<T> Call<T>(Request request, Func<Value, T> read, Func<Exception, T> recover = null)
        {
            RequireOwnThread();
            var ending = new TaskCompletionSource<T>();
            void End(Func<T> outcome)
            {
                if (request.ReplacesPlay)
                {
                    openLoads--;
                    Raise(PlayReplaced);
                }
                try
                {
                    ending.SetResult(outcome());
                }
                catch (OperationCanceledException)
                {
                    ending.TrySetCanceled(request.Token);
                }
                catch (Exception error)
                {
                    ending.SetException(error);
                }
            }
            request.OnResult = result => End(() => read(result));
            request.OnError = error => End(() => recover != null ? recover(error) : throw error);
            try
            {
                if (State == SidecarState.Stopped) throw Disposed();
                if (request.NeedsPositions && State != SidecarState.Failed) Surroundings.Flush();
                requests.Add(request);
            }
            catch (TownsfolkException error)
            {
                return Task.FromException<T>(error);
            }
            Anticipate(request);
            return ending.Task;
        }

        // Events already on their way belong to talk that this request ends, and a tool call among them must not run.
        private void Anticipate(Request request)
        {
            if (request.ReplacesPlay)
            {
                Timeline++;
                openLoads++;
                requests.AbandonTalk(null, new TownsfolkException(ErrorCode.Superseded, "A load or a new game ended this."));
            }
            else if (request.Op is "end" or "despawn" && request.Npc != null)
                requests.AbandonTalk(request.Npc, new TownsfolkException(ErrorCode.Cancelled, "The conversation ended."));
            if (request.ReplacesPlay || request.Op == "configure") Detach(ListNpcsAsync());
        }

        private void Receive(double now)
        {
            Session session = supervisor.Session;
            if (session == null) return;
            session.Link.Flush();
            for (int left = MaxMessagesInAPoll; left > 0 && session == supervisor.Session; left--)
            {
                if (!session.Link.TryRead(out Value message)) break;
                watchdog.Reset();
                if (message["id"].Content is long id) requests.Deliver(id, message);
                else OnPush(message);
            }
            if (session != supervisor.Session) return;

            // Loading a model can keep the sidecar from answering for a long time on a slow disk.
            double limit = Status?.State is null or "loading" ? options.StartSeconds : options.HangSeconds;
            string fault = session.Link.Fault
                ?? (watchdog.HasHung(now, requests.AwaitAnswer, limit) ? $"The sidecar did not answer for {limit} s." : null);
            if (fault == null) return;
            supervisor.Lose(fault);
            requests.Interrupt(new TownsfolkException(ErrorCode.SidecarDown, fault));
        }

        private void OnConnected()
        {
            Value problems = supervisor.Session.Hello["problems"];
            Status = null;
            watchdog.Reset();
            foreach (Request setting in requests.SettingsToReplay())
            {
                setting.OnError = ReportRefusal;
                requests.SendFirst(setting);
            }
            foreach (string pattern in subscribers.Keys) SendPattern("subscribe", pattern);
            Surroundings.Replay(requests.SendFirst);
            requests.SendFirst(new Request("npcs", null) { OnResult = result => KnowAll(result) });
            requests.SendFirst(new Request("status", null) { OnResult = OnStatus });
            foreach (Value problem in problems.AsList()) Raise(ContentProblemFound, new ContentProblem(problem));
        }

        private void OnPush(Value message)
        {
            switch (message["type"].AsString())
            {
                case "state":
                    OnStatus(message);
                    break;
                case "reloaded":
                    Detach(ListNpcsAsync());
                    Raise(Reloaded, message["personas"].AsStrings());
                    break;
                case "content_error":
                    Raise(ContentProblemFound, new ContentProblem(message));
                    break;
                case "speech" when !IsLeavingPlay:
                    OnUnpromptedLine(message);
                    break;
                case "event" when !IsLeavingPlay:
                    OnTownEvent(message);
                    break;
                case "tool_call":
                    RunTool(message["npc"].AsString(), message, turnHasEnded: false);
                    break;
                case "error":
                    Report(TownsfolkException.From(message));
                    break;
            }
        }

        private void OnStatus(Value status)
        {
            string known = Status?.Error?.Message;
            Status = new Status(status);
            if (Status.Error != null && Status.Error.Message != known) Report(Status.Error);
            Raise(StatusChanged, Status);
        }

        private void RequireOwnThread()
        {
            if (Environment.CurrentManagedThreadId != thread)
                throw new InvalidOperationException("Use a TownsfolkClient only on the thread that created it.");
        }
    }
}
