using System;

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
        private double lastSeen;
        private double silence;
        private bool pinged;

        public Watchdog(Action ping) => this.ping = ping;

        public void Reset() => (silence, pinged) = (0, false);

        public bool HasHung(double now, bool answerDue, double limit)
        {
            silence += Math.Min(LongestFrameSeconds, now - lastSeen);
            lastSeen = now;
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
