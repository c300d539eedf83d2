using System;
using System.Diagnostics;

namespace Townsfolk
{
    /// <summary>
    /// Notices a sidecar that has hung. It counts only time in which the game was polling and an answer was due, so
    /// a breakpoint or a sleeping laptop is no hang, and an idle game sends nothing.
    /// </summary>
    internal sealed class Watchdog
    {
        private const double LongestFrameSeconds = 0.5;

        private readonly Action ping;
        private long lastTick;
        private double silence;
        private bool pinged;

        public Watchdog(Action ping) => this.ping = ping;

        public void Reset() => (silence, pinged) = (0, false);

        public bool HasHung(bool answerDue, double limit)
        {
            long tick = Stopwatch.GetTimestamp();
            silence += Math.Min(LongestFrameSeconds, (double)(tick - lastTick) / Stopwatch.Frequency);
            lastTick = tick;
            if (!answerDue) Reset();
            if (!pinged && silence > limit / 4)
            {
                (silence, pinged) = (0, true);
                ping();
            }
            return silence > limit;
        }
    }
}
